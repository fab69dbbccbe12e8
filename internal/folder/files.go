package folder

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"
)

// File is one of the assets.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// Files yields the assets in the order of their names, and an error for each file or folder that cannot be read.
// It follows links, as a game does. It leaves out hidden files, which systems and editors scatter.
func Files(fsys fs.FS) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) { walk(fsys, ".", nil, yield) }
}

// walk passes over a link back to one of the folders above, which would never end. It reports whether to go on.
func walk(fsys fs.FS, name string, above []fs.FileInfo, yield func(File, error) bool) bool {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return yield(File{}, err)
	}
	if !info.IsDir() {
		return yield(File{name, info.Size()}, nil)
	}
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(other, info) }) {
		return true
	}
	entries, err := fs.ReadDir(fsys, name)
	if err != nil {
		return yield(File{}, err)
	}
	for _, entry := range entries {
		hidden := strings.HasPrefix(entry.Name(), ".")
		if !hidden && !walk(fsys, path.Join(name, entry.Name()), append(above, info), yield) {
			return false
		}
	}
	return true
}
