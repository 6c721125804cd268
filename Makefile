# Each target installs what it needs into dist/ and site/node_modules/.
# It takes Go 1.26, Node.js 20 or later with npm, and make.

PORT    ?= 8080
PREFIX  ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
FUZZTIME ?= 2m

# The package is built this way, so with the same settings everywhere each Go package is compiled once.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

LINTER_VERSION := 2.12.2
LINTER := dist/tools/golangci-lint-$(LINTER_VERSION)
# At the usual pace, collecting garbage takes a third of its time.
LINT := GOGC=400 GOMEMLIMIT=3GiB $(LINTER) run
NODE_MODULES := site/node_modules/.package-lock.json
CLI := dist/bin/spanplan
WITH_CHROME = chrome="$$(sh site/tests/chromium.sh)" && cd site && CHROME="$$chrome"
BROWSER_TESTS = firefox="$$(sh site/tests/firefox.sh)" && $(WITH_CHROME) FIREFOX="$$firefox" npx playwright test
FUZZ = go test -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 1x -fuzz
# Many shells set OS, ARCH or CLUSTER, so only the command line counts.
given = $(if $(filter command,$(origin $(1))),$($(1)))

.PHONY: run site cli worker package install test lint lint-go lint-site test-go test-browser browsers
.PHONY: bench fuzz screenshot generate format clean

run: site cli
	$(CLI) serve --site dist/site --addr 127.0.0.1:$(PORT)

# To open on a cluster: make site CLUSTER=cluster.txt
# To leave out the Brotli copy, which takes a minute: make site QUICK=1
site: $(NODE_MODULES)
	CLUSTER='$(call given,CLUSTER)' QUICK='$(call given,QUICK)' go run ./build site

cli:
	go build -ldflags='-X main.version=$(VERSION)' -o $(CLI) ./planner/cmd/spanplan

worker: site
	go run ./build worker

# For another system: make package OS=windows ARCH=amd64
package: site
	VERSION='$(VERSION)' TARGET_OS='$(call given,OS)' TARGET_ARCH='$(call given,ARCH)' go run ./build package

install: package
	install -d '$(PREFIX)/bin'
	install -m 755 dist/package/spanplan '$(PREFIX)/bin/spanplan'
	@case ":$$PATH:" in *':$(PREFIX)/bin:'*) ;; *) echo 'Add $(PREFIX)/bin to your PATH.' ;; esac

# The linter compiles every package, so the later steps find that done. Several of those use one core, and so run in pairs.
test: lint-go
	$(MAKE) --jobs 2 site worker package cli browsers lint-site test-go
	$(BROWSER_TESTS)

lint: lint-go lint-site

lint-go: $(LINTER)
	$(LINT) ./...
	GOOS=js GOARCH=wasm $(LINT) ./wasm/browser

lint-site: $(NODE_MODULES)
	cd site && npx eslint . && npx prettier --check --log-level warn . && npx tsc

# The linter has run vet.
test-go: $(NODE_MODULES)
	go test -vet=off ./...

test-browser: worker package cli
	$(BROWSER_TESTS)

browsers:
	sh site/tests/chromium.sh
	sh site/tests/firefox.sh

bench: site cli
	go run ./build/bench
	$(WITH_CHROME) node tests/bench.js
	go test -run '^$$' -bench . -benchtime 200ms ./planner

fuzz:
	$(FUZZ) FuzzParse ./planner/internal/resreq
	$(FUZZ) FuzzRead ./planner/internal/read/submit
	$(FUZZ) FuzzRead ./planner/internal/read
	$(FUZZ) FuzzSubmission ./planner/internal/read/esub
	$(FUZZ) FuzzJob ./planner
	$(FUZZ) FuzzHosts ./planner
	$(FUZZ) FuzzSite ./planner
	$(FUZZ) FuzzFinishedJob ./planner

screenshot: site
	$(WITH_CHROME) node tests/screenshot.js

generate: $(NODE_MODULES)
	go run ./build generate

format: $(NODE_MODULES)
	gofmt -w build planner wasm
	cd site && npx prettier --write --log-level warn .

clean:
	rm -rf dist site/node_modules

$(NODE_MODULES): site/package.json site/package-lock.json
	cd site && npm ci --ignore-scripts --no-audit --no-fund

$(LINTER):
	sh build/linter.sh $(LINTER_VERSION) $@
