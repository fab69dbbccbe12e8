// Package terrain cuts terrains into patches, and bakes their layers into a picture for each.
package terrain

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxTerrainLayers is how many of a terrain's layers are drawn.
const maxTerrainLayers = 8

// Landscape keeps the patches of terrains from frame to frame.
type Landscape struct {
	grounds map[world.Entity]*ground
	chosen  []*Patch
	frame   int
}

// ground is one terrain, as a quadtree of patches that are made when first drawn.
type ground struct {
	scene.Terrain
	heights *heightmap.Map
	paint   *frame.Picture
	layers  []layer
	patches map[square]*Patch
	used    int // frame
}

// square is a node of the quadtree, in cells of the heightmap.
type square struct{ x, z, side int }

// keepPatches is how many frames a patch outlives its last use.
const keepPatches = 120

// NextFrame frees the terrains that have long gone unused.
func (l *Landscape) NextFrame() {
	l.frame++
	for e, ground := range l.grounds {
		if l.frame-ground.used > keepPatches {
			delete(l.grounds, e)
		}
	}
}

// Patches returns the pieces of a terrain at a place, as fine as the main camera needs them.
// They are good until the next call.
func (l *Landscape) Patches(src *source.Source, e world.Entity, t *scene.Terrain, place geom.Mat4) []*Patch {
	heights := source.Load(src.Assets, heightmap.Maps, asset.ID(t.Heightmap))
	if heights == nil || t.Hidden || !(t.Spacing > 0) {
		return nil
	}
	ground := l.ground(src, e, t, heights)
	l.choose(ground, place.Inverse().Point(src.Frame.Main.Eye.Position()))
	l.complete(src, ground)
	return l.chosen
}

// ground returns an entity's ground, begun anew if anything that it is made from has changed.
func (l *Landscape) ground(src *source.Source, e world.Entity, t *scene.Terrain, heights *heightmap.Map) *ground {
	picture := func(id asset.Image) *frame.Picture {
		if id == 0 || src.Pictures.Get(id).Pixels == nil {
			return nil
		}
		return src.Pictures.Get(id)
	}
	layers := t.Layers.Items(src.View)[:min(t.Layers.Len(), maxTerrainLayers)]
	known := l.grounds[e]
	if known == nil || known.Spacing != t.Spacing || known.Height != t.Height || known.Roughness != t.Roughness ||
		known.heights != heights || known.paint != picture(t.Paint) ||
		!slices.EqualFunc(known.layers, layers, func(c layer, l scene.TerrainLayer) bool {
			return c.TerrainLayer == l && c.picture == picture(l.Texture)
		}) {
		known = &ground{heights: heights, paint: picture(t.Paint), patches: map[square]*Patch{}}
		for _, l := range layers {
			known.layers = append(known.layers, layer{TerrainLayer: l, picture: picture(l.Texture)})
		}
		if l.grounds == nil {
			l.grounds = map[world.Entity]*ground{}
		}
		l.grounds[e] = known
	}
	known.Terrain = *t
	known.used = l.frame
	return known
}

// choose lists the patches for an eye in the terrain's space, and drops those long unused.
func (l *Landscape) choose(g *ground, eye geom.Vec3) {
	m := g.heights
	over := geom.V2(eye.X, eye.Z).Scale(1 / g.Spacing).Add(m.Center())
	below, _ := m.Surface(over.X, over.Y)
	root := square{side: finestPatch}
	for root.side < max(m.Columns, m.Rows)-1 {
		root.side *= 2
	}
	l.chosen = l.chosen[:0]
	l.descend(g, root, over, (eye.Y-below*g.Height)/g.Spacing)
	for at, p := range g.patches {
		if l.frame-p.used > keepPatches {
			delete(g.patches, at)
		}
	}
}

func (l *Landscape) descend(g *ground, s square, over geom.Vec2, altitude float32) {
	if s.x >= g.heights.Columns-1 || s.z >= g.heights.Rows-1 {
		return
	}
	x, z, side := float32(s.x), float32(s.z), float32(s.side)
	away := geom.V3(over.X-geom.Clamp(over.X, x, x+side), altitude, over.Y-geom.Clamp(over.Y, z, z+side))
	if half := s.side / 2; s.side > finestPatch && away.Len() < side*geom.Clamp(cmp.Or(g.Detail, 2), 0.5, 8) {
		for i := range 4 {
			l.descend(g, square{s.x + i%2*half, s.z + i/2*half, half}, over, altitude)
		}
		return
	}
	p := g.patches[s]
	if p == nil {
		p = &Patch{square: s}
		g.patches[s] = p
	}
	p.used = l.frame
	l.chosen = append(l.chosen, p)
}

// complete makes what the chosen patches lack, on all cores. The id pass needs no colours.
func (l *Landscape) complete(src *source.Source, g *ground) {
	lacks := func(p *Patch) bool { return p.Assembly == nil || !src.Identify && !p.baked }
	if !slices.ContainsFunc(l.chosen, lacks) {
		return
	}
	if !src.Identify {
		for i := range g.layers {
			g.layers[i].prepare()
		}
	}
	src.Workers.Run(len(l.chosen), func(i int) {
		p := l.chosen[i]
		if p.Assembly == nil {
			g.shape(p)
		}
		if lacks(p) {
			g.bake(p)
		}
	})
}
