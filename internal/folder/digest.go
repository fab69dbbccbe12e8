package folder

import (
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/zeebo/xxh3"
)

// Digester is a file system that knows its [Digest] without reading every file.
type Digester interface{ Digest() uint64 }

// Digest hashes the names and contents of the assets. It leaves out hidden files, which systems and
// editors scatter, and what cannot be read, which the game cannot use either.
func Digest(fsys fs.FS) uint64 {
	if known, ok := fsys.(Digester); ok {
		return known.Digest()
	}
	sum := xxh3.New()
	_ = fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := err != nil || path != "." && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry != nil && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() {
			return nil
		}
		if file, err := fsys.Open(path); err == nil {
			defer file.Close()
			n, _ := io.Copy(sum, file)
			fmt.Fprintln(sum, path, n)
		}
		return nil
	})
	return sum.Sum64()
}
