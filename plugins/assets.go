package plugins

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// assets reads files straight from the assets folder, and published ones from the kernel.
type assets struct {
	dir    string
	kernel wire.KernelClient
}

func newAssets(dir string, kernel wire.KernelClient) fs.FS { return assets{dir, kernel} }

func (a assets) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if strings.HasPrefix(name, "@") {
		file, err := a.kernel.Asset(context.Background(), &wire.Name{Name: name})
		if err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		return published{bytes.NewReader(file.Data), path.Base(name)}, nil
	}
	file, err := os.OpenInRoot(a.dir, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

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
