//go:build !linux

package launch

import (
	"os"
	"os/exec"
	"runtime"
)

// Tether lets the kernel end cleanly when it is cancelled, except on Windows,
// which has no signal for that.
func Tether(cmd *exec.Cmd) {
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
}
