// Command ogkernel plays a game: it owns the tick loop and the world's memory, and
// runs everything else as plugins that a manifest names.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// Exit statuses.
const (
	exitFailed = 1 // the game failed, an expectation failed, a desync
	exitUsage  = 2 // bad usage, manifest, scene or start-up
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

// failed ends the program with a status, having said why if there is more to say.
type failed struct {
	error
	status int
}

func main() {
	args := os.Args[1:]
	if other, ok := map[string]string{"help": "--help", "--version": "version"}[strings.Join(args, " ")]; ok {
		args = []string{other}
	}
	args = withBundledManifest(args)
	if program, rest := external(args); program != "" {
		os.Exit(delegate(program, rest))
	}
	var line commandLine
	parser := kong.Must(&line, kong.Name("ogkernel"), kong.Description("Plays the game that a manifest describes."), kong.Help(help))
	command, err := parser.Parse(args)
	if err != nil {
		os.Exit(report(fault.New("usage", "%w", err).Fix("see ogkernel --help"), slices.Contains(args, "--json")))
	}
	if err := line.collect(command); err != nil {
		os.Exit(report(err, line.JSON))
	}
	// The first signal ends the run in good order; a later one ends the process.
	// One that follows at once is an echo: timeout(1) signals a process and then its group.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, stop) })
	command.BindTo(ctx, (*context.Context)(nil))
	os.Exit(report(command.Run(&line.flags), line.JSON))
}

// report says what went wrong, and returns the exit status.
func report(err error, asJSON bool) int {
	if err == nil {
		return 0
	}
	status := exitUsage
	if f, ok := errors.AsType[failed](err); ok {
		status, err, asJSON = f.status, f.error, false // the summary has them
	}
	faults := fault.List(err)
	for _, e := range faults {
		fmt.Fprintln(os.Stderr, "error:", e)
	}
	if asJSON {
		_ = json.NewEncoder(os.Stdout).Encode(map[string][]*fault.Error{"errors": faults})
	}
	return status
}

// withBundledManifest finds a shipped game's manifest, which lies beside the
// executable and has its name, wherever the player started it from.
func withBundledManifest(args []string) []string {
	self := build.Self()
	manifest := self[:len(self)-len(filepath.Ext(self))] + ".toml"
	if _, err := os.Stat(manifest); err != nil {
		return args
	}
	return append([]string{"--config", manifest}, args...)
}

type playCommand struct{}

func (playCommand) Run(ctx context.Context, f *flags) (err error) {
	m, err := f.load(build.Host)
	if err != nil {
		return err
	}
	if slices.Contains(m.Run.Pprof, logs.Kernel) {
		stop, profileErr := span.Profile(filepath.Join(m.Run.Out, logs.Kernel+".pprof"))
		if profileErr != nil {
			return profileErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	summary, err := run.New(m, logs.New(os.Stderr, m.Run.LogLevel), os.Stdout).Play(ctx)
	if err != nil {
		return err
	}
	if err := summary.Write(os.Stdout, m.Run.JSON); err != nil || summary.Failed {
		status := exitFailed
		if summary.Tick == 0 && slices.ContainsFunc(fault.List(summary.Err), isBadScene) {
			status = exitUsage // as for the manifest's own scene
		}
		return failed{errors.Join(summary.Err, err), status}
	}
	return nil
}

func isBadScene(e *fault.Error) bool {
	return strings.HasPrefix(e.Code, "scene-") || strings.HasPrefix(e.Code, "toml-")
}
