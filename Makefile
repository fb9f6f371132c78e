VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PKGS      ?= ./...
# SQLite's engine is C translated to Go, which the race detector slows tenfold. A wider
# pattern would also strip generic code of package sync, and so report false races.
# Vet is left to `make lint`.
TESTFLAGS ?= -race '-gcflags=modernc.org/sqlite/lib=-race=false -d=checkptr=0' -vet=off -count=1 -timeout 70m
# RUN selects tests by name, as `go test -run` does.
RUN       ?=
# STACKFLAGS go to bin/devstack (-no-docker), or for `make stack` to bin/stack (its ports).
STACKFLAGS ?=
# TARGETS are the systems that `make cross` and `make dist` build for.
TARGETS   ?= $(foreach os,darwin linux windows,$(os)/amd64 $(os)/arm64)

BUILD      = go build -trimpath -ldflags '$(STRIP) -X github.com/stemma-memory/stemma/internal/version.Version=$(VERSION)'
STANDIN   := internal/dev/devstack/standin
MYPY_VENV := bin/mypy-venv
CLIENT_VENV := bin/client-venv

.PHONY: baseline compat bench build cross dist stack test faults servers lint lint-python bin/devstack bin/stack go

build: go
	CGO_ENABLED=0 $(BUILD) -o bin/ ./cmd/...

# Vet also checks that the tests and tools compile there.
cross: go
	@set -e; for target in $(TARGETS); do \
		echo "$$target"; \
		export CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/}; \
		$(BUILD) -o bin/$$GOOS-$$GOARCH/ ./cmd/...; \
		go vet -trimpath $(PKGS); \
	done

# An archive for each target, and their checksums, in dist/.
dist: STRIP := -s -w
dist: go
	@case "$(TARGETS)" in *windows/*) command -v zip >/dev/null || { echo "missing tool: zip, for the Windows archives" >&2; exit 1; };; esac
	@rm -rf dist
	@set -e; for target in $(TARGETS); do \
		export CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/}; \
		name=stemma-$(VERSION)-$$GOOS-$$GOARCH exe=$$(go env GOEXE); \
		$(BUILD) -o dist/$$name/ ./cmd/stemma ./cmd/api; \
		mv dist/$$name/api$$exe dist/$$name/stemma-api$$exe; \
		cp -R README.md LICENSE docs dist/$$name; \
		if [ $$GOOS = windows ]; then (cd dist && zip -qr $$name.zip $$name); \
		else COPYFILE_DISABLE=1 tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	@cd dist && $$(command -v sha256sum || echo shasum -a 256) stemma-* >SHA256SUMS && cat SHA256SUMS

stack: build bin/stack
	@bin/stack $(STACKFLAGS) bin/api

GO_TEST = bin/devstack $(STACKFLAGS) go test $(TESTFLAGS) $(if $(RUN),-run '$(value RUN)')

# Tests take turns at a Neo4j, and e2e alone keeps one busy, so a whole run gives it servers of its own.
# The first line compiles what both halves need, so that they don't both do it.
test: bin/devstack
ifeq ($(PKGS),./...)
	@go test $(TESTFLAGS) -exec true ./e2e >/dev/null
	@$(MAKE) --no-print-directory -k -j2 test-e2e test-others
else
	$(GO_TEST) $(PKGS)
endif

.PHONY: test-e2e test-others
test-e2e:
	$(GO_TEST) ./e2e
test-others:
	$(GO_TEST) $$(go list ./... | grep -v '/e2e$$')

# `make test` runs these too. They need no servers.
compat: go
	go test -count=1 ./internal/dev/compat

# At a release, this makes the tree what later ones must stay compatible with.
baseline: compat
	go test -count=1 ./internal/dev/compat -run Released -renew

FAULTS ?= 1000
SEED   ?= 1
faults: go
	go test -v -count=1 -timeout 90m ./e2e/faults -faults $(FAULTS) -faults.seed $(SEED)

# DATA holds the retrieval sets, and PYTHON has bench/peers/requirements.txt installed.
PYTHON ?= python3
bench: go
	go run ./bench/peers -data '$(DATA)' -python '$(PYTHON)' $(BENCHFLAGS)

servers: bin/devstack
	@bin/devstack $(STACKFLAGS)

lint: go
	@files=$$("$$(go env GOROOT)/bin/gofmt" -l .) || exit; \
		test -z "$$files" || { echo "Not formatted with gofmt:"; echo "$$files"; exit 1; }
	go vet $(PKGS)
	go tool staticcheck $(PKGS)

lint-python: $(MYPY_VENV)/.complete lint-python-client
	$(MYPY_VENV)/bin/mypy --config-file $(STANDIN)/mypy.ini --cache-dir $(MYPY_VENV)/cache $(STANDIN) $(wildcard bench/*/*.py)

$(MYPY_VENV)/.complete: $(STANDIN)/requirements.txt $(STANDIN)/requirements-lint.txt
	python3 -m venv --clear $(MYPY_VENV)
	$(MYPY_VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile $(addprefix -r ,$^)
	touch $@

.PHONY: lint-python-client python-models
lint-python-client: $(CLIENT_VENV)/.complete
	$(CLIENT_VENV)/bin/ruff check --no-cache python
	$(CLIENT_VENV)/bin/ruff format --no-cache --diff python
	$(CLIENT_VENV)/bin/mypy --config-file python/pyproject.toml --cache-dir $(CLIENT_VENV)/cache python/src python/examples python/generate.py

$(CLIENT_VENV)/.complete: python/requirements-test.txt python/requirements-lint.txt
	python3 -m venv --clear $(CLIENT_VENV)
	$(CLIENT_VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile $(addprefix -r ,$^)
	touch $@

# Makes the Python client's models and methods from the OpenAPI document. `make test` checks them.
python-models: go
	go test -count=1 ./e2e/python -run Generated -renew

# The tools' folder starts with _ so that Go passes over the Go files in npm's packages.
.PHONY: lint-js
lint-js: bin/_js/.complete
	cp inspector/eslint.config.js bin/_js/
	bin/_js/node_modules/.bin/eslint --config bin/_js/eslint.config.js inspector/static
	bin/_js/node_modules/.bin/tsc --project inspector --checkJs --noEmit

bin/_js/.complete: inspector/package.json inspector/package-lock.json
	mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

# A binary, unlike `go run`, gets signals itself and so can clean up.
bin/devstack bin/stack: go
	@go build -o $@ ./internal/dev/devstack/cmd/$(@F)

go:
	@command -v go >/dev/null || { echo "missing tool: go is not on the PATH; install Go 1.26" >&2; exit 1; }
