package devserver

import (
	"os/exec"
	"syscall"

	"github.com/ogkernel/ogkernel/internal/tether"
)

// startApart keeps Ctrl-C from the browser, whose page has yet to end its run, and has it die with this process.
func startApart(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return tether.Start(cmd, syscall.SIGKILL)
}

func killAll(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it may have gone already
