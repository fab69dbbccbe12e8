package font

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/readers"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

func init() {
	readers.Register("font", asset.NewLoader(func(fsys fs.FS, path string) (struct{}, error) {
		return struct{}{}, NewLibrary(fsys, nil).Check(path)
	}))
}
