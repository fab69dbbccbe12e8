// Package plugintest tests plugins and games through real processes: it runs the
// engine from a Go test, and holds a plugin to the contract.
package plugintest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Deadline bounds every wait for the engine. It is generous, since a first build compiles every library: only a
// hang should meet it.
const Deadline = 8 * time.Minute

// Root returns the folder of the engine's module, as this package was compiled from it.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Program returns the path of one of the engine's programs, such as "ogkernel". They
// are in the folder that OG_BIN names; without it, in the engine's bin,
// which the engine's own tests build first.
func Program(t testing.TB, name string) string {
	t.Helper()
	dir, err := engine()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

var engine = sync.OnceValues(func() (string, error) {
	if dir := os.Getenv("OG_BIN"); dir != "" {
		return dir, nil
	}
	dir := filepath.Join(Root(), "bin")
	if _, err := os.Stat(filepath.Join(dir, "ogkernel")); err == nil && !inEngine() {
		return dir, nil // an engine that someone installed
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(dir, ".lock")).Lock() // packages are tested side by side
	if err != nil {
		return "", err
	}
	defer unlock()
	if out, err := exec.Command("make", "-s", "-C", Root(), "programs").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the engine: %w\n%s", err, out)
	}
	return dir, nil
})

// inEngine reports whether the running test is one of the engine's own, whose sources may have changed.
func inEngine() bool {
	dir, _ := os.Getwd()
	relative, err := filepath.Rel(Root(), dir)
	return err == nil && filepath.IsLocal(relative)
}

// Example returns the manifest of one of the engine's examples.
func Example(name string) string { return filepath.Join(Root(), "examples", name, "game.toml") }

// Corpus returns a path in the folder of outside sample files that OG_CORPUS names,
// and skips the test without one.
func Corpus(t testing.TB, path ...string) string {
	t.Helper()
	if os.Getenv("OG_CORPUS") == "" {
		t.Skip("OG_CORPUS does not name the folder of sample files")
	}
	return filepath.Join(append([]string{os.Getenv("OG_CORPUS")}, path...)...)
}

// Command returns an ogkernel command that runs in a fresh folder, with patient
// deadlines. Change what you like before giving it to [Start].
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Program(t, "ogkernel"), args...)
	cmd.Dir, cmd.Env = t.TempDir(), append([]string{"OG_PATIENCE=10"}, os.Environ()...)
	return cmd
}

// Run runs ogkernel to its end, whatever its status.
func Run(t testing.TB, args ...string) *Result {
	t.Helper()
	return Start(t, Command(t, args...)).Wait()
}

// Play runs a manifest headless with --json, and fails the test unless the status is 0.
func Play(t testing.TB, manifest string, args ...string) *Result {
	t.Helper()
	r := Run(t, append([]string{"--config", manifest, "--headless", "--json"}, args...)...)
	if r.Status != 0 {
		t.Fatalf("ogkernel %q: %v", args, r)
	}
	return r
}

// Result is how a command ended.
type Result struct {
	Status         int
	Stdout, Stderr string
	Dir            string // where it ran; outputs are in its folder "out" by default
	Summary               // from the last line of Stdout, if that is JSON
}

// Summary is the kernel's part of a run's summary.
type Summary struct {
	Tick          uint64
	Hash, NetHash string
	Entities      int
	AdvanceMs     float64
	Tier          string
	Quit          bool
	Outputs       []string
	Warnings      []string
	Plugins       []struct {
		Slot, Name, Version string
		PID, Restarts       int
	}
}

// Decode decodes the last line of the output, for what plugins add to the summary.
func (r *Result) Decode(v any) error {
	out := strings.TrimSpace(r.Stdout)
	return json.Unmarshal([]byte(out[strings.LastIndexByte(out, '\n')+1:]), v)
}

// String gives the status and all output, for a test's failure.
func (r *Result) String() string {
	return fmt.Sprintf("status %d\nstdout:\n%s\nstderr:\n%s", r.Status, r.Stdout, r.Stderr)
}

// Process is a running command, which is killed when the test ends.
type Process struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr output
	read           int // of stdout, by Line
	done           chan struct{}
}

type output struct {
	sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.Lock()
	defer o.Unlock()
	return o.text.String()
}

// Start starts a command and collects its output.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, t: t, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait()
		close(p.done)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-p.done
	})
	return p
}

// Line waits for the next line of standard output with a prefix, and returns the rest of it.
func (p *Process) Line(prefix string) (rest string) {
	p.t.Helper()
	p.Until("a line starting "+prefix, func() (found bool) {
		lines := bufio.NewReader(strings.NewReader(p.stdout.String()[p.read:]))
		for line, err := lines.ReadString('\n'); err == nil && !found; line, err = lines.ReadString('\n') {
			p.read += len(line)
			rest, found = strings.CutPrefix(strings.TrimSpace(line), prefix)
		}
		return found
	})
	return rest
}

// Log returns the standard error so far.
func (p *Process) Log() string { return p.stderr.String() }

// Until waits for a condition, and fails the test if the process ends first.
func (p *Process) Until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.After(Deadline); !holds(); {
		select {
		case <-p.done:
			if !holds() {
				p.t.Fatalf("it ended without %s: %v", what, p.result())
			}
			return
		case <-deadline:
			p.t.Fatalf("no %s in %v:\n%s\n%s", what, Deadline, &p.stdout, &p.stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Interrupt presses Ctrl-C, and waits for the end.
func (p *Process) Interrupt() *Result {
	p.t.Helper()
	_ = p.Process.Signal(os.Interrupt)
	return p.Wait()
}

// Wait waits until the process has ended and its output has closed.
func (p *Process) Wait() *Result {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(Deadline):
		p.t.Fatalf("%v did not end in %v:\n%s\n%s", p.Args, Deadline, &p.stdout, &p.stderr)
	}
	return p.result()
}

func (p *Process) result() *Result {
	r := &Result{Status: p.ProcessState.ExitCode(), Stdout: p.stdout.String(), Stderr: p.stderr.String(), Dir: p.Dir}
	_ = r.Decode(&r.Summary)
	return r
}
