package folder

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/zeebo/xxh3"
)

// Digester is a file system that knows its [Digest] without reading every file.
type Digester interface{ Digest() uint64 }

// Digest hashes the names and contents of the [Files]. It leaves out what cannot be read, which the game cannot use
// either.
func Digest(fsys fs.FS) uint64 {
	if known, ok := fsys.(Digester); ok {
		return known.Digest()
	}
	sum := xxh3.New()
	for file, err := range Files(fsys, ".") {
		if err == nil {
			addFile(sum, fsys, file.Path)
		}
	}
	return sum.Sum64()
}

func addFile(sum io.Writer, fsys fs.FS, path string) {
	file, err := fsys.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	size, _ := io.Copy(sum, file)
	fmt.Fprintln(sum, path, size)
}
