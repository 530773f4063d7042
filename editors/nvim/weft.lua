vim.filetype.add({
  extension = {
    route = 'text', claims = 'text',
    esproject = 'json', esgraph = 'json', esscene = 'json', esprefab = 'json', esfsm = 'json', esbt = 'json',
  },
})
vim.lsp.config('weft', {
  cmd = { 'weft', 'lsp' },
  filetypes = { 'text', 'json' },
  root_markers = { 'weft.json', 'script.txt' },
  workspace_required = true,
})
vim.lsp.enable('weft')
