version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions: # these place a diagnostic and hand the same one back
        - (*github.com/weft/weft/internal/ir.Program).Locate
        - (*github.com/weft/weft/internal/ir.Program).LocateIn
        - (*github.com/weft/weft/internal/source.File).At
    gocritic:
      disabled-checks: [appendAssign, ifElseChain]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/weft/weft]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
