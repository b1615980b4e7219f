local user = require('user')

local client = user.open()

--- Types a new last line, and returns it with the first suggestion accepted.
---@param typed string
---@return string
local function complete(typed)
  user.press('Go' .. typed .. '<Esc>')
  local list = user.request('textDocument/completion', #typed)
  local bufnr = vim.api.nvim_get_current_buf()
  vim.lsp.util.apply_text_edits({ list.items[1].textEdit }, bufnr, client.offset_encoding)
  return vim.api.nvim_get_current_line()
end

user.expect(complete('Disa'), 'Disallow: ')
user.expect(complete('User-agent: Googlebot-Im'), 'User-agent: Googlebot-Image')
user.expect(complete('User-agent: sezn'), 'User-agent: Seznambot')
user.expect(complete('User-agent: MJ1'), 'User-agent: MJ12bot')
