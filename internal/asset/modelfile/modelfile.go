// Package modelfile reads a model from a file of any format that the engine knows.
package modelfile

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/gltf"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/obj"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Models loads with [Load].
var Models = asset.NewLoader(Load)

// Load reads a .gltf, .glb or .obj file, with the files that it names.
func Load(fsys fs.FS, name string) (*model3d.Model, error) {
	if asset.Ext(name) == ".obj" {
		return obj.Load(fsys, name)
	}
	return gltf.Load(fsys, name)
}
