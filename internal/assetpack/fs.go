package assetpack

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// FS is the assets that an index lists. Only reading a file's bytes touches the stream.
type FS struct {
	stream io.ReaderAt
	nodes  map[string]*node
	digest uint64
}

// Open returns the file system of an index, over its stream.
func Open(index Index, stream io.ReaderAt) *FS {
	f := &FS{stream: stream, nodes: map[string]*node{".": {name: ".", isDir: true}}, digest: index.Digest}
	var offset int64
	for _, file := range index.Files {
		f.add(file.Path, &node{offset: offset, size: file.Size})
		offset += file.Size
	}
	for _, n := range f.nodes {
		slices.SortFunc(n.entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return f
}

func (f *FS) add(name string, n *node) {
	n.name = path.Base(name)
	f.nodes[name] = n
	parent := path.Dir(name)
	if f.nodes[parent] == nil {
		f.add(parent, &node{isDir: true})
	}
	f.nodes[parent].entries = append(f.nodes[parent].entries, fs.FileInfoToDirEntry(n))
}

// Digest implements [folder.Digester].
func (f *FS) Digest() uint64 { return f.digest }

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) {
	n := f.nodes[name]
	if n == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &openFile{SectionReader: io.NewSectionReader(f.stream, n.offset, n.size), node: n, unread: n.entries}, nil
}

// node is a file or a folder, and its own [fs.FileInfo].
type node struct {
	name         string
	isDir        bool
	offset, size int64
	entries      []fs.DirEntry
}

func (n *node) Name() string     { return n.name }
func (n *node) Size() int64      { return n.size }
func (n *node) IsDir() bool      { return n.isDir }
func (*node) ModTime() time.Time { return time.Time{} }
func (*node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	if n.isDir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openFile struct {
	*io.SectionReader
	node   *node
	unread []fs.DirEntry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.node, nil }
func (*openFile) Close() error                 { return nil }

func (f *openFile) Read(into []byte) (int, error) {
	if f.node.isDir {
		return 0, &fs.PathError{Op: "read", Path: f.node.name, Err: fs.ErrInvalid}
	}
	return f.SectionReader.Read(into)
}

func (f *openFile) ReadDir(most int) ([]fs.DirEntry, error) {
	count := len(f.unread)
	if most > 0 {
		if count == 0 {
			return nil, io.EOF
		}
		count = min(count, most)
	}
	entries := slices.Clone(f.unread[:count])
	f.unread = f.unread[count:]
	return entries, nil
}
