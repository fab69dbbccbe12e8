package render

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// labelsOf says what draws an entity, and from which file.
func labelsOf(src *source.Source, e world.Entity) (labels []string, file string) {
	labels, file = labels3D(src, e)
	if sprite := world.Reader[scene.Sprite](src.View).Get(e); sprite != nil {
		labels = append(labels, "sprite")
		file = cmp.Or(file, src.View.AssetPath(uint64(sprite.Image)))
	}
	if world.Reader[scene.Shape](src.View).Get(e) != nil {
		labels = append(labels, "shape")
	}
	if polygon := world.Reader[scene.Polygon](src.View).Get(e); polygon != nil {
		labels = append(labels, "polygon")
		file = cmp.Or(file, src.View.AssetPath(uint64(polygon.Image)))
	}
	if world.Reader[scene.Line](src.View).Get(e) != nil {
		labels = append(labels, "line")
	}
	if world.Reader[scene.Arc](src.View).Get(e) != nil {
		labels = append(labels, "arc")
	}
	if world.Reader[scene.Caption](src.View).Get(e) != nil {
		labels = append(labels, "text")
	}
	if tilemap := world.Reader[scene.Tilemap](src.View).Get(e); tilemap != nil {
		labels = append(labels, "tilemap")
		file = cmp.Or(file, src.View.AssetPath(uint64(tilemap.Map)))
	}
	if parts := world.Reader[scene.Parts](src.View).Get(e); parts != nil {
		labels = append(labels, "parts")
		file = cmp.Or(file, src.View.AssetPath(uint64(parts.Image)))
	}
	if world.Reader[drawn.Particles](src.View).Get(e) != nil {
		labels = append(labels, "particles")
	}
	return labels, file
}

// labels3D says which solids draw an entity, and from which file.
func labels3D(src *source.Source, e world.Entity) (labels []string, file string) {
	if m := world.Reader[scene.Model](src.View).Get(e); m != nil {
		file = src.View.AssetPath(uint64(m.Asset))
		labels = append(labels, "model", file)
		if model := source.Load(src.Assets, modelfile.Models, asset.ID(m.Asset)); model != nil && len(model.Skins) > 0 {
			labels = append(labels, "skinned")
		}
	}
	if world.Reader[scene.Mesh](src.View).Get(e) != nil {
		labels = append(labels, "mesh")
	}
	if t := world.Reader[scene.Terrain](src.View).Get(e); t != nil {
		file = src.View.AssetPath(uint64(t.Heightmap))
		labels = append(labels, "terrain", file)
	}
	if world.Reader[scene.Mirror](src.View).Get(e) != nil {
		labels = append(labels, "mirror")
	}
	return labels, file
}
