package running

import (
	"io/fs"
	"os"
)

// isOurs has nothing to check: the cache is in the user's profile, which Windows closes to others.
func isOurs(fs.FileInfo) bool { return true }

// isOurProcess reports whether a process lives, and this user may open it.
func isOurProcess(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}
