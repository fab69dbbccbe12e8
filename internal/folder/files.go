package folder

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"
)

// File is one of the assets.
type File struct {
	Path string
	fs.FileInfo
}

// Files yields the assets in and under a folder, in the order of their names. It follows links, as a game does, and
// leaves out hidden files, which systems and editors scatter. What cannot be read has only its path, and an error.
// A folder that is not there is empty.
func Files(fsys fs.FS, dir string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		info, err := fs.Stat(fsys, dir)
		if err == nil {
			walker{fsys, yield}.visit(File{dir, info}, nil)
		} else if !errors.Is(err, fs.ErrNotExist) {
			yield(File{Path: dir}, err)
		}
	}
}

type walker struct {
	fsys  fs.FS
	yield func(File, error) bool
}

// visit passes over a link back to one of the folders above, which would never end. It reports whether to go on.
func (w walker) visit(file File, above []fs.FileInfo) bool {
	if !file.IsDir() {
		return w.yield(file, nil)
	}
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(other, file.FileInfo) }) {
		return true
	}
	entries, err := fs.ReadDir(w.fsys, file.Path)
	if err != nil {
		return w.yield(File{Path: file.Path}, err)
	}
	for _, entry := range entries {
		hidden := strings.HasPrefix(entry.Name(), ".")
		if !hidden && !w.enter(path.Join(file.Path, entry.Name()), entry, append(above, file.FileInfo)) {
			return false
		}
	}
	return true
}

// enter visits an entry of a folder, or what it links to.
func (w walker) enter(name string, entry fs.DirEntry, above []fs.FileInfo) bool {
	info, err := entry.Info()
	if entry.Type()&fs.ModeSymlink != 0 {
		info, err = fs.Stat(w.fsys, name)
	}
	if err != nil {
		return w.yield(File{Path: name}, err)
	}
	return w.visit(File{name, info}, above)
}
