package soundfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
)

// maxRead is the most bytes that are held at once: a short sound, a piece of a long one, or its tags.
const maxRead = 256 << 20

// Reader reads parts of a file, so that a long sound need never be in memory whole.
type Reader struct {
	file io.ReaderAt
	size int64
	err  error // the first failure, after which it reads nothing

	window   []byte // what peek last fetched
	windowAt int64
}

// NewReader reads a file that is in memory.
func NewReader(file []byte) *Reader {
	return &Reader{file: bytes.NewReader(file), size: int64(len(file)), window: file}
}

// Open opens an asset.
func Open(fsys fs.FS, path string) (*Reader, error) {
	if file, err := fsys.Open(asset.Clean(path)); err == nil {
		stat, err := file.Stat()
		if seekable, ok := file.(io.ReaderAt); ok && err == nil && stat.Mode().IsRegular() {
			return &Reader{file: seekable, size: stat.Size()}, nil
		}
		_ = file.Close() // it was only read
	}
	// This says what is wrong with the path, or reads a file that cannot seek.
	file, err := asset.Read(fsys, path)
	return NewReader(file), err
}

// Close closes the file.
func (r *Reader) Close() {
	if file, ok := r.file.(io.Closer); ok {
		_ = file.Close() // it was only read
	}
}

// peek returns n bytes, or fewer at the end of the file. They are good until the next peek.
func (r *Reader) peek(at int64, n int) []byte {
	const windowSize = 64 << 10
	if at >= r.size {
		return nil
	}
	end := min(at+int64(n), r.size)
	if at < r.windowAt || end > r.windowAt+int64(len(r.window)) {
		r.window = r.append(r.window[:0], at, at+int64(max(n, windowSize)))
		r.windowAt = at
	}
	if r.err != nil {
		return nil
	}
	return r.window[at-r.windowAt : end-r.windowAt]
}

// append appends the bytes between two offsets, as far as the file goes.
func (r *Reader) append(to []byte, from, end int64) []byte {
	n := min(end, r.size) - from
	if n > maxRead && r.err == nil {
		r.err = fmt.Errorf("a part of it has over %d MiB", maxRead>>20)
	}
	if n <= 0 || r.err != nil {
		return to
	}
	had := len(to)
	to = slices.Grow(to, int(n))[:had+int(n)]
	if got, err := r.file.ReadAt(to[had:], from); got < int(n) {
		r.err = err
		return to[:had]
	}
	return to
}
