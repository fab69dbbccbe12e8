// Package tomlasset reads the engine's own asset formats, which are versioned TOML.
package tomlasset

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Read decodes a TOML file into a struct, refusing unknown keys. The file may
// have a key "version", which must not be above that given. The file is returned
// for further checks whenever it is of a version that can be read.
func Read(fsys fs.FS, name string, version int64, into any) (*tomlfile.File, error) {
	data, err := asset.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	file, err := tomlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if _, err := file.TakeVersion("asset", version); err != nil {
		return nil, err
	}
	return file, file.Decode(file.Values, into)
}
