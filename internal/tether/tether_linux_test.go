package tether

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// The main thread never ends, so no test's goroutine may have it.
func init() { runtime.LockOSThread() }

// startFromDoomedThread returns once the thread that started a command has gone.
func startFromDoomedThread(t *testing.T, cmd *exec.Cmd, start func() error) {
	thread := make(chan int)
	go func() {
		runtime.LockOSThread() // so that it ends with this goroutine
		if err := start(); err != nil {
			t.Error(err)
		}
		thread <- syscall.Gettid()
	}()
	task := fmt.Sprint("/proc/self/task/", <-thread)
	for _, err := os.Stat(task); err == nil; _, err = os.Stat(task) {
		time.Sleep(time.Millisecond)
	}
	_ = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
}

func TestAChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	plain := exec.Command("sleep", "600")
	plain.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	startFromDoomedThread(t, plain, plain.Start)
	tethered := exec.Command("sleep", "600")
	startFromDoomedThread(t, tethered, func() error { return Start(tethered, syscall.SIGKILL) })

	got := fmt.Sprint(plain.ProcessState, ", ", tethered.ProcessState)
	if got != "signal: killed, signal: terminated" || tethered.SysProcAttr.Pdeathsig != syscall.SIGKILL {
		t.Errorf("a plain child and a tethered one ended by %s", got)
	}
}
