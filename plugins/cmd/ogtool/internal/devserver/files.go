package devserver

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
)

// firstDescriptor comes after those of the standard streams.
const firstDescriptor = 3

// openFlags maps the flags of files.js to this system's.
var openFlags = map[int]int{
	0o1: os.O_WRONLY, 0o2: os.O_RDWR, 0o100: os.O_CREATE, 0o200: os.O_EXCL, 0o1000: os.O_TRUNC, 0o2000: os.O_APPEND,
}

// fileRequest has the params of any operation on a file.
type fileRequest struct {
	Path, To        string
	FD, Flags, Mode int
	Size            int64
	At              *int64 // nil for where the last read or write ended
	Data            []byte
}

// files lends a page the files that its run names, and no others: a template may have a stranger's script in it.
type files struct {
	readable []string // files, and folders with all that is in them
	out      string
	outputs  []string // files that are written, each along with those named after it and with its drafts

	open map[int]*os.File
	next int
}

func newFiles(m manifest) *files {
	f := &files{
		readable: []string{m.Path, m.Game.Assets, m.Run.Replay},
		out:      m.Run.Out,
		outputs:  []string{m.Run.Record, m.Run.Store},
		open:     map[int]*os.File{},
		next:     firstDescriptor,
	}
	var sink string
	if json.Unmarshal(m.Plugins["audio"].Config.Sink, &sink) == nil && filepath.Ext(sink) != "" {
		if !filepath.IsAbs(sink) {
			sink = filepath.Join(m.Dir, sink)
		}
		f.outputs = append(f.outputs, sink)
	}
	return f
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return folder != "" && err == nil && filepath.IsLocal(relative)
}

func (f *files) mayWrite(path string) bool {
	return within(f.out, path) || slices.ContainsFunc(f.outputs, func(output string) bool {
		name, err := filepath.Rel(filepath.Dir(output), path)
		if output == "" || err != nil || !filepath.IsLocal(name) {
			return false
		}
		base := filepath.Base(output)
		prefixes := []string{base + ".", "." + base + ".", ".draft-", ".replay"}
		return name == base || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
	})
}

func (f *files) mayRead(path string) bool {
	return f.mayWrite(path) || slices.ContainsFunc(f.readable, func(root string) bool { return within(root, path) })
}

// leadsTo reports whether a path is a folder above something that is lent.
func (f *files) leadsTo(path string) bool {
	lent := slices.Concat(f.readable, f.outputs, []string{f.out})
	return slices.ContainsFunc(lent, func(other string) bool { return other != "" && within(path, other) })
}

func (f *files) do(operation string, r fileRequest) (any, error) {
	if r.Path != "" {
		return f.byPath(operation, nativePath(r.Path), r)
	}
	file := f.open[r.FD]
	if file == nil {
		return nil, fs.ErrClosed
	}
	switch operation {
	case "close":
		delete(f.open, r.FD)
		return nil, file.Close()
	case "read":
		return read(file, r)
	case "write":
		if r.At != nil {
			return file.WriteAt(r.Data, *r.At)
		}
		return file.Write(r.Data)
	case "truncate":
		return nil, file.Truncate(r.Size)
	case "sync":
		return nil, file.Sync()
	case "fstat":
		return statsOf(file.Name(), func(string) (fs.FileInfo, error) { return file.Stat() })
	}
	return nil, errors.ErrUnsupported
}

func (f *files) byPath(operation, path string, r fileRequest) (any, error) {
	visible := f.mayRead(path) || f.leadsTo(path)
	switch {
	case operation == "open":
		return f.openFile(path, r)
	case operation == "stat" && visible:
		return statsOf(path, os.Stat)
	case operation == "lstat" && visible:
		return statsOf(path, os.Lstat)
	case operation == "readlink" && visible:
		target, err := os.Readlink(path)
		return filepath.ToSlash(pagePath(target)), err
	case operation == "list" && f.mayRead(path):
		return list(path)
	case operation == "mkdir" && (f.mayWrite(path) || f.leadsTo(path)):
		return nil, os.Mkdir(path, fs.FileMode(r.Mode).Perm())
	case operation == "rename" && f.mayWrite(path) && f.mayWrite(nativePath(r.To)):
		return nil, os.Rename(path, nativePath(r.To))
	case operation == "remove" && f.mayWrite(path):
		return nil, os.Remove(path)
	}
	return nil, fs.ErrPermission
}

func (f *files) openFile(path string, r fileRequest) (descriptor int, err error) {
	flags := os.O_RDONLY
	for theirs, ours := range openFlags {
		if r.Flags&theirs != 0 {
			flags |= ours
		}
	}
	if !f.mayRead(path) || flags != os.O_RDONLY && !f.mayWrite(path) {
		return 0, fs.ErrPermission
	}
	file, err := os.OpenFile(path, flags, fs.FileMode(r.Mode).Perm())
	if err != nil {
		return 0, err
	}
	f.next++
	f.open[f.next] = file
	return f.next, nil
}

func (f *files) closeAll() {
	for _, file := range f.open {
		_ = file.Close() // the page has gone, and cannot be told
	}
}

func read(file *os.File, r fileRequest) ([]byte, error) {
	const most = 16 << 20
	data := make([]byte, min(max(r.Size, 0), most))
	var n int
	var err error
	if r.At != nil {
		n, err = file.ReadAt(data, *r.At)
	} else {
		n, err = file.Read(data)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:n], err
}

func list(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	names := []string{}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

// stats is the part of Node's fs.Stats that Go looks at.
type stats struct {
	Mode     uint32 `json:"mode"`
	Size     int64  `json:"size"`
	Modified int64  `json:"mtimeMs"`
	Inode    uint32 `json:"ino"` // made up, so that os.SameFile knows a folder by any path to it
}

func statsOf(path string, stat func(string) (fs.FileInfo, error)) (stats, error) {
	info, err := stat(path)
	if err != nil {
		return stats{}, err
	}
	kinds := map[fs.FileMode]uint32{0: 0o100000, fs.ModeDir: 0o40000, fs.ModeSymlink: 0o120000}
	kind, known := kinds[info.Mode().Type()]
	if !known {
		kind = 0o20000 // a device, such as /dev/null
	}
	inode := crc32.ChecksumIEEE([]byte(atomicfile.Target(path)))
	return stats{kind | uint32(info.Mode().Perm()), info.Size(), info.ModTime().UnixMilli(), inode}, nil
}

func errorCode(err error) string {
	for _, known := range []struct {
		error
		code string
	}{
		{fs.ErrNotExist, "ENOENT"}, {fs.ErrExist, "EEXIST"}, {fs.ErrPermission, "EACCES"}, {fs.ErrClosed, "EBADF"},
		{syscall.ENOTDIR, "ENOTDIR"}, {syscall.EISDIR, "EISDIR"}, {syscall.ENOSPC, "ENOSPC"},
		{syscall.EINVAL, "EINVAL"},
	} {
		if errors.Is(err, known.error) {
			return known.code
		}
	}
	return "EIO"
}
