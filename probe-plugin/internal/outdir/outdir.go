// Package outdir writes a run's files, whole or not at all, and only inside the
// folder given by --out.
package outdir

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Dir is the output folder. It is made by the first write.
type Dir string

// Write stores data under a name relative to the folder, or an absolute one
// inside it, and returns the file's path. Neither ".." nor a link leads out.
func (d Dir) Write(name string, data []byte) (string, error) {
	name, err := d.local(name)
	if err != nil {
		return "", err
	}
	if err := d.write(name, data); err != nil {
		return "", fault.New("output-failed", "cannot write %s: %w", name, err).
			Fix("name a plain file inside --out, %s", d)
	}
	return filepath.Join(string(d), name), nil
}

func (d Dir) local(name string) (string, error) {
	inside := filepath.FromSlash(name)
	if base, err := filepath.Abs(string(d)); err == nil && filepath.IsAbs(inside) {
		inside, _ = filepath.Rel(base, inside) // "" on failure, which is not local
	}
	if !filepath.IsLocal(inside) {
		return "", fault.New("output-outside", "%s is outside the output folder %s", name, d).
			Fix("give a path inside it, or another --out")
	}
	return inside, nil
}

// write renames by hand because the rename, too, must go through the os.Root.
func (d Dir) write(name string, data []byte) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(name), "."+rand.Text())
	err = root.WriteFile(draft, data, 0o666)
	if err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		return errors.Join(err, root.RemoveAll(draft))
	}
	return nil
}
