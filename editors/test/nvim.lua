-- Edits a script in Neovim with the manual's set-up: nvim --clean -l editors/test/nvim.lua, with weft on the PATH.
local folder = vim.fn.tempname()
vim.fn.mkdir(folder, 'p')
vim.fn.writefile({ '{}' }, folder .. '/weft.json')
vim.fn.writefile({ '# market', 'Oda: 😀 Well?', '* 日本 -> markte', '* Leave' }, folder .. '/script.txt')

vim.cmd('filetype on')
dofile('editors/nvim/weft.lua')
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
print('Neovim: findings, a quick fix and a renaming work.\n')
