// Package launch runs ogkernel as a child process, for tests and tools.
package launch

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// What a playtest is launched with, unless it says otherwise.
const (
	DefaultSize   = "1280x720"
	DefaultLocale = "en"
	DefaultClock  = 1767225600000 // 2026-01-01 00:00 UTC, in milliseconds
)

// Kernel returns the path of ogkernel: the one given, else the one in
// $OG_KERNEL, else the one on the PATH.
func Kernel(given string) (string, error) {
	path, err := exec.LookPath(cmp.Or(given, os.Getenv("OG_KERNEL"), "ogkernel"))
	if err != nil {
		return "", fault.New("kernel-missing", "cannot find ogkernel: %w", err).
			Fix("put it on the PATH, or its path in OG_KERNEL")
	}
	return filepath.Abs(path)
}

// Manifest returns the absolute path of the manifest given or, when that is
// empty, of the nearest game.toml in or above the working folder.
func Manifest(given string) (string, error) {
	path, err := filepath.Abs(cmp.Or(given, "game.toml"))
	if err != nil {
		return "", err
	}
	for {
		_, err := os.Stat(path)
		if err == nil {
			return path, nil
		}
		above := filepath.Join(filepath.Dir(filepath.Dir(path)), "game.toml")
		if given != "" || above == path {
			missing := cmp.Or(given, "game.toml in or above this folder")
			return "", fault.New("manifest-missing", "there is no %s", missing).
				Fix("run this in a game's folder, or name its manifest with --config")
		}
		path = above
	}
}

// Process is a running ogkernel.
type Process struct {
	stdout, stderr *tail
	interrupt      context.CancelFunc
	done           chan struct{}
	status         int // set before done closes
}

// Start runs the kernel. When ctx ends it is interrupted, then killed.
func Start(ctx context.Context, kernel string, args ...string) (*Process, error) {
	ctx, interrupt := context.WithCancel(ctx)
	p := &Process{interrupt: interrupt, done: make(chan struct{})}
	p.stdout, p.stderr = newTail(32<<20), newTail(16<<10)
	cmd := exec.CommandContext(ctx, kernel, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p.stdout, p.stderr, 10*time.Second
	if err := StartTethered(cmd); err != nil {
		interrupt()
		return nil, fault.New("kernel-missing", "cannot start %s: %w", kernel, err)
	}
	go func() {
		defer close(p.done)
		_ = cmd.Wait() // the exit status says what there is to say
		p.status = cmd.ProcessState.ExitCode()
		interrupt()
	}()
	return p, nil
}

// Run runs the kernel to its end and returns its standard output.
func Run(ctx context.Context, kernel string, args ...string) ([]byte, error) {
	p, err := Start(ctx, kernel, args...)
	if err != nil {
		return nil, err
	}
	if p.Wait() != 0 {
		return nil, p.Failure()
	}
	return p.stdout.bytes(), nil
}

// Announced waits for a line of standard output that starts with a prefix, such
// as "probe: ", and returns the rest of it.
func (p *Process) Announced(ctx context.Context, prefix string) (string, error) {
	for ended := false; ; {
		for line := range strings.Lines(string(p.stdout.bytes())) {
			if rest, ok := strings.CutPrefix(line, prefix); ok && strings.HasSuffix(rest, "\n") {
				return strings.TrimSpace(rest), nil
			}
		}
		if ended {
			return "", p.Failure()
		}
		select {
		case <-p.stdout.grew:
		case <-p.done:
			ended = true
		case <-ctx.Done():
			return "", context.Cause(ctx)
		}
	}
}

// Output returns what the process has printed: its standard error, and then its standard output.
func (p *Process) Output() string {
	return strings.TrimSpace(string(p.stderr.bytes()) + string(p.stdout.bytes()))
}

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait returns the exit status, which is -1 after a kill.
func (p *Process) Wait() int {
	<-p.done
	return p.status
}

// Stop ends the process and waits for it.
func (p *Process) Stop() {
	p.interrupt()
	<-p.done
}

// Log returns the end of what the process has logged.
func (p *Process) Log() string { return strings.TrimSpace(string(p.stderr.bytes())) }

// Failure waits for the process, and returns its exit status and log as an error.
func (p *Process) Failure() error {
	return fault.New("kernel-failed", "ogkernel ended with status %d:\n%s", p.Wait(), p.Log())
}
