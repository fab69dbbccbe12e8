package frame

import (
	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// MaxPostPasses is how many [scene.PostPass] entities are drawn.
const MaxPostPasses = 16

// Effect is a GLSL file with a value for each of its parameters. Within a frame,
// equal effects are one pointer.
type Effect struct {
	Source   *shader.Source
	Values   [shader.MaxParams]geom.Vec4
	Textures [shader.MaxTextures]*Picture // nil is white
}
