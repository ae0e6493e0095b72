version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  # "make lint" runs go vet itself.
  disable: [govet]
  exclusions:
    generated: strict
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
