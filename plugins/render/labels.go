package render

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// labels says what draws an entity, and from which file.
func (b *Builder) labels(e world.Entity) (labels []string, source string) {
	labels, source = b.labels3D(e)
	if sprite := world.Reader[scene.Sprite](b.view).Get(e); sprite != nil {
		labels, source = append(labels, "sprite"), cmp.Or(source, b.view.AssetPath(uint64(sprite.Image)))
	}
	if world.Reader[scene.Shape](b.view).Get(e) != nil {
		labels = append(labels, "shape")
	}
	if world.Reader[scene.Caption](b.view).Get(e) != nil {
		labels = append(labels, "text")
	}
	if tilemap := world.Reader[scene.Tilemap](b.view).Get(e); tilemap != nil {
		labels, source = append(labels, "tilemap"), cmp.Or(source, b.view.AssetPath(uint64(tilemap.Map)))
	}
	if parts := world.Reader[scene.Parts](b.view).Get(e); parts != nil {
		labels, source = append(labels, "parts"), cmp.Or(source, b.view.AssetPath(uint64(parts.Image)))
	}
	if world.Reader[scene.Particles](b.view).Get(e) != nil {
		labels = append(labels, "particles")
	}
	return labels, source
}

// labels3D says which solids draw an entity, and from which file.
func (b *Builder) labels3D(e world.Entity) (labels []string, source string) {
	if m := world.Reader[scene.Model](b.view).Get(e); m != nil {
		source = b.view.AssetPath(uint64(m.Asset))
		labels = append(labels, "model", source)
		if model := load(b, gltf.Models, asset.ID(m.Asset)); model != nil && len(model.Skins) > 0 {
			labels = append(labels, "skinned")
		}
	}
	if world.Reader[scene.Mesh](b.view).Get(e) != nil {
		labels = append(labels, "mesh")
	}
	if t := world.Reader[scene.Terrain](b.view).Get(e); t != nil {
		source = b.view.AssetPath(uint64(t.Heightmap))
		labels = append(labels, "terrain", source)
	}
	if world.Reader[scene.Mirror](b.view).Get(e) != nil {
		labels = append(labels, "mirror")
	}
	return labels, source
}
