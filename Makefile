VERSION   ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PKGS      ?= ./...
TESTFLAGS ?= -race -p 1 -count=1 -timeout 30m
# RUN selects tests by name, as `go test -run` does.
RUN       ?=
# STACKFLAGS=-no-docker runs the servers as plain processes.
STACKFLAGS ?=

STANDIN   := internal/devstack/standin
MYPY_VENV := bin/mypy-venv

.PHONY: build test servers lint lint-python bin/devstack go

build: go
	CGO_ENABLED=0 go build -trimpath -o bin/ \
		-ldflags '-X github.com/stemma-memory/stemma/internal/version.Version=$(VERSION)' ./cmd/...

test: bin/devstack
	bin/devstack $(STACKFLAGS) go test $(TESTFLAGS) $(if $(RUN),-run '$(value RUN)') $(PKGS)

servers: bin/devstack
	@bin/devstack $(STACKFLAGS)

lint: go
	@files=$$("$$(go env GOROOT)/bin/gofmt" -l .) || exit; \
		test -z "$$files" || { echo "Not formatted with gofmt:"; echo "$$files"; exit 1; }
	go vet $(PKGS)
	go tool staticcheck $(PKGS)

lint-python: $(MYPY_VENV)/.complete
	$(MYPY_VENV)/bin/mypy --config-file $(STANDIN)/mypy.ini --cache-dir $(MYPY_VENV)/cache $(STANDIN)

$(MYPY_VENV)/.complete: $(STANDIN)/requirements.txt $(STANDIN)/requirements-lint.txt
	python3 -m venv --clear $(MYPY_VENV)
	$(MYPY_VENV)/bin/pip install --quiet --disable-pip-version-check --no-compile $(addprefix -r ,$^)
	touch $@

# A binary, unlike `go run`, gets signals itself and so can clean up.
bin/devstack: go
	@go build -o $@ ./internal/devstack/cmd/devstack

go:
	@command -v go >/dev/null || { echo "missing tool: go is not on the PATH; install Go 1.26" >&2; exit 1; }
