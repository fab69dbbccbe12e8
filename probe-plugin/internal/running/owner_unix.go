//go:build !windows

package running

import (
	"io/fs"
	"os"
	"syscall"
)

func isOurs(file fs.FileInfo) bool { return int(file.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }

// isOurProcess reports whether a process lives, and takes this user's signals.
func isOurProcess(pid int) bool { return syscall.Kill(pid, 0) == nil }
