// Command ogkernel plays a game: it owns the tick loop and the world's memory, and
// runs everything else as plugins that a manifest names.
package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/processes"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

type commandLine struct {
	flags

	Play     playCommand    `cmd:"" default:"1" hidden:""`
	Plugins  pluginsCommand `cmd:"" help:"Start the plugins and show what was agreed with each."`
	Manifest configCommand  `cmd:"" name:"config" help:"Print the manifest as it resolves, as JSON."`
	Build    buildCommand   `cmd:"" help:"Build the game with the deterministic flags, and print where it is."`
	Link     linkCommand    `cmd:"" help:"Point a Go module at this engine's SDK, as every build does."`
	Version  versionCommand `cmd:"" help:"Print the engine's version."`
}

var synonyms = map[string]string{"help": "--help", "--version": "version"}

func main() {
	args := os.Args[1:]
	if synonym, ok := synonyms[strings.Join(args, " ")]; ok {
		args = []string{synonym}
	}
	bundle, err := findShipped()
	asJSON := slices.Contains(args, "--json")
	bundle.attended = bundle.attended && !asJSON && !slices.Contains(args, "--headless")
	if err == nil {
		err = execute(args, &bundle)
	}
	status := cli.Report(err, asJSON)
	bundle.explain(err)
	os.Exit(status)
}

func execute(args []string, bundle *shipped) error {
	if bundle.manifest != "" {
		args = append([]string{"--config", bundle.manifest}, args...)
	}
	if program, rest := external(args); program != "" {
		os.Exit(delegate(program, rest))
	}
	var line commandLine
	command, err := parse(&line, args)
	if err != nil {
		return err
	}
	if bundle.manifest != "" && line.Config != bundle.manifest {
		return fault.New("usage", "a published game has one manifest").Fix("leave out --config")
	}
	command.BindTo(cli.Interruptible(), (*context.Context)(nil))
	return command.Run(&line.flags, bundle)
}

func parse(line *commandLine, args []string) (*kong.Context, error) {
	description := kong.Description("Plays the game that a manifest describes.")
	command, err := kong.Must(line, kong.Name("ogkernel"), description, kong.Help(help)).Parse(args)
	if err != nil {
		return nil, fault.New("usage", "%w", err).Fix("see ogkernel --help")
	}
	return command, line.collect(command)
}

type playCommand struct{}

func (playCommand) Run(ctx context.Context, f *flags, bundle *shipped) error {
	m, err := f.load(build.Host)
	if err != nil {
		return err
	}
	log := logs.New(os.Stderr, m.Run.LogLevel)
	if m.Run.Web {
		os.Exit(delegate("ogtool", slices.Concat([]string{"web", m.Path}, f.pairs())))
	}
	if m.Run.Linked {
		return playLinked(ctx, m, f.pairs(), log)
	}
	if bundle.manifest != "" {
		return bundle.play(ctx, m, log)
	}
	return cli.Play(ctx, m, processes.New(m, log), log)
}

// playLinked builds the run into one program, and runs that in this one's place.
func playLinked(ctx context.Context, m *manifest.Manifest, overrides []string, log *logs.Log) error {
	if m.Run.Watch {
		refusal := fault.New("usage", "a linked program cannot change while it runs").
			Fix("leave out --watch or --linked")
		return m.Locate(refusal, "run", "watch")
	}
	target, err := processes.LinkedTarget(m)
	if err != nil {
		return err
	}
	program, err := processes.Build(ctx, target, "the linked program", log)
	if err != nil {
		return err
	}
	status, err := replaceProcess(program.Path, append([]string{m.Path}, overrides...))
	if err == nil {
		os.Exit(status)
	}
	return err
}
