package launcher

import (
	"os/exec"
	"syscall"

	"github.com/ogkernel/ogkernel/internal/tether"
)

// startBound starts a process that the system kills with this one, even if stopped.
func startBound(cmd *exec.Cmd) error { return tether.Start(cmd, syscall.SIGKILL) }

func (c *child) quit() { _ = c.cmd.Process.Signal(syscall.SIGQUIT) }
