package tether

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

func start(cmd *exec.Cmd, signal syscall.Signal) error {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = signal
	started := make(chan error)
	spawner() <- func() { started <- cmd.Start() }
	return <-started
}
