package scene

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Shader runs a GLSL file on the surface of an entity's [Model], [Mesh], [Sprite] or any kind of shape.
type Shader struct {
	Source asset.ID
	Params world.List[Param] // those left out have the file's defaults
}

// Param is the value of one of a GLSL file's uniforms. A float takes X, a vec2 X and Y, and so on.
type Param struct {
	Name  world.Text
	Value geom.Vec4
}

// Set gives a parameter a value.
func (s *Shader) Set(w world.Store, name string, value geom.Vec4) {
	params := s.Params.Items(w)
	if i := slices.IndexFunc(params, func(p Param) bool { return p.Name.Is(name) }); i >= 0 {
		params[i].Value = value
	} else {
		s.Params.Append(w, Param{w.Text(name), value})
	}
}

// Textures gives pictures to the samplers of an entity's [Shader] or [PostPass], in the order in which
// the file declares them. One that is left out has the file's default.
type Textures struct{ Images [4]asset.Image }

// PostPass runs a GLSL file over the whole picture of the world, under the UI.
type PostPass struct {
	Shader
	Order    int32 // passes run by rising Order
	Disabled bool
	_        [3]byte
}
