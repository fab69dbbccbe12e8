// Package cli is what the programs of the two hosts share: how a run is played from a
// command line, how it is interrupted, and how its end is reported.
package cli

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
	"time"

	"github.com/ogkernel/ogkernel/internal/profile"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/kernel/internal/run"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Exit statuses.
const (
	exitFailed = 1 // the game failed, an expectation failed, a desync
	exitUsage  = 2 // bad usage, manifest, scene or start-up
)

// failed ends the program with a status, after a summary.
type failed struct {
	error
	status int
}

// Interruptible returns a context that the first signal ends, so that the run ends in good order. A later
// one ends the process, unless it follows at once: timeout(1) signals a process and then its group.
func Interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, stop) })
	return ctx
}

// Play plays a manifest on a host, and prints its summary.
func Play(ctx context.Context, m *manifest.Manifest, h host.Host, log *logs.Log) (err error) {
	if slices.Contains(m.Run.Pprof, logs.Kernel) {
		stop, profileErr := profile.Start(filepath.Join(m.Run.Out, logs.Kernel+".pprof"))
		if profileErr != nil {
			return profileErr
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	return Summarise(ctx, run.New(m, h, log, os.Stdout), m.Run.JSON)
}

// Summarise plays a run, and prints its summary.
func Summarise(ctx context.Context, r *run.Run, asJSON bool) error {
	summary, err := r.Play(ctx)
	if err != nil {
		return err
	}
	err = summary.Write(os.Stdout, asJSON)
	switch {
	case err == nil && !summary.Failed:
		return nil
	case summary.Tick == 0 && slices.ContainsFunc(fault.List(summary.Err), isBadScene):
		return failed{errors.Join(summary.Err, err), exitUsage} // as for the manifest's own scene
	}
	return failed{errors.Join(summary.Err, err), exitFailed}
}

func isBadScene(e *fault.Error) bool {
	return strings.HasPrefix(e.Code, "scene-") || strings.HasPrefix(e.Code, "toml-")
}

// Report says what went wrong, and returns the exit status.
func Report(err error, asJSON bool) int {
	if err == nil {
		return 0
	}
	status := exitUsage
	if f, ok := errors.AsType[failed](err); ok {
		status, err = f.status, f.error
		asJSON = false // the summary has them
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
