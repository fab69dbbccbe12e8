package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
)

// A copy of the game that is stopped in the middle of a write holds the others up for this long, at most.
const (
	lockWait = 30 * time.Second
	lockPoll = time.Millisecond
)

// disk is a folder of the file system. Writers take turns by locking a file in it, which the system unlocks if
// its holder dies. Readers need no lock, since files are replaced whole.
type disk struct {
	dir, lock string

	mu    sync.Mutex
	swept map[string]bool // the files whose abandoned drafts are gone
}

func newDisk(dir, lock string) *disk { return &disk{dir: dir, lock: lock, swept: map[string]bool{}} }

func (d *disk) Locate(name string) string { return filepath.Join(d.dir, name) }

func (d *disk) Read(name string) ([]byte, error) { return os.ReadFile(d.Locate(name)) }

func (d *disk) List() (names []string, err error) {
	entries, err := os.ReadDir(d.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != d.lock {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func (d *disk) Update(plan func() ([]Change, error)) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := os.MkdirAll(d.dir, 0o777); err != nil {
		return err
	}
	lock := flock.New(d.Locate(d.lock), flock.SetPermissions(0o666))
	if err := acquire(lock); err != nil {
		return err
	}
	defer lock.Close()

	changes, err := plan()
	if err != nil {
		return err
	}
	for _, change := range changes {
		if err := d.apply(change); err != nil {
			return err
		}
	}
	return nil
}

func acquire(lock *flock.Flock) error {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	_, err := lock.TryLockContext(ctx, lockPoll)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("another copy of the game has held the lock %s for %s", lock.Path(), lockWait)
	case errors.Is(err, errors.ErrUnsupported):
		return nil // saving without a lock loses less than not saving
	}
	return err
}

func (d *disk) apply(change Change) error {
	path := d.Locate(change.Name)
	if !d.swept[change.Name] {
		atomicfile.RemoveDrafts(path)
		d.swept[change.Name] = true
	}
	if !change.Delete {
		return atomicfile.WriteFile(path, change.Data, 0o666)
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
