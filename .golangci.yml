version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, unconvert, unparam]
  exclusions:
    paths: [site/node_modules, dist]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
