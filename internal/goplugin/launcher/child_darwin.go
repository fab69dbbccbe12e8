package launcher

import (
	"os/exec"
	"syscall"
)

// startBound starts a process. macOS cannot tie it to this one, so it is the
// contract that does: a plugin exits when its link closes.
func startBound(cmd *exec.Cmd) error { return cmd.Start() }

func (c *child) quit() { _ = c.cmd.Process.Signal(syscall.SIGQUIT) }
