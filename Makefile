# Every target that needs system packages installs them first: see .ci/setup.

# Games are always compiled with these flags, which make floats the same on every
# processor. The engine and its tests use them too, and so share one build cache.
# A later -gcflags cancels an earlier one, so ours are added to each of the user's.
DETERMINISTIC := -d=fmahash=qn,converthash=qy
comma := ,
GCFLAGS := -gcflags='all=$(DETERMINISTIC)' \
	$(foreach flag,$(filter-out %$(DETERMINISTIC),$(filter -gcflags=%,$(shell go env GOFLAGS 2>/dev/null))),'$(flag) $(DETERMINISTIC)')

PROGRAMS := ./kernel/cmd/ogkernel $(patsubst %/main.go,./%,$(wildcard plugins/cmd/ogtool/main.go render-gl/main.go audio-sdl/main.go *-plugin/main.go))
LINT_VERSION := v2.15.0

.PHONY: run build programs test lint bench dist generate clean

run: build
	@.ci/play

build:
	@.ci/setup run
	@$(MAKE) --no-print-directory programs

programs:
	go build $(GCFLAGS) -buildvcs=false -ldflags='-s -w' -o bin/ $(PROGRAMS)

test:
	@.ci/setup test
	@$(MAKE) --no-print-directory programs
	OG_BIN='$(CURDIR)/bin' go test $(GCFLAGS) -buildvcs=false -vet=off -count=1 -timeout=20m ./...

clean:
	rm -rf bin dist out
