package launch

import (
	"os"
	"os/exec"
	"syscall"
)

// Tether lets the kernel end cleanly when it is cancelled, and keeps it from
// outliving a test that dies.
func Tether(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
