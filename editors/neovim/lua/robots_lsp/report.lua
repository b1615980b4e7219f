--- Lays out the server's answers as highlighted lines, in the shape that the command line prints.

local M = {}

--- One item of the result of `robots.testUrl`. Lines count from one.
---@class robots_lsp.Verdict
---@field url string
---@field agent string
---@field verdict 'allowed'|'blocked'|'depends on the template'
---@field line integer|vim.NIL|nil
---@field rule string|vim.NIL|nil
---@field reason string
---@field group string Which group binds the crawler, and why.
---@field beaten { line: integer, rule: string }[] The other rules that match.
---@field notes string[]

--- A verdict that several crawlers get for the same reasons.
---@class robots_lsp.Story: robots_lsp.Verdict
---@field line? integer
---@field agents string[]

local verdict_highlights = { allowed = 'DiagnosticOk', blocked = 'DiagnosticError' }

---@param verdicts robots_lsp.Verdict[]
---@return robots_lsp.Story[]
local function stories_of(verdicts)
  local stories, by_reasons = {}, {}
  for _, verdict in ipairs(verdicts) do
    local reasons = table.concat({ verdict.verdict, verdict.reason, verdict.group }, '\n')
    local story = by_reasons[reasons]
    if not story then
      story = vim.tbl_extend('force', verdict, { agents = {}, notes = {} })
      story.line = tonumber(verdict.line) -- JSON's null is nil in Neovim 0.11 and vim.NIL in 0.12.
      by_reasons[reasons] = story
      table.insert(stories, story)
    end
    table.insert(story.agents, verdict.agent)
    for _, note in ipairs(verdict.notes) do
      if not vim.list_contains(story.notes, note) then
        table.insert(story.notes, note)
      end
    end
  end
  return stories
end

---@param story robots_lsp.Story
---@return robots_lsp.Line[]
local function tell(story)
  local lines = {
    {
      { story.verdict, verdict_highlights[story.verdict] or 'DiagnosticWarn' },
      { ' for ' .. table.concat(story.agents, ', ') },
    },
  }
  local function add(label, text)
    table.insert(lines, { { ('  %-5s  '):format(label), 'Comment' }, { text } })
  end
  local function quote(rule)
    return ('line %d  %s'):format(rule.line, rule.rule)
  end

  add('rule', story.line and quote(story) or 'none: ' .. story.reason)
  for _, beaten in ipairs(story.beaten) do
    add('beats', quote(beaten))
  end
  add('group', story.group)
  for _, note in ipairs(story.notes) do
    add('note', note)
  end
  return lines
end

---@param verdicts robots_lsp.Verdict[]
---@return robots_lsp.Line[] lines
---@return robots_lsp.Story[] stories The one that each line belongs to.
function M.verdicts(verdicts)
  local lines, stories = {}, {}
  for _, story in ipairs(stories_of(verdicts)) do
    for _, line in ipairs(tell(story)) do
      table.insert(lines, line)
      table.insert(stories, story)
    end
  end
  return lines, stories
end

---@param text string From the result of `robots.compare`.
---@return robots_lsp.Line[]
function M.comparison(text)
  return vim.tbl_map(function(line)
    local heading, verdict, audience = line:match('^(Newly (%a+))(.*)')
    return heading and { { heading, verdict_highlights[verdict] }, { audience } } or { { line } }
  end, vim.split(text, '\n', { trimempty = true }))
end

return M
