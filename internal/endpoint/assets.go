package endpoint

import (
	"bytes"
	"context"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/folder"
)

// assets reads files straight from where they are, and published ones from the kernel.
type assets struct {
	files fs.FS
	link  contract.Link
}

func (a assets) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if !strings.HasPrefix(name, "@") {
		return a.files.Open(name)
	}
	data, err := a.link.Asset(context.Background(), name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return published{bytes.NewReader(data), path.Base(name)}, nil
}

// Digest implements [folder.Digester].
func (a assets) Digest() uint64 { return folder.Digest(a.files) }

// published is an open published asset, and its own [fs.FileInfo].
type published struct {
	*bytes.Reader
	name string
}

func (p published) Stat() (fs.FileInfo, error) { return p, nil }
func (p published) Name() string               { return p.name }
func (published) Close() error                 { return nil }
func (published) Mode() fs.FileMode            { return 0o444 }
func (published) ModTime() time.Time           { return time.Time{} }
func (published) IsDir() bool                  { return false }
func (published) Sys() any                     { return nil }
