// Package probe is the plugin that runs command scripts, and serves the probe and the inspector. The
// program probe-plugin serves it, and a host may link it.
package probe

import (
	"context"
	"os"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/running"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// config is the probe's table in the manifest.
type config struct {
	Commands  *string  `json:"commands" doc:"A command script, or @FILE to read one from."`
	Setup     []string `json:"setup" doc:"Actions to run before tick 0."`
	Goal      string   `json:"goal" doc:"An expectation that must hold at some tick."`
	Port      *int     `json:"port" doc:"The loopback port to serve the probe on; 0 picks one."`
	Inspect   bool     `json:"inspect" doc:"Serve the inspector, and the probe on a free port unless one is given."`
	Edit      bool     `json:"edit" doc:"The same, with the current scene open for editing."`
	Swappable []string `json:"swappable" doc:"The programs that the member swap may start, each with its arguments."`
	Playtest  bool     `json:"playtest" doc:"Keep evidence of the first failure, and take a replay only as the start."`
	Strict    bool     `json:"strict" doc:"Fail a check that needs a renderer when there is none."`
	Update    bool     `json:"update" doc:"Write reference frames instead of comparing with them."`
}

func (c config) serves() bool { return c.Port != nil || c.Inspect || c.Edit }

// script returns the text of the command script, or nil when there is none.
func (c config) script(project string) (*string, error) {
	if c.Commands == nil || !strings.HasPrefix(*c.Commands, "@") {
		return c.Commands, nil
	}
	text, err := os.ReadFile(session.InProject(project, (*c.Commands)[1:]))
	if err != nil {
		return nil, fault.New("script-missing", "%w", err).Fix("name a script's file relative to the manifest")
	}
	return new(string(text)), nil
}

type plugin struct {
	config  config
	kernel  *plugins.Kernel
	session *session.Session
	server  *server       // nil without a port
	ended   chan struct{} // closed when the session's goroutine has; nil if it never began
}

// New returns the plugin.
func New() plugins.Plugin { return new(plugin) }

func (p *plugin) Info() plugins.Info {
	return plugins.Info{
		Name:       "probe-plugin",
		Version:    plugins.Version,
		Config:     &p.config,
		Roles:      []plugins.Role{plugins.Control},
		Components: observe.Components(),
		Effects:    observe.Effects(),
	}
}

func (p *plugin) Start(ctx context.Context, k *plugins.Kernel) error {
	p.kernel = k
	err := p.prepare(ctx)
	if p.server == nil {
		running.WithdrawStart(k.Settings.Dir)
	}
	if err != nil {
		return err
	}
	p.ended = make(chan struct{})
	go p.live(ctx)
	return nil
}

// prepare makes the session, holds the world for it, and opens the port.
func (p *plugin) prepare(ctx context.Context) error {
	script, err := p.config.script(p.kernel.Settings.Dir)
	if err != nil {
		return err
	}
	p.session, err = session.New(p.kernel, session.Options{
		Script:   script,
		Setup:    p.config.Setup,
		Goal:     p.config.Goal,
		Served:   p.config.serves(),
		Playtest: p.config.Playtest,
		Strict:   p.config.Strict,
		Update:   p.config.Update,
		Watched:  func() bool { return p.server != nil && p.server.pages.Load() > 0 },
	})
	if err != nil {
		return err
	}
	p.kernel.Exact()
	if err := p.session.Clock.Hold(ctx); err != nil {
		return err
	}
	if p.config.serves() {
		p.server, err = listen(p.session, p.config)
	}
	return err
}

// live is the session's goroutine.
func (p *plugin) live(life context.Context) {
	defer close(p.ended)
	ctx := context.WithoutCancel(life)
	err := p.session.Run(ctx, life.Done(), func() error { return p.announce(ctx) })
	if life.Err() == nil && fault.Code(err) != plugins.CodeGameFailed {
		p.session.Abandon(ctx, err)
	}
}

// announce lets clients in, once the setup has run.
func (p *plugin) announce(ctx context.Context) error {
	if p.server == nil {
		return nil
	}
	return p.server.announce(ctx, p.kernel)
}

func (p *plugin) Present(_ context.Context, batch plugins.Batch) error {
	p.session.Present(batch)
	return nil
}

func (p *plugin) Stop(ctx context.Context) (plugins.Report, error) {
	if p.ended == nil {
		return plugins.Report{}, nil
	}
	<-p.ended
	if p.server != nil {
		p.server.close(p.kernel)
	}
	return p.session.End(ctx), nil
}
