--- What the Ex commands, code actions and lenses do.

local float = require('robots_lsp.float')
local report = require('robots_lsp.report')
local server = require('robots_lsp.server')

local M = {}

---@param bufnr integer
---@param story robots_lsp.Story
local function go_to_rule(bufnr, story)
  if not story.line then
    return server.complain('no line decides this verdict')
  end
  vim.api.nvim_set_current_buf(bufnr)
  vim.cmd.normal({ story.line .. 'G^zv', bang = true }) -- G lets CTRL-O come back.
end

---@param bufnr integer
---@param story robots_lsp.Story
---@param place? 'settings' The default is a comment at the end of the file.
local function keep(bufnr, story, place)
  -- Neovim finds the buffer for a server's edit by its name.
  if vim.api.nvim_buf_get_name(bufnr) == '' then
    return server.complain('save the file first')
  end
  local arguments = { url = story.url, agents = story.agents, ['in'] = place }
  server.execute(bufnr, 'robots.keepTest', arguments, function(tests)
    -- The comment may be off the screen. For the settings, the server sends a message.
    if not place then
      vim.notify('Added # test: ' .. tests[1])
    end
  end)
end

---@param bufnr integer
---@param verdicts robots_lsp.Verdict[]
local function show_verdicts(bufnr, verdicts)
  local lines, stories = report.verdicts(verdicts)
  local function key(lhs, label, action, place)
    return {
      lhs = lhs,
      label = label,
      run = function(row)
        action(bufnr, stories[row], place)
      end,
    }
  end
  float.open(verdicts[1].url, lines, {
    key('<CR>', 'go to rule', go_to_rule),
    key('a', 'keep as expectation', keep),
    key('A', 'keep in settings', keep, 'settings'),
  })
end

--- Shows the verdicts on a URL.
---@param bufnr integer 0 is the current buffer.
---@param url? string Asked for if absent.
---@param agents? string[] If absent, the default crawlers and those that the file names.
function M.test(bufnr, url, agents)
  bufnr = bufnr == 0 and vim.api.nvim_get_current_buf() or bufnr
  if url then
    server.execute(bufnr, 'robots.testUrl', { url = url, agents = agents }, function(verdicts)
      show_verdicts(bufnr, verdicts)
    end)
  elseif server.client(bufnr) then
    vim.ui.input({ prompt = 'URL or path to test: ' }, function(typed)
      if typed and typed ~= '' then
        M.test(bufnr, typed, agents)
      end
    end)
  end
end

--- Shows what the buffer changes for crawlers.
---@param bufnr integer 0 is the current buffer.
---@param with 'saved'|'live' The saved file is git's HEAD, or else the one on disk.
function M.compare(bufnr, with)
  if with ~= 'saved' and with ~= 'live' then
    return server.complain(('compare with "saved" or "live", not %q'):format(with))
  end
  server.execute(bufnr, 'robots.compare', { with = with }, function(comparison)
    float.open('What changes', report.comparison(comparison.text), {})
  end)
end

--- The commands that the server leaves to a client with its own display.
---@type table<string, fun(command: lsp.Command, context: { bufnr: integer })>
M.client_commands = {
  ['robots.promptTest'] = function(command, context)
    local arguments = command.arguments[1] --[[@as { url?: string, agents?: string[] }]]
    M.test(context.bufnr, arguments.url, arguments.agents)
  end,
  ['robots.showComparison'] = function(command, context)
    local arguments = command.arguments[1] --[[@as { with: 'saved'|'live' }]]
    M.compare(context.bufnr, arguments.with)
  end,
}

return M
