vim.lsp.config('weft', {
  cmd = { 'weft', 'lsp' },
  filetypes = { 'text' },
  root_markers = { 'weft.json', 'script.txt' },
  workspace_required = true,
})
vim.lsp.enable('weft')
