package devserver

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/watch"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/kernel"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/web"
)

// manifest is what `ogkernel config` prints, as far as a server needs it.
type manifest struct {
	Path, Dir string
	Game      struct{ Name, Assets, Build string }
	Run       struct {
		Headless, Watch, JSON      bool
		Out, Record, Replay, Store string
	}
	Web     web.Options
	Plugins map[string]slot
}

type slot struct {
	Enabled                bool
	Command, Build, SHA256 string
	Args, Fallback         []string
	Env                    map[string]string
	Config                 struct{ Sink json.RawMessage }
}

// project is the game that is served.
type project struct {
	manifest
	overrides []string

	mu      sync.Mutex
	program program // the last that was built
}

// program is what `ogkernel build` prints.
type program struct {
	Path    string
	Sources []string
}

// openProject reads the manifest and builds the game. It returns a project even with an error.
func openProject(ctx context.Context, path string, overrides []string) (*project, error) {
	p := &project{manifest: manifest{Path: path}, overrides: overrides}
	if err := p.ask(ctx, &p.manifest, nil, "config"); err != nil {
		return p, err
	}
	if !p.Run.Headless && !p.Plugins["probe"].Enabled { // for __runtime_probe__
		p.overrides = append(p.overrides, "plugins.probe.config.port=0")
	}
	if _, err := web.Load(ctx, p.Game.Name, p.Web, true); err != nil {
		return p, err
	}
	return p, p.build(ctx)
}

// ask runs a subcommand of the kernel on the manifest, with some more overrides.
func (p *project) ask(ctx context.Context, answer any, more []string, args ...string) error {
	args = append(args, "--config", p.Path)
	for _, pair := range slices.Concat(p.overrides, more) {
		args = append(args, "--set", pair)
	}
	return kernel.Run(ctx, answer, args...).Err
}

// build brings the program up to date.
func (p *project) build(ctx context.Context) error {
	slow := time.AfterFunc(5*time.Second, func() {
		fmt.Fprintln(os.Stderr, "building the game for the web (a first build compiles its libraries too)")
	})
	defer slow.Stop()
	var built program
	if err := p.ask(ctx, &built, nil, "build"); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.program = built
	return nil
}

func (p *project) built() program {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.program
}

// config is what the page is told.
func (p *project) config(handover []byte) (web.Config, error) {
	info, err := os.Stat(p.built().Path)
	if err != nil {
		return web.Config{}, err
	}
	run := web.Run{Path: pagePath(p.Path), Handover: handover, Env: map[string]string{
		"OG_CLOCK_OFFSET": fmt.Sprint(int64(span.Now()) - time.Now().UnixNano()),
		"OG_PATIENCE":     os.Getenv("OG_PATIENCE"),
		"OG_RELAY_TOKEN":  os.Getenv("OG_RELAY_TOKEN"),
	}}
	for _, pair := range p.overrides {
		run.Overrides = append(run.Overrides, withPagePath(pair))
	}
	out, _ := json.Marshal(pagePath(p.Run.Out)) // which is beside whoever ran the command
	run.Overrides = append(run.Overrides, "run.out="+string(out))
	return web.Config{
		Program: web.Download{URL: programName, Size: info.Size(), Stored: info.Size()},
		Window:  !p.Run.Headless && p.Plugins["render"].Enabled,
		Online:  p.Plugins["net"].Enabled,
		Served:  true,
		Run:     run,
	}, nil
}

// change is what a watched page hears.
type change struct {
	Code   bool     `json:"code"`
	Assets []string `json:"assets"`
}

// watch reports the sources and assets that are saved, until ctx ends.
func (p *project) watch(ctx context.Context, report func(change)) {
	w, err := watch.New(p.Game.Assets)
	if err != nil {
		fmt.Fprintln(os.Stderr, "cannot watch for changes:", err)
		return
	}
	defer w.Close()
	for {
		save, ok := w.NextSave(ctx, p.built().Sources)
		if !ok {
			return
		}
		report(change{Code: save.Code, Assets: save.Assets})
	}
}
