package incident

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime/debug"

	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Nothing in a Go program can recover from a fatal error, or from a panic on another goroutine. The runtime can only
// write its last words to a file. So a published game starts a second copy of itself, the monitor, which waits for
// them on a pipe, and then reports them as a run would its own failure.

// monitorVariable is set in the monitor's environment.
const monitorVariable = "OG_CRASH_MONITOR"

// maxCrash is how many bytes of the last words are kept.
const maxCrash = 1 << 20

// StartMonitor starts the monitor: a program, with this process's arguments. Do not defer stop, since a panic runs
// what is deferred before it is written.
func StartMonitor(program string) (stop func(), err error) {
	words, crashOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer words.Close()
	defer crashOutput.Close() // the runtime keeps a copy

	monitor := exec.Command(program, os.Args[1:]...)
	monitor.Env = append(os.Environ(), monitorVariable+"=1")
	monitor.Stdin = words
	monitor.Stdout = os.Stdout
	monitor.Stderr = os.Stderr
	if err := debug.SetCrashOutput(crashOutput, debug.CrashOptions{}); err != nil {
		return nil, err
	}
	forget := func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) } // only a file can be refused
	if err := monitor.Start(); err != nil {
		forget()
		return nil, err
	}
	return func() {
		forget()
		_ = monitor.Process.Kill() // it may have gone already
		_ = monitor.Wait()
	}, nil
}

// IsMonitor reports whether this process is one.
func IsMonitor() bool { return os.Getenv(monitorVariable) != "" }

// AwaitCrash waits until the monitored process has ended, and returns its last words if it had any.
func AwaitCrash() error {
	words, _ := io.ReadAll(io.LimitReader(os.Stdin, maxCrash)) // what did arrive is worth reporting
	_, _ = io.Copy(io.Discard, os.Stdin)
	if len(words) == 0 {
		return nil
	}
	return fault.New(host.CodeKernelFailed, "the engine failed: %s", bytes.TrimSpace(words))
}
