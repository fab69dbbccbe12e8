package devserver

import (
	"os/exec"
	"syscall"
)

// tether keeps Ctrl-C from the browser, whose page has yet to end its run, and has it die with this process.
func tether(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func killAll(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it may have gone already
