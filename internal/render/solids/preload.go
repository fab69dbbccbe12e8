package solids

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// preload draws an asset at no size, so that any renderer uploads it now and not
// along with all the others, in the frame that first shows them.
func (g *gatherer) preload(id asset.ID) {
	src := g.src
	var key surfaceKey
	switch path := src.Assets.Store.Path(id); {
	case model3d.IsFile(path):
		if model, err := modelfile.Models.Get(src.Assets.Store, id); err == nil {
			key.model = assembly.New(model)
		}
	case picture.Is(path):
		key.model = preloadQuad
		key.materialKey = materialKey{texture: asset.Image(id), tiling: geom.V2(1, 1), replaces: true}
	}
	if key.model == nil {
		return
	}
	var rest model3d.Pose
	key.model.Rest(&rest)
	pose := &rest
	lights := len(g.lights)
	first := len(g.balls)
	if !key.model.Bends {
		pose = nil
	}
	g.addModel(&key, &placing{layers: src.Frame.Main.Eye.Layers, color: geom.V4(1, 1, 1, 1)}, pose)
	for i := range g.balls[first:] {
		g.balls[first+i].W = 1e30 // which no frustum leaves out
	}
	g.lights = g.lights[:lights]
}

var preloadQuad = assembly.Single(model3d.Primitive{Geometry: model3d.NewQuad()})
