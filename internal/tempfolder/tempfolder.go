//go:build unix

// Package tempfolder makes a temporary folder that goes when this process does, even if that is killed.
package tempfolder

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// sweep waits until its input closes, which the system does for a process that has ended in any way.
const sweep = `trap '' INT TERM HUP; read -r _; rm -rf -- "$0"`

// lifeline is that input. A file that nothing held would be closed by the collector.
var lifeline *os.File

// Path returns the folder, making it the first time.
var Path = sync.OnceValues(func() (string, error) {
	dir, err := os.MkdirTemp("", "ogkernel-")
	if err != nil {
		return "", err
	}
	sweeper := exec.Command("/bin/sh", "-c", sweep, dir)
	sweeper.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // out of reach of what kills this one's group
	input, output, err := os.Pipe()
	if err == nil {
		lifeline = output
		sweeper.Stdin = input
		err = errors.Join(sweeper.Start(), input.Close())
	}
	if err != nil {
		return "", errors.Join(err, lifeline.Close(), os.Remove(dir))
	}
	return dir, nil
})
