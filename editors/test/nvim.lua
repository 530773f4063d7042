-- Edits a script in Neovim with the manual's set-up: nvim --clean -l editors/test/nvim.lua, with weft on the PATH.
local folder = vim.fn.tempname()
vim.fn.mkdir(folder, 'p')
vim.fn.writefile({ '{}' }, folder .. '/weft.json')
vim.fn.writefile({ '# market', 'Oda: 😀 Well?', '* 日本 -> markte', '* Leave', '[var gold = 1]', 'Oda: {gold}.' }, folder .. '/script.txt')
vim.fn.writefile({ 'always gold >= 0' }, folder .. '/purse.claims')

local function contents(path)
  return table.concat(vim.fn.readfile(path), '\n')
end
assert(contents('docs/editors.md'):find(contents('editors/nvim/weft.lua'), 1, true), 'the manual shows another set-up')

vim.cmd('filetype on')
dofile('editors/nvim/weft.lua')
-- Neovim holds each edit back for a moment, and this test is quicker than a writer.
vim.lsp.config('weft', { flags = { debounce_text_changes = 0 } })
vim.cmd.edit(folder .. '/script.txt')

local function await(what, holds)
  assert(vim.wait(60000, holds), 'gave up waiting for ' .. what)
end
local function line(number)
  return vim.fn.getline(number)
end

await('the finding', function() return #vim.diagnostic.get(0) == 1 end)
local finding = vim.diagnostic.get(0)[1]
assert(line(3):sub(finding.col + 1, finding.end_col) == 'markte', 'the finding is misplaced')

vim.api.nvim_win_set_cursor(0, { 3, finding.col })
vim.lsp.buf.code_action({ apply = true })
await('the quick fix', function() return line(3) == '* 日本 -> market' and #vim.diagnostic.get(0) == 0 end)

vim.lsp.buf.rename('bazaar')
await('the renaming', function() return line(1) == '# bazaar' and line(3) == '* 日本 -> bazaar' end)
local settings = table.concat(vim.fn.getbufline(folder .. '/weft.json', 1, '$'))
assert(settings:find('script#market', 1, true), 'the old name is not recorded for saves')

-- Each renaming builds on the unsaved edits of the one before it.
local function served(name)
  local buffer = vim.fn.bufnr(folder .. '/' .. name)
  return buffer > 0 and #vim.lsp.get_clients({ bufnr = buffer }) == 1
end
await('the server to be given weft.json', function() return served('weft.json') end)
for _, name in ipairs({ 'coins', 'savings' }) do
  vim.api.nvim_win_set_cursor(0, { 5, 6 })
  vim.lsp.buf.rename(name)
  await('the name ' .. name, function() return line(6) == 'Oda: {' .. name .. '}.' and served('purse.claims') end)
end
vim.cmd('silent wall')
local renamed = vim.json.decode(contents(folder .. '/weft.json')).renamed
assert(renamed.labels['script#market'] and renamed.variables.gold and renamed.variables.coins, 'an old name is lost')
assert(contents(folder .. '/purse.claims') == 'always savings >= 0', 'the claim keeps an old name')
print('Neovim: findings, a quick fix and several renamings work.\n')
