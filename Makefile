# Every target that needs system packages installs them first: see .ci/setup.

# Games are always compiled with these flags, which make floats the same on every
# processor. The engine and its tests use them too, and so share one build cache.
# A later -gcflags cancels an earlier one, so ours are added to each of the user's.
DETERMINISTIC := $(shell .ci/deterministic)
FLAGS := -buildvcs=false -gcflags='all=$(DETERMINISTIC)' \
	$(foreach flag,$(filter-out %$(DETERMINISTIC),$(filter -gcflags=%,$(shell go env GOFLAGS 2>/dev/null))),'$(flag) $(DETERMINISTIC)')

# Collecting garbage less often saves Go's tools a fifth of their time. Tests run without it, as games do.
QUICK := GOGC=400 GOMEMLIMIT=4GiB
PLAINLY := -exec 'env -u GOGC -u GOMEMLIMIT'

export PKG_CONFIG ?= '$(CURDIR)/.ci/pkg-config'

PROGRAMS := ./kernel/cmd/ogkernel ./plugins/cmd/ogtool ./render-gl ./audio-sdl ./probe-plugin ./trace-plugin ./net-plugin
BIN := bin
GOBIN := $(or $(shell go env GOBIN 2>/dev/null),$(shell go env GOPATH 2>/dev/null)/bin)

# go test, followed by a list of what skipped. With OG_SKIPS, as in CI, a skip that is not listed there fails.
GOTEST := go run $(FLAGS) ./internal/cmd/gotest

.PHONY: run build programs test lint race fuzz bench dist generate promise clean

run: build
	@.ci/play

build:
	@.ci/setup run
	@$(MAKE) --no-print-directory programs

programs:
	$(QUICK) go build $(FLAGS) -ldflags='-s -w' -o '$(BIN)/' $(PROGRAMS)

test:
	@.ci/setup test
	@$(MAKE) --no-print-directory programs
	@# Most tests wait for other processes, so the other processors' builds fill the gaps.
	$(QUICK) nice .ci/platforms & \
	$(QUICK) OG_BIN='$(CURDIR)/bin' $(GOTEST) $(FLAGS) $(PLAINLY) -vet=off -count=1 -timeout=20m ./...; \
	status=$$?; wait $$! && exit $$status

# The linter checks types and runs go vet's analyzers too.
lint:
	@.ci/setup lint
	.ci/scripts/check
	$(QUICK) GOFLAGS='-buildvcs=false -gcflags=all=$(DETERMINISTIC)' "$$(.ci/linter)" run ./...

race:
	@.ci/setup test
	@.ci/race

# Each fuzz target in turn, for FUZZTIME.
fuzz: build
	@.ci/fuzz $(or $(FUZZTIME),1m)

bench: build
	@.ci/setup bench
	bench/run

# The engine, built for this machine, with its SDK: the sources that games import.
DIST := dist
dist: build
	@name=ogkernel-$$(bin/ogkernel version | cut -d' ' -f2)-$$(go env GOOS)-$$(go env GOARCH) && \
	rm -rf '$(DIST)'/$$name && mkdir -p '$(DIST)'/$$name && \
	tar cf - --exclude=.ogkernel --exclude=node_modules --exclude=out --exclude=.lock $(filter-out bin dist out bench,$(wildcard *)) bin .ci | tar xf - -C '$(DIST)'/$$name && \
	cd '$(DIST)' && tar czf $$name.tar.gz $$name && rm -r $$name && echo '$(DIST)'/$$name.tar.gz

# After a change to plugin.proto.
generate:
	GOFLAGS= go install github.com/bufbuild/buf/cmd/buf@latest
	GOFLAGS= go install google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12
	GOFLAGS= go install google.golang.org/grpc/cmd/protoc-gen-go-grpc@latest
	cd internal/wire && PATH='$(GOBIN)':"$$PATH" buf generate ../../plugins/wire
	@$(MAKE) --no-print-directory promise

# Makes afresh the lists of what is promised: the exported names, and the protocol's fields.
promise:
	go test $(FLAGS) -count=1 ./docs -run AsPromised -v -promise
	go test $(FLAGS) -count=1 ./internal/wire -run OnlyGrows -promise

clean:
	rm -rf bin dist out
