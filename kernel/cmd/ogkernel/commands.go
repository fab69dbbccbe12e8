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

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

type versionCommand struct{}

func (versionCommand) Run(f *flags) error {
	if f.JSON {
		return printJSON(map[string]any{"version": plugins.Version, "protocol": wire.Protocol, "runtime": runtime.Version(), "platform": build.Host})
	}
	fmt.Printf("ogkernel %s (plugin protocol %d, %s, %s)\n", plugins.Version, wire.Protocol, runtime.Version(), build.Host)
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
}

func (c buildCommand) Run(ctx context.Context, f *flags) error {
	m, err := f.load(cmp.Or(c.Platform, build.Host))
	if err != nil {
		return err
	}
	name := cmp.Or(c.Slot, manifest.GameSlot)
	spec := m.Plugins[name]
	if spec == nil || spec.Build == "" {
		return m.Locate(fault.New("build-missing", "slot %s has nothing to build", name).Fix(`give it build = "FOLDER"`), "plugins", name)
	}
	program, err := supervisor.New(m, spec, logs.New(os.Stderr, m.Run.LogLevel), span.Recorder{}).Rebuild(ctx)
	if err != nil {
		return err
	}
	if f.JSON {
		return printJSON(map[string]string{"path": program.Path})
	}
	fmt.Println(program.Path)
	return nil
}

type linkCommand struct {
	Dir string `arg:"" optional:"" default:"." type:"existingdir" help:"A folder of the module."`
}

func (c linkCommand) Run(f *flags) error {
	if err := build.LinkSDK(c.Dir); err != nil || !f.JSON {
		return err
	}
	return printJSON(map[string]string{"sdk": build.SDK()})
}

type pluginsCommand struct{}

// agreement is what `ogkernel plugins` shows of a slot.
type agreement struct {
	Slot         string            `json:"slot"`
	Name         string            `json:"name"`
	Version      string            `json:"version"`
	Command      string            `json:"command"`
	Protocol     uint32            `json:"protocol"`
	Roles        []string          `json:"roles"`
	SharedMemory bool              `json:"sharedMemory"`
	Components   []string          `json:"components"`
	Effects      []string          `json:"effects"`
	Config       []*wire.ConfigKey `json:"config"`
	Methods      []*wire.Method    `json:"methods"`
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
	r := run.New(m, logs.New(os.Stderr, m.Run.LogLevel), os.Stdout)
	list, err := r.Negotiate(ctx)
	if err != nil {
		return err
	}
	r.Close()
	var agreed []agreement
	for _, p := range list {
		d := p.Description
		a := agreement{p.Slot, d.Name, d.Version, p.Command, p.Protocol, nil, d.SharedMemory, d.Components, d.Effects, d.Config, d.Methods}
		for _, role := range d.Roles {
			a.Roles = append(a.Roles, strings.ToLower(strings.TrimPrefix(role.String(), "ROLE_")))
		}
		if p.Pid != 0 {
			agreed = append(agreed, a)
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
		fmt.Fprintf(table, "%s\t%s %s\t%d\t%s\t%s\t%s\n", a.Slot, a.Name, a.Version, a.Protocol, brief(a.Roles), brief(a.Components), brief(keys))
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
