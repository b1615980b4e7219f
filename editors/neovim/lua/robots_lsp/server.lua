--- Asks robots-lsp questions, and tells the user when that fails.

local M = {}

---@param message string
function M.complain(message)
  vim.notify('robots-lsp: ' .. message, vim.log.levels.WARN)
end

--- Returns the buffer's client, or complains.
---@param bufnr integer
---@return vim.lsp.Client?
function M.client(bufnr)
  local client = vim.lsp.get_clients({ bufnr = bufnr, name = 'robots_lsp' })[1]
  if not client then
    M.complain('not running in this buffer; see :checkhealth vim.lsp')
  end
  return client
end

--- Runs one of the server's commands on a buffer, without waiting for it.
---@param bufnr integer
---@param command string
---@param arguments table All but the `uri`.
---@param on_result fun(result: any)
function M.execute(bufnr, command, arguments, on_result)
  local client = M.client(bufnr)
  if not client then
    return
  end
  local argument = vim.tbl_extend('error', arguments, { uri = vim.uri_from_bufnr(bufnr) })
  local params = { command = command, arguments = { argument } }
  client:request('workspace/executeCommand', params, function(err, result)
    if err then
      M.complain(err.message)
    else
      on_result(result)
    end
  end, bufnr)
end

--- Lists the crawlers that start with a prefix in any letter case, the most common first.
---@param bufnr integer
---@param prefix string
---@return string[]
function M.crawlers(bufnr, prefix)
  local client = M.client(bufnr)
  local cmd = client and client.config.cmd
  if type(cmd) ~= 'table' then
    return {}
  end
  local catalog = vim.system({ cmd[1], 'crawlers', '--format', 'json' }):wait(10000)
  local names = {}
  for _, crawler in ipairs(catalog.code == 0 and vim.json.decode(catalog.stdout) or {}) do
    if not crawler.retired and vim.startswith(crawler.name:lower(), prefix:lower()) then
      table.insert(names, crawler.name)
    end
  end
  return names
end

return M
