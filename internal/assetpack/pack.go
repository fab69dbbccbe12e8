// Package assetpack lays a game's assets out for download, and reads them back as a file system.
//
// The files follow one another in one stream of bytes, which is cut into blobs. Small files share a blob with their
// neighbours, so that a scene takes few requests. A large file is several, so that its header can be read without
// the rest. No file's name reaches a URL.
package assetpack

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/folder"
)

// Limits of a blob. Both double until there are few enough blobs.
const (
	sharedBlob = 32 << 10 // of small files, each of which has at most a quarter of this
	largeBlob  = 1 << 20  // of one file
)

// Index lists the files, in the order of the stream.
type Index struct {
	Files  []File `json:"files"`
	Digest uint64 `json:"digest,string"` // [folder.Digest] of the assets
}

// File is one asset.
type File struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// List indexes the [folder.Files] of the assets.
func List(assets fs.FS) (Index, error) {
	index := Index{Files: []File{}, Digest: folder.Digest(assets)}
	for file, err := range folder.Files(assets, ".") {
		if err != nil {
			return index, err
		}
		index.Files = append(index.Files, File{file.Path, file.Size()})
	}
	index.smallFirst()
	return index, nil
}

// Cut returns the sizes of the blobs, of which there are no more than a limit.
func (x *Index) Cut(limit int) []int64 {
	for scale := int64(1); ; scale *= 2 {
		if sizes := x.cut(sharedBlob*scale, largeBlob*scale); len(sizes) <= limit {
			return sizes
		}
	}
}

func (x *Index) cut(shared, large int64) (sizes []int64) {
	sharing := false // the last blob is of small files
	for _, f := range x.Files {
		small := f.Size <= shared/4
		if last := len(sizes) - 1; small && sharing && sizes[last]+f.Size <= shared {
			sizes[last] += f.Size
			continue
		}
		for left := f.Size; left > 0; left -= large {
			sizes = append(sizes, min(left, large))
			sharing = small
		}
	}
	return sizes
}

// smallFirst puts the small files before the others, so that large ones do not part them into many blobs.
func (x *Index) smallFirst() {
	var small, others []File
	for _, f := range x.Files {
		if f.Size <= sharedBlob/4 {
			small = append(small, f)
		} else {
			others = append(others, f)
		}
	}
	x.Files = append(append(x.Files[:0], small...), others...)
}
