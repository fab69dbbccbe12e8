// Package tether starts processes that do not outlive this one.
package tether

import (
	"os/exec"
	"syscall"
)

// Start starts a command. On Linux it is sent the signal when this process ends, however that happens.
func Start(cmd *exec.Cmd, signal syscall.Signal) error { return start(cmd, signal) }
