// Package build compiles a game or plugin on demand, with the flags that make
// ordinary floating-point code give the same bits on every processor.
package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/goflags"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	engine = "github.com/ogkernel/ogkernel"
	// keptPrograms outlast a rebuild, since older ones may be running or be restarted.
	keptPrograms = 4
)

// buildVariables are those of the environment that change what a build gives.
var buildVariables = []string{"GOFLAGS", "GOAMD64", "GOARM64", "GOEXPERIMENT", "GOTOOLCHAIN", "GOWORK", "CGO_ENABLED"}

// Target says what to build.
type Target struct {
	Dir      string // a main package
	Flags    []string
	Tag      string // a build tag besides the user's, or empty
	Platform string // "linux-amd64"
	Debug    bool   // keep what debuggers need, which slows the link
	Links    *Links // nil unless it is to be its own host, or have guests

	env []string // what the go command needs besides this process's
}

// Program is a finished build.
type Program struct {
	Path string
	// Folders holds the sources that can be edited: all that are not in the module cache.
	Folders []string
	Took    time.Duration `json:"-"` // 0 when nothing had changed

	Files []string // those sources, and the module's own files
	State uint64   // of Folders and Files

	listing []byte // what go list said of its packages
}

// Build returns the target's program, compiling it unless its sources are as they
// were. Progress is called every second of a long build.
func (t Target) Build(ctx context.Context, progress func(elapsed time.Duration)) (*Program, error) {
	if info, err := os.Stat(t.Dir); err != nil || !info.IsDir() {
		return nil, fault.New("build-missing", "there is no folder %s", t.Dir).
			Fix("name the folder of a Go main package, relative to the manifest")
	}
	cache := filepath.Join(t.Dir, ".ogkernel", fmt.Sprintf("%s-%08x", t.Platform, uint32(t.key())))
	if p := fresh(cache); p != nil {
		return p, nil
	}
	ignore := filepath.Join(cache, "..", ".gitignore")
	if err := errors.Join(os.MkdirAll(cache, 0o777), os.WriteFile(ignore, []byte("*\n"), 0o666)); err != nil {
		return nil, fault.New("build-cache", "cannot keep the build: %w", err).
			Fix("make the package's folder writable, or name a built program with command")
	}
	defer report(progress)()
	unlock, err := lockedfile.MutexAt(filepath.Join(cache, "lock")).Lock() // playtests start many kernels at once
	if err != nil {
		return nil, err
	}
	defer unlock()
	if p := fresh(cache); p != nil {
		return p, nil
	}
	return t.compile(ctx, cache)
}

// key covers everything but the sources that decides what a build gives.
func (t Target) key() uint64 {
	tool, _ := exec.LookPath("go")
	settings := []string{
		t.Dir, t.Tag, strconv.FormatBool(t.Debug), strconv.FormatUint(stateOf([]string{tool}, nil), 16), SDK(),
	}
	for _, name := range buildVariables {
		settings = append(settings, os.Getenv(name))
	}
	if t.Links != nil {
		settings = append(settings, string(t.Links.source()))
	}
	return xxh3.HashString(strings.Join(slices.Concat(settings, t.Flags), "\x00"))
}

func fresh(cache string) *Program {
	var p Program
	data, _ := os.ReadFile(filepath.Join(cache, "build.json"))
	if json.Unmarshal(data, &p) != nil || p.State != stateOf(p.Files, p.Folders) {
		return nil
	}
	if _, err := os.Stat(p.Path); err != nil {
		return nil
	}
	return &p
}

func report(progress func(time.Duration)) (stop func()) {
	start, ticker, done := time.Now(), time.NewTicker(time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				progress(time.Since(start))
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}

func (t Target) compile(ctx context.Context, cache string) (*Program, error) {
	start := time.Now()
	userFlags, err := t.goFlags(ctx)
	if err != nil {
		return nil, err
	}
	t.env, err = linkSDK(t.Dir, userFlags)
	if err != nil {
		return nil, err
	}
	if t.Tag != "" {
		t.Flags = goflags.WithTag(userFlags, t.Flags, t.Tag)
	}
	p, id, err := t.sources(ctx)
	if err != nil {
		return nil, err
	}
	listing := p.listing // of files that are all on disk
	if t.Links != nil {
		t, err = t.linked(cache, userFlags)
		if err != nil {
			return nil, err
		}
		// The id stays that of the game's own sources, so that it can share replays and rooms with the other host.
		p, _, err = t.sources(ctx)
		if err != nil {
			return nil, err
		}
	}
	// Each build has its own folder, since Windows cannot replace a running program.
	p.Path = filepath.Join(cache, fmt.Sprintf("build-%016x", p.State), filepath.Base(t.Dir))
	if strings.HasPrefix(t.Platform, "windows") {
		p.Path += ".exe"
	} else if strings.HasSuffix(t.Platform, "-wasm") {
		p.Path += ".wasm"
	}
	link := "-X=" + engine + "/internal/contract.buildID=" + id
	if !t.Debug {
		link += " -s -w"
	}
	flags := goflags.Merge(userFlags, t.Flags, configs.Deterministic, link)
	if err := t.run(ctx, listing, flags, cache, p.Path); err != nil {
		return nil, err
	}
	prune(cache)
	p.Took = time.Since(start)
	stamp, _ := json.Marshal(p)
	return p, os.WriteFile(filepath.Join(cache, "build.json"), stamp, 0o666) // a torn stamp only costs a rebuild
}

// prune removes all but the newest programs.
func prune(cache string) {
	programs, _ := filepath.Glob(filepath.Join(cache, "build-*"))
	slices.SortFunc(programs, func(a, b string) int { return modified(b).Compare(modified(a)) })
	for _, old := range programs[min(len(programs), keptPrograms):] {
		_ = os.RemoveAll(old)
	}
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Host is this machine's platform.
const Host = runtime.GOOS + "-" + runtime.GOARCH
