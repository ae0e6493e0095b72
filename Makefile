# "make test" is the whole gate, and needs only Go. Tools that are not on PATH
# are installed under .tools/.

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.NOTPARALLEL:
.PHONY: build test check-generated lint unit cross generate bench difftest fuzz dist clean

QLC := $(CURDIR)/bin/qlc
FOLDERS := $(filter-out bin dist,$(patsubst %/.,%,$(wildcard */.)))
TOOLS := $(CURDIR)/.tools
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
FUZZTIME ?= 30s
QUERIES ?= 20000
SEED ?= $(shell date +%s)

# The race detector and the DuckDB of bench/ need a C compiler.
CGO := $(filter 1,$(shell go env CGO_ENABLED))
RACE := $(if $(CGO),-race)
MODULES := . $(patsubst %/go.mod,%,$(shell find examples $(if $(CGO),bench) -name go.mod 2>/dev/null))
# The packages that have a portable twin of assembly, or are built on one.
PUREGO := ./runtime/simd/... ./runtime/wildcard/... ./runtime/kernel/...
# Some tests build programs from the tree, which Go's cache of results does not see. "lint" runs go vet.
GO_TEST := go test -count=1 -vet=off

GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(TOOLS)/lint/bin/golangci-lint)
ANTLR ?= $(TOOLS)/antlr/bin/antlr4

# in-modules runs a command in each Go module.
in-modules = @for module in $(MODULES); do echo "$$module: $(1)"; (cd $$module && $(1)); done

# compile-hosts runs each "go:generate ... qlc compile" line in the tree with
# this checkout's qlc and more flags.
define compile-hosts
@grep -rE --include='*.go' '^//go:generate .*qlc compile' $(FOLDERS) | while IFS= read -r line; do \
	dir=$$(dirname "$${line%%:*}"); echo "$$dir: qlc compile $(1)"; \
	(cd "$$dir" && xargs "$(QLC)" compile $(1) <<<"$${line#*qlc compile}"); \
done
endef

build:
	go build -o "$(QLC)" ./cmd/qlc

# On a fresh machine most of the time goes to compiling, which is faster with fewer collections.
test: export GOGC = 300
test: check-generated lint unit cross

check-generated: build
	"$(QLC)" fingerprint
	$(call compile-hosts,--check)

lint: $(filter $(TOOLS)/%,$(GOLANGCI_LINT))
	@unformatted=$$(gofmt -l *.go $(FOLDERS)); \
	if [ -n "$$unformatted" ]; then echo "run gofmt -w on:" $$unformatted; exit 1; fi
	$(call in-modules,go vet ./...)
	$(call in-modules,'$(GOLANGCI_LINT)' run --allow-parallel-runners ./...)

# But for TestHost, internal/suite runs queries in a program of their own, so the race detector would only slow its oracle.
unit: export GORACE = atexit_sleep_ms=0
unit:
	$(if $(CGO),,@echo "No C compiler: testing without the race detector, and without bench/.")
	$(GO_TEST) $(RACE) $$(go list ./... | grep -v /internal/suite$$)
	$(GO_TEST) $(RACE) -run '^TestHost$$' ./internal/suite
	$(GO_TEST) -skip '^TestHost$$' ./internal/suite
	$(GO_TEST) -tags purego $(PUREGO)
	cd examples && $(GO_TEST) $(RACE) ./...
	$(if $(CGO),cd bench && $(GO_TEST) ./...)

# A host builds for other systems without cgo.
cross:
	@for platform in darwin/arm64 windows/amd64; do \
		echo "examples: build for $$platform"; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -C examples -o /dev/null ./quickstart; \
	done

generate: $(filter $(TOOLS)/%,$(ANTLR))
	PATH="$(dir $(ANTLR)):$$PATH" ANTLR="$(ANTLR)" go run ./fingerprints/antlrgen
	go run ./wildcardgen
	go build -o "$(QLC)" ./cmd/qlc
	"$(QLC)" fingerprint --update
	go build -o "$(QLC)" ./cmd/qlc
	$(call compile-hosts)

bench:
	cd bench && go run . -chart ../docs/performance.svg

# Random queries against the slow interpreter of the tests. SEED repeats a run.
difftest:
	go test ./internal/suite -run '^TestRandomQueries$$' -count=1 -timeout 0 -queries $(QUERIES) -seed $(SEED)

# Each fuzz target in turn, for FUZZTIME.
fuzz:
	@grep -rE --include='*_test.go' -o '^func Fuzz\w*' $(FOLDERS) | while IFS= read -r line; do \
		go test -run '^$$' -fuzz "^$${line#*:func }\$$" -fuzztime $(FUZZTIME) "./$$(dirname "$${line%%:*}")"; \
	done

dist:
	rm -rf dist
	@for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=qlc-$(VERSION)-$$os-$$arch; echo "dist/$$name"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags '-s -w -X main.release=$(VERSION)' -o dist/$$name/ ./cmd/qlc; \
		cp -R LICENSE README.md CHANGELOG.md docs dist/$$name/; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) qlc-* >SHA256SUMS

clean:
	rm -rf bin dist .tools

# conda-forge's build saves compiling the linter, which takes minutes.
$(TOOLS)/lint/bin/golangci-lint:
	{ command -v micromamba >/dev/null && micromamba create -qy -p "$(TOOLS)/lint" -c conda-forge golangci-lint=2.12.2; } || \
		GOBIN="$(TOOLS)/lint/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(TOOLS)/antlr/bin/antlr4:
	@command -v micromamba >/dev/null || { echo "make generate needs ANTLR 4.13.2: install micromamba, or set ANTLR to its antlr4 command"; exit 1; }
	micromamba create -qy -p "$(TOOLS)/antlr" -c conda-forge antlr=4.13.2
