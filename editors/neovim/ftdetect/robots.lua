-- The names that `robots-lsp check` looks for. The endings are listed because
-- robots.txt.ts is a program and robots.txt.gz is no text.
local endings = 'liquid|erb|j2|jinja2?|njk|twig|te?mpl|template|tpl|gotmpl|hbs|mustache|ejs|eex|php'
  .. '|in|dist|txt|example|sample|dev|development|test|preview|stage|staging|prod|production'
local name = [[\v\c^(robot|(\w+[.-]|_)?robots([._-](\w|[.-])+)?)\.txt(\.(]] .. endings .. '))?$'

vim.filetype.add({
  pattern = {
    -- Lua's patterns have no alternatives, so this one only picks the candidates.
    ['.*[Rr][Oo][Bb][Oo][Tt].*'] = function(path)
      return vim.regex(name):match_str(vim.fs.basename(path)) and 'robots' or nil
    end,
  },
})
