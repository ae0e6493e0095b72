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
MODULES := . ./examples $(if $(CGO),./bench)
# The packages that use goroutines. Racing the others would only slow the gate.
CONCURRENT := ./runtime/... ./compiler/diag ./compiler/syntax ./internal/files ./internal/runner ./internal/terminal
# The packages that have a portable twin of assembly, or are built on one. Their tests turn
# AVX2 off at run time, since the purego tag would compile much of the standard library again.
PUREGO := ./runtime/simd/... ./runtime/wildcard/... ./runtime/kernel/...
# Some tests build programs from the tree, which Go's cache of results does not see. "lint" runs go vet.
GO_TEST := go test -count=1 -vet=off

GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(TOOLS)/lint-v2.16.0/golangci-lint)
ANTLR ?= $(TOOLS)/antlr/bin/antlr4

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
test: export GOGC = 800
test: export GOMEMLIMIT = 3GiB
test: check-generated lint unit cross

check-generated: build
	"$(QLC)" fingerprint
	$(call compile-hosts,--check)

# In one workspace, the modules share the analysis of what they import.
lint: export GOWORK = $(TOOLS)/go.work
lint: $(filter $(TOOLS)/%,$(GOLANGCI_LINT))
	@unformatted=$$(gofmt -l *.go $(FOLDERS)); \
	if [ -n "$$unformatted" ]; then echo "run gofmt -w on:" $$unformatted; exit 1; fi
	@mkdir -p "$(TOOLS)" && rm -f "$$GOWORK" && go work init $(MODULES)
	go vet $(MODULES:%=%/...)
	"$(GOLANGCI_LINT)" run --allow-parallel-runners $(MODULES:%=%/...)

unit: export GORACE = atexit_sleep_ms=0
unit:
	$(if $(CGO),,@echo "No C compiler: testing without the race detector, and without bench/.")
	$(GO_TEST) $(RACE) $(CONCURRENT)
	$(GO_TEST) $$(go list ./... | grep -vxFf <(go list $(CONCURRENT)))
	go build -tags purego ./runtime/simd
	GODEBUG=cpu.avx2=off $(GO_TEST) $(PUREGO)
	cd examples && $(GO_TEST) $(RACE) ./...
	$(if $(CGO),cd bench && $(GO_TEST) ./...)

# A host builds for another system and processor without cgo.
cross:
	CGO_ENABLED=0 GOOS=windows GOARCH=arm64 go build -C examples -gcflags='all=-N -l' -o /dev/null ./quickstart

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
	go test ./internal/suite -run '^TestRandom' -count=1 -timeout 0 -queries $(QUERIES) -seed $(SEED)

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

# The linter refuses code for a later Go than the one that built it, so it is built here.
# Optimising most of it would take longer than it saves.
$(TOOLS)/lint-%/golangci-lint:
	GOBIN="$(@D)" go install -gcflags='github.com/...=-N -l -dwarf=false' -ldflags='-s -w' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/antlr/bin/antlr4:
	@command -v micromamba >/dev/null || { echo "make generate needs ANTLR 4.13.2: install micromamba, or set ANTLR to its antlr4 command"; exit 1; }
	micromamba create -qy -p "$(TOOLS)/antlr" -c conda-forge antlr=4.13.2
