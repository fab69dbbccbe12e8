package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/processes"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type versionCommand struct{}

func (versionCommand) Run(f *flags) error {
	if f.JSON {
		return printJSON(map[string]any{
			"version": contract.Version, "protocol": wire.Protocol, "runtime": runtime.Version(),
			"platform": build.Host,
		})
	}
	fmt.Printf("ogkernel %s (plugin protocol %d, %s, %s)\n",
		contract.Version, wire.Protocol, runtime.Version(), build.Host)
	return nil
}

type configCommand struct {
	Platform string `placeholder:"OS-ARCH" help:"Resolve it for another platform."`
}

func (c configCommand) Run(f *flags) error {
	m, err := f.load(cmp.Or(c.Platform, build.Host))
	if err != nil {
		return err
	}
	return printJSON(m)
}

type buildCommand struct {
	Platform string `placeholder:"OS-ARCH" help:"Build for another platform."`
	Slot     string `arg:"" optional:"" help:"The slot to build (default game)."`
	Tool     string `hidden:"" placeholder:"IMPORT" help:"Link the game with a package that borrows it."`

	Guest []string `hidden:"" placeholder:"IMPORT" help:"Link in a package, and stay a plugin."`
	Tag   string   `hidden:"" help:"Add a build tag."`
}

func (c buildCommand) Run(ctx context.Context, f *flags) error {
	m, err := f.load(cmp.Or(c.Platform, build.Host))
	if err != nil {
		return err
	}
	name := cmp.Or(c.Slot, manifest.GameSlot)
	target, err := targetOf(m, name)
	if err != nil {
		return err
	}
	if c.Tool != "" {
		target.Links = &build.Links{Tool: c.Tool}
	}
	if c.Guest != nil {
		target.Links = &build.Links{Guests: c.Guest}
	}
	target.Tag = c.Tag
	program, err := processes.Build(ctx, target, name, logs.New(os.Stderr, m.Run.LogLevel))
	if err != nil {
		return err
	}
	if f.JSON {
		return printJSON(map[string]any{"path": program.Path, "sources": program.Files})
	}
	fmt.Println(program.Path)
	return nil
}

func targetOf(m *manifest.Manifest, name string) (build.Target, error) {
	if m.Run.Linked {
		return processes.LinkedTarget(m)
	}
	slot := m.Plugins[name]
	if slot == nil || slot.Build == "" {
		missing := fault.New("build-missing", "slot %s has nothing to build", name).Fix(`give it build = "FOLDER"`)
		return build.Target{}, m.Locate(missing, "plugins", name)
	}
	return processes.Target(m, slot), nil
}

type linkCommand struct {
	Dir string `arg:"" optional:"" default:"." type:"existingdir" help:"A folder of the module."`
}

func (c linkCommand) Run(ctx context.Context, f *flags) error {
	env, err := build.LinkSDK(ctx, c.Dir)
	if err != nil || !f.JSON {
		return err
	}
	return printJSON(map[string]any{"sdk": build.SDK(), "env": env})
}

type pluginsCommand struct{}

// agreement is what `ogkernel plugins` shows of a slot.
type agreement struct {
	Slot         string               `json:"slot"`
	Name         string               `json:"name"`
	Version      string               `json:"version"`
	Command      string               `json:"command"`
	Protocol     int                  `json:"protocol"`
	Roles        []string             `json:"roles"`
	SharedMemory bool                 `json:"sharedMemory"`
	Components   []string             `json:"components"`
	Effects      []string             `json:"effects"`
	Config       []contract.ConfigKey `json:"config"`
	Methods      []contract.Method    `json:"methods"`
}

func agreementOf(a contract.Agreement) agreement {
	return agreement{
		Slot: a.Slot, Name: a.Name, Version: a.Version, Command: a.Command, Protocol: a.Protocol,
		Roles: wire.Each(a.Roles, contract.Role.String), SharedMemory: a.SharedMemory,
		Components: a.Components, Effects: a.Effects, Config: a.Config, Methods: a.Methods,
	}
}

func (pluginsCommand) Run(ctx context.Context, f *flags) error {
	m, err := f.load(build.Host)
	if err != nil {
		return err
	}
	for _, s := range m.Plugins { // also those that would wait for a flag
		if !s.Enabled && !m.Chosen("plugins", s.Name, "enabled") {
			s.Enabled, s.Required = true, false
		}
	}
	log := logs.New(os.Stderr, m.Run.LogLevel)
	r := run.New(m, processes.New(m, log), log, os.Stdout)
	list, err := r.Negotiate(ctx)
	if err != nil {
		return err
	}
	r.Close()
	var agreed []agreement
	for _, p := range list {
		if p.PID != 0 {
			agreed = append(agreed, agreementOf(p))
		}
	}
	if f.JSON {
		return printJSON(map[string][]agreement{"plugins": agreed})
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SLOT\tPLUGIN\tPROTOCOL\tROLES\tSEES\tCONFIG")
	for _, a := range agreed {
		var keys []string
		for _, key := range a.Config {
			keys = append(keys, key.Name)
		}
		fmt.Fprintf(table, "%s\t%s %s\t%d\t%s\t%s\t%s\n",
			a.Slot, a.Name, a.Version, a.Protocol, brief(a.Roles), brief(a.Components), brief(keys))
	}
	return table.Flush()
}

func brief(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ","), len(names)-most+1)
	}
	return cmp.Or(strings.Join(names, ","), "-")
}

func printJSON(v any) error { return json.NewEncoder(os.Stdout).Encode(v) }
