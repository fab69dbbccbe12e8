package stage

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A backupFile holds one run's unsaved work. Its lock lasts as long as the process, so runs that share a project
// neither take up nor overwrite each other's work, and what a crash leaves goes to the next run.
type backupFile struct {
	path string
	lock *flock.Flock
}

// claimBackup takes a file that no other run has: one with work in it, if there is one.
func claimBackup(project string) backupFile {
	dir := filepath.Join(project, ".ogkernel", "editor")
	_ = os.MkdirAll(dir, 0o777) // if nothing can be written there, the first edit warns of it
	pathOf := func(n int) string { return filepath.Join(dir, fmt.Sprintf("unsaved-%d.json", n)) }
	entries, _ := os.ReadDir(dir)
	for n := 1; n <= len(entries); n++ {
		if _, err := os.Stat(pathOf(n)); err != nil {
			continue
		}
		if file, free := claim(pathOf(n)); free {
			return file
		}
	}
	for n := 1; ; n++ {
		if file, free := claim(pathOf(n)); free {
			return file
		}
	}
}

// claim locks a file. Where there are no locks, every file counts as free.
func claim(path string) (file backupFile, free bool) {
	file = backupFile{path, flock.New(path + ".lock")}
	locked, err := file.lock.TryLock()
	return file, locked || err != nil
}
