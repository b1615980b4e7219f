local user = require('user')

user.expect(user.open().root_dir, nil)

-- A diagnostic comes and goes with typing.
user.press('2GoDisalow: /drafts/<Esc>')
user.see(user.diagnostics, 'line 3: ')
user.press('0flil<Esc>')
user.await(user.diagnostics, '')

-- Its quick fix does the same.
user.press('x')
user.see(user.diagnostics, 'Disalow')
user.choose('Change to')
user.await(vim.api.nvim_get_current_line, 'Disallow: /drafts/')
user.await(user.diagnostics, '')
