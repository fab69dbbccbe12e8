package render

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/heightmap"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxTerrainLayers is how many of a terrain's layers are drawn.
const maxTerrainLayers = 8

// landscape is what a builder keeps for terrains and streamed assets.
type landscape struct {
	grounds map[world.Entity]*ground
	chosen  []*patch
	frame   int
	streaming
}

// ground is one terrain, as a quadtree of patches that are made when first drawn.
type ground struct {
	scene.Terrain
	heights *heightmap.Map
	paint   *Picture
	coats   []coat
	patches map[square]*patch
	used    int // frame
}

// square is a node of the quadtree, in cells of the heightmap.
type square struct{ x, z, side int }

// keepPatches is how many frames a patch outlives its last use.
const keepPatches = 120

// gatherLandscape places the terrains' patches, and what is about to stream in.
func (g *gatherer) gatherLandscape(l *landscape) {
	b := g.b
	l.frame++
	for e, t := range world.Reader[scene.Terrain](b.view).All() {
		heights := load(b, heightmap.Maps, asset.ID(t.Heightmap))
		if heights == nil || t.Hidden || !(t.Spacing > 0) {
			continue
		}
		ground := l.ground(b, e, t, heights)
		at := placing{entity: e, place: b.place(e), layers: b.layersOf(e), casts: !t.NoShadow, color: geom.V4(1, 1, 1, 1), metallic: 1, roughness: 1}
		l.choose(ground, at.place.Inverse().Point(b.frame.Main.Eye.Position()))
		l.complete(b, ground)
		for _, p := range l.chosen {
			g.addModel(&kitKey{model: p.assembly, effect: b.effectOf[e]}, &at, nil)
		}
	}
	for e, ground := range l.grounds {
		if l.frame-ground.used > keepPatches {
			delete(l.grounds, e)
		}
	}
	l.stream(g)
}

// ground returns an entity's ground, begun anew if anything that it is made from has changed.
func (l *landscape) ground(b *Builder, e world.Entity, t *scene.Terrain, heights *heightmap.Map) *ground {
	picture := func(id asset.Image) *Picture {
		if id == 0 || b.pictures.get(id).Pixels == nil {
			return nil
		}
		return b.pictures.get(id)
	}
	layers, known := t.Layers.Items(b.view)[:min(t.Layers.Len(), maxTerrainLayers)], l.grounds[e]
	if known == nil || known.Spacing != t.Spacing || known.Height != t.Height || known.Roughness != t.Roughness ||
		known.heights != heights || known.paint != picture(t.Paint) ||
		!slices.EqualFunc(known.coats, layers, func(c coat, l scene.TerrainLayer) bool { return c.TerrainLayer == l && c.picture == picture(l.Texture) }) {
		known = &ground{heights: heights, paint: picture(t.Paint), patches: map[square]*patch{}}
		for _, layer := range layers {
			known.coats = append(known.coats, coat{TerrainLayer: layer, picture: picture(layer.Texture)})
		}
		if l.grounds == nil {
			l.grounds = map[world.Entity]*ground{}
		}
		l.grounds[e] = known
	}
	known.Terrain, known.used = *t, l.frame
	return known
}

// choose lists the patches for an eye in the terrain's space, and drops those long unused.
func (l *landscape) choose(g *ground, eye geom.Vec3) {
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

func (l *landscape) descend(g *ground, s square, over geom.Vec2, altitude float32) {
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
		p = &patch{square: s}
		g.patches[s] = p
	}
	p.used, l.chosen = l.frame, append(l.chosen, p)
}

// complete makes what the chosen patches lack, on all cores. The id pass needs no colours.
func (l *landscape) complete(b *Builder, g *ground) {
	lacks := func(p *patch) bool { return p.assembly == nil || !b.identify && !p.baked }
	if !slices.ContainsFunc(l.chosen, lacks) {
		return
	}
	if !b.identify {
		for i := range g.coats {
			g.coats[i].prepare()
		}
	}
	b.crew.run(len(l.chosen), func(i int) {
		p := l.chosen[i]
		if p.assembly == nil {
			g.shape(p)
		}
		if lacks(p) {
			g.bake(p)
		}
	})
}
