version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, misspell, unconvert, unparam]
  settings:
    lll:
      line-length: 120
      tab-width: 4
    # Imports point one way: each rule lists what its packages may import of ours. Tests may reach further.
    depguard:
      rules:
        result:
          files: ["**/planner/result/*.go", "!$test"]
          allow: [$gostd]
        values:
          files:
            - "**/internal/{amount,clock,cluster,job,pendreason,phrase,refusal,remarks,resreq,settings,source}/*.go"
            - "**/internal/{match,place,policy,whatif}/*.go"
            - "!$test"
          deny:
            - &planner {pkg: github.com/spanplan/spanplan/planner$, desc: the public package stands above every internal one}
            - &read {pkg: github.com/spanplan/spanplan/planner/internal/read, desc: only planner and capture call the readers}
            - &explain {pkg: github.com/spanplan/spanplan/planner/internal/explain, desc: it stands above this package}
            - &fix {pkg: github.com/spanplan/spanplan/planner/internal/fix, desc: it stands above this package}
            - &forecast {pkg: github.com/spanplan/spanplan/planner/internal/forecast, desc: it stands above this package}
            - &triage {pkg: github.com/spanplan/spanplan/planner/internal/triage, desc: it stands above this package}
            - &diagnose {pkg: github.com/spanplan/spanplan/planner/internal/diagnose, desc: it stands above this package}
            - &engine {pkg: github.com/spanplan/spanplan/planner/internal/engine$, desc: it stands above this package}
        readers:
          files: ["**/internal/read/**", "**/internal/capture/*.go", "!$test"]
          deny: [*planner, *explain, *fix, *forecast, *triage, *diagnose, *engine]
        engine:
          files: ["**/internal/engine/*.go", "!$test"]
          deny: [*planner, *read, *explain, *fix, *forecast, *triage, *diagnose]
        diagnose:
          files: ["**/internal/diagnose/*.go", "!$test"]
          deny: [*planner, *read, *explain, *fix, *forecast, *triage]
        many-jobs:
          files: ["**/internal/{forecast,triage}/*.go", "!$test"]
          deny: [*planner, *read, *explain, *fix, *forecast, *triage]
        fix:
          files: ["**/internal/{available,fix}/*.go", "!$test"]
          deny: [*planner, *read, *explain]
        explain:
          files: ["**/internal/{assist,explain}/*.go", "!$test"]
          deny: [*planner, *read]
        shells:
          files: ["**/planner/{bridge,cmd,httpapi,report,scenario}/**", "**/internal/guide/*.go", "!$test"]
          deny: [*read, *fix, *forecast, *triage, *diagnose, *engine]
  exclusions:
    paths: [site/node_modules, dist]
    rules:
      # A test quotes whole lines of a scheduler's output.
      - {path: _test\.go, linters: [lll]}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
