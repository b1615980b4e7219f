--- A read-only window above the command line, where it hides little of the file.

local M = {}

--- Pieces of text, each with its highlight group. None is read as markup.
---@alias robots_lsp.Line { [1]: string, [2]: string? }[]

---@class robots_lsp.Key
---@field lhs string
---@field label string
---@field run? fun(row: integer) Gets the cursor's line, once the window has closed.

local namespace = vim.api.nvim_create_namespace('robots_lsp.float')

---@param lines robots_lsp.Line[]
---@return integer bufnr
---@return integer width Of the widest line, in cells.
local function create_buffer(lines)
  local bufnr, width = vim.api.nvim_create_buf(false, true), 0
  for i, line in ipairs(lines) do
    local row, column = i - 1, 0
    vim.api.nvim_buf_set_lines(bufnr, row, -1, false, { '' })
    for _, piece in ipairs(line) do
      local text = vim.fn.strtrans(piece[1])
      vim.api.nvim_buf_set_text(bufnr, row, column, row, column, { text })
      local mark = { end_col = column + #text, hl_group = piece[2] }
      vim.api.nvim_buf_set_extmark(bufnr, namespace, row, column, mark)
      column = column + #text
    end
    width = math.max(width, vim.api.nvim_strwidth(vim.fn.getbufoneline(bufnr, i)))
  end
  vim.bo[bufnr].modifiable = false
  vim.bo[bufnr].bufhidden = 'wipe'
  return bufnr, width
end

---@param keys robots_lsp.Key[]
---@return string
local function legend(keys)
  local entries = vim.tbl_map(function(key)
    return (' %s %s '):format(key.lhs, key.label)
  end, keys)
  return table.concat(entries, '·')
end

---@param bufnr integer
---@param width integer
---@param title string
---@param footer string
---@return integer window
local function create_window(bufnr, width, title, footer)
  local bottom = vim.o.lines - vim.o.cmdheight - 1
  width = math.max(width + 2, vim.api.nvim_strwidth(footer))
  width = math.min(width, 100, vim.o.columns - 2)
  local window = vim.api.nvim_open_win(bufnr, true, {
    relative = 'editor',
    anchor = 'SW',
    row = bottom,
    col = 0,
    width = width,
    height = 1,
    style = 'minimal',
    -- The title and the keys stand in the border, so there has to be one.
    border = vim.list_contains({ '', 'none', 'shadow' }, vim.o.winborder) and 'rounded' or nil,
    title = { { (' %s '):format(vim.fn.strtrans(title)), { 'FloatBorder', 'FloatTitle' } } },
    footer = { { footer, { 'FloatBorder', 'Comment' } } },
  })
  local options = vim.wo[window][0]
  options.foldcolumn = '1' -- A margin.
  options.winhighlight = 'FoldColumn:NormalFloat'
  options.wrap, options.linebreak, options.breakindent = true, true, true
  options.breakindentopt = 'list:-1'
  vim.bo[bufnr].formatlistpat = [[^ \+\a\+  \+]] -- Wrapped text stays to the right of a label.
  local height = vim.api.nvim_win_text_height(window, {}).all
  vim.api.nvim_win_set_height(window, math.min(height, bottom - 2))
  return window
end

--- Opens the window and enters it. Any of the keys closes it, as does leaving it.
---@param title string
---@param lines robots_lsp.Line[]
---@param keys robots_lsp.Key[]
function M.open(title, lines, keys)
  -- A slow answer must not take the keyboard from someone who has gone on typing.
  if vim.api.nvim_get_mode().mode ~= 'n' then
    vim.api.nvim_create_autocmd('ModeChanged', {
      pattern = '*:n',
      once = true,
      callback = vim.schedule_wrap(function()
        M.open(title, lines, keys)
      end),
    })
    return
  end

  keys = vim.list_extend(vim.list_slice(keys), { { lhs = 'q', label = 'close' } })
  local bufnr, width = create_buffer(lines)
  local window = create_window(bufnr, width, title, legend(keys))
  local function close()
    if vim.api.nvim_win_is_valid(window) then
      vim.api.nvim_win_close(window, true)
    end
  end

  for _, key in ipairs(keys) do
    vim.keymap.set('n', key.lhs, function()
      local row = vim.fn.line('.')
      close()
      if key.run then
        key.run(row)
      end
    end, { buffer = bufnr, nowait = true, desc = key.label })
  end
  vim.keymap.set('n', '<Esc>', close, { buffer = bufnr, desc = 'close' })
  vim.api.nvim_create_autocmd('WinLeave', { buffer = bufnr, callback = vim.schedule_wrap(close) })
end

return M
