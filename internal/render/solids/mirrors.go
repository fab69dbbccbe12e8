package solids

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/render/cameras"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// gatherMirrors adds each mirror's glass, with a view if the main camera can see into it.
func (g *gatherer) gatherMirrors() {
	src := g.src
	f := src.Frame
	main := &src.Frame.Main.Eye
	for e, m := range world.Reader[scene.Mirror](src.View).All() {
		place := src.Place(e).Mul(geom.Mat4Scale(geom.V3(m.Size.X, m.Size.Y, 1)))
		normal := place.Inverse().Row(2).XYZ().Normalize()
		plane := normal.Vec4(-normal.Dot(place.Translation()))
		key := surfaceKey{
			model:       g.all.form(formKey{form: scene.FormQuad}),
			materialKey: materialKey{replaces: true, unlit: true},
			isMirror:    true,
			faded:       m.Color.A < 1,
		}
		sides := cameras.FrustumOf(&main.ViewProjection)
		if plane.Dot(main.Position().Vec4(1)) > 0 && sides.Touches(ballOf(&place, &key.model.Bounds)) &&
			src.Shows(main, e) {
			if v := g.all.views.Add(src, e, m.Every); v != nil {
				scaled := func(p image.Point) image.Point {
					scale := geom.Clamp(m.Resolution, 0.05, 1)
					return image.Pt(max(geom.RoundInt(float32(p.X)*scale), 2),
						max(geom.RoundInt(float32(p.Y)*scale), 2))
				}
				v.Eye = cameras.Reflected(main, plane)
				v.Pixels = scaled(f.Pixels)
				v.Mirror = true
				key.mirror = v
				v.Eye.Surface = scaled(f.Surface)
				v.Eye.Layers = cmp.Or(m.Layers, main.Layers)
			}
		}
		g.addModel(&key, &placing{entity: e, place: place, layers: src.LayersOf(e), color: linearColor(m.Color)}, nil)
	}
}
