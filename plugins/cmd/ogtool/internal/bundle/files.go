package bundle

import (
	"archive/tar"
	"archive/zip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// checksums is in the format of sha256sum.
const checksums = "SHA256SUMS"

// copy copies a file, or a folder without its hidden files, into the bundle.
func (j *Job) copy(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return fault.New("bundle-file", "%w", err)
	}
	if !info.IsDir() {
		data, err := os.ReadFile(from)
		if err != nil {
			return fault.New("bundle-file", "%w", err)
		}
		return j.write(to, data, 0o644|info.Mode()&0o111)
	}
	return j.copyFolder(from, to)
}

// copyFolder leaves out the bundles themselves, should they be made in it. As at run time, no link leads out of it.
func (j *Job) copyFolder(from, to string) error {
	if err := os.MkdirAll(filepath.Join(j.root, to), 0o755); err != nil {
		return err
	}
	for file, err := range folder.Files(folder.Open(from), ".") {
		source := filepath.Join(from, file.Path)
		if isIn(source, j.Out) && isIn(j.Out, from) {
			continue
		}
		if err != nil {
			return fault.New("bundle-file", "%w", err).At(source, 0).Fix("if it is a link, replace it with the file")
		}
		if err := j.copy(source, filepath.Join(to, file.Path)); err != nil {
			return err
		}
	}
	return nil
}

func isIn(path, dir string) bool { return strings.HasPrefix(path, dir+string(filepath.Separator)) }

func (j *Job) write(name string, data []byte, mode fs.FileMode) error {
	path := filepath.Join(j.root, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, mode)
}

func (j *Job) addChecksums() error {
	var sums []byte
	err := fs.WalkDir(os.DirFS(j.top), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(j.top, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		return err
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.top, checksums), sums, 0o644)
}

// archive packs the bundle's folder: in a zip for Windows, else in a tar.gz, which keeps modes. For the web it
// zips what is in the folder, since itch.io wants index.html at the root.
func (j *Job) archive(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	parent := os.DirFS(filepath.Dir(j.top))
	if j.web() {
		parent = os.DirFS(j.top)
	}
	if j.windows() || j.web() {
		w := zip.NewWriter(file)
		err = errors.Join(w.AddFS(parent), w.Close())
	} else {
		zipped, _ := gzip.NewWriterLevel(file, 8) // which is valid; 9 takes far longer for little
		w := tar.NewWriter(zipped)
		err = errors.Join(w.AddFS(parent), w.Close(), zipped.Close())
	}
	return errors.Join(err, file.Close())
}
