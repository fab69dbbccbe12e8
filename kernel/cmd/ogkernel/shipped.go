package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/internal/dialog"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/kernel/internal/cli"
	"github.com/ogkernel/ogkernel/kernel/internal/incident"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/processes"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// builtForBundle is set by the linker for Windows, where players often run a program from inside its archive.
var builtForBundle string

// shipped is a bundle whose executable this program is. The zero value is none.
type shipped struct {
	name     string
	manifest string
	attended bool   // a player waits for a window, and may have no terminal
	report   string // says where the evidence of a failure is
}

// findShipped looks for a manifest that has the executable's name: beside it, or where a macOS application has it.
func findShipped() (shipped, error) {
	dir, file := filepath.Split(launcher.Self())
	s := shipped{name: strings.TrimSuffix(file, filepath.Ext(file)), attended: true}
	for _, place := range []string{".", "../Resources"} {
		path := filepath.Join(dir, place, s.name+".toml")
		if _, err := os.Stat(path); err == nil {
			s.manifest = path
			return s, nil
		}
	}
	if builtForBundle == "" {
		return shipped{}, nil
	}
	return s, fault.New("bundle-incomplete", "%s.toml is not beside the program", s.name).
		Fix("unpack the whole archive, and run the game from its folder, under its own name")
}

// play plays a published game, and leaves a report if it fails.
func (s *shipped) play(ctx context.Context, m *manifest.Manifest, log *logs.Log) error {
	s.attended = s.attended && !m.Run.Headless && !m.Run.JSON
	h := &incident.Host{Host: processes.New(m, log), Manifest: m, Log: log}
	var err error
	if incident.IsMonitor() {
		err = incident.AwaitCrash()
	} else {
		err = playMonitored(ctx, h)
	}
	if err != nil {
		s.report = h.Report(err)
	}
	return err
}

func playMonitored(ctx context.Context, h *incident.Host) error {
	stopMonitor, err := incident.StartMonitor(launcher.Self())
	if err != nil {
		h.Log.Warnf("a crash of the engine would leave no report: %v", err)
		stopMonitor = func() {}
	}
	err = cli.Play(ctx, h.Manifest, h, h.Log)
	stopMonitor()
	return err
}

// explain tells the player why the game has stopped, after the error has been printed.
func (s *shipped) explain(err error) {
	if s.report != "" {
		fmt.Fprintln(os.Stderr, s.report)
	}
	if err == nil || !s.attended {
		return
	}
	cause, _, _ := strings.Cut(err.Error(), "\n") // a stack is for the log
	text := fmt.Sprintf("The game has stopped.\n\n%.600s\n\n%s", cause, s.report)
	signal.Reset() // nothing is left to finish
	dialog.Error(s.name, strings.TrimSpace(text))
}
