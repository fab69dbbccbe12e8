package launcher

import (
	"os/exec"
	"runtime"
	"sync"
	"syscall"
)

// spawner runs functions on a thread that never ends, since the signal for a
// parent's death comes when the thread that started the child does.
var spawner = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	go func() {
		runtime.LockOSThread()
		for f := range work {
			f()
		}
	}()
	return work
})

// startBound starts a process that the system kills with this one, even if stopped.
func startBound(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	spawner() <- func() { started <- cmd.Start() }
	return <-started
}

func (c *child) quit() { _ = c.cmd.Process.Signal(syscall.SIGQUIT) }
