package lights2d

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/triangulate"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// mapEdges is the edges of the solid parts of one map, in its own pixels, for as long as it stays the same.
// Where two solid tiles meet there is none, and those in line are joined.
type mapEdges struct {
	of    *mapdata.Map
	area  geom.Rect
	edits []scene.TileEdit
	index mapdata.Edits

	edges []frame.Edge
	walls []frame.Edge // of polylines, which have no inside
	found map[frame.Edge]bool
}

func (o *occluders) addMap(src *source.Source, e world.Entity, tilemap *scene.Tilemap, place geom.Affine) {
	file := source.Load(src.Assets, tiled.Maps, asset.ID(tilemap.Map))
	if file == nil {
		return
	}
	if o.maps == nil {
		o.maps = map[world.Entity]*mapEdges{}
	}
	if o.maps[e] == nil {
		o.maps[e] = &mapEdges{found: map[frame.Edge]bool{}}
	}
	m := mapdata.Of(file)
	known := o.maps[e]
	place = place.Mul(tilemap.Space(m.TileWidth))
	known.update(m, tilemap.Edits.Items(src.View), place.Inverse().Rect(o.area))
	for _, edge := range known.edges {
		a, b := place.Point(edge.A), place.Point(edge.B)
		if bounds := (geom.Rect{Min: a.Min(b), Max: a.Max(b)}); touches(bounds, o.area) {
			o.addEdge(a, b, place.Det() < 0)
			o.file(bounds, len(o.edges)-1)
		}
	}
}

// update finds the edges again, unless those of an area are known.
func (k *mapEdges) update(m *mapdata.Map, edits []scene.TileEdit, area geom.Rect) {
	if k.of == m && k.area.Union(area) == k.area && slices.Equal(k.edits, edits) {
		return
	}
	k.of = m
	k.area = area.Grow(8 * float32(m.TileWidth)) // so that it lasts as the camera moves
	k.edits = append(k.edits[:0], edits...)
	k.index.Sync(edits)
	k.edges, k.walls = k.edges[:0], k.walls[:0]
	clear(k.found)
	for _, layer := range m.Layers {
		if layer.Properties.Bool("solid", true) && layer.Parallax == geom.V2(1, 1) {
			k.addLayer(layer)
		}
	}
	k.edges = slices.DeleteFunc(k.edges, func(e frame.Edge) bool { return k.found[frame.Edge{A: e.B, B: e.A}] })
	k.edges = append(joined(k.edges), k.walls...)
}

// solidity is what the properties of a layer, a tile or an object say, as in the physics module.
type solidity struct{ solid, trigger bool }

func (s solidity) with(properties mapdata.Properties) solidity {
	s.trigger = properties.Bool("trigger", s.trigger)
	s.solid = properties.Bool("solid", s.solid || properties.Bool("oneWay", false))
	return s
}

func (k *mapEdges) addLayer(layer *mapdata.Layer) {
	s := solidity{}.with(layer.Properties)
	shift := geom.AffineTRS(layer.Offset, 0, geom.V2(1, 1))
	for _, o := range layer.Objects {
		switch tile, own := k.of.Tile(o.GID), s.with(o.Properties); {
		case tile != nil && o.Class != "": // it marks where the game spawns something
		case tile != nil && len(tile.Collision) > 0:
			k.addCollision(tile, shift.Mul(o.TileBox), own)
		case own.solid && !own.trigger:
			k.addObject(o, shift)
		}
	}
	if layer.Kind != mapdata.TileLayer {
		return
	}
	cells := layer.Grid.Covering(k.area.Move(layer.Offset.Neg()).Grow(k.of.Overhang()))
	chunks := k.index.AppendChunks(nil, layer, cells)
	slices.SortFunc(chunks, mapdata.RowByRow)
	for _, chunk := range chunks {
		block := mapdata.ChunkCells(chunk).Intersect(cells)
		for i := range block.Dx() * block.Dy() {
			k.addCell(layer, block.Min.X+i%block.Dx(), block.Min.Y+i/block.Dx(), shift, s)
		}
	}
}

func (k *mapEdges) addCell(layer *mapdata.Layer, x, y int, shift geom.Affine, s solidity) {
	gid := k.index.At(k.edits, layer, x, y)
	tile := k.of.Tile(gid)
	if tile == nil {
		return
	}
	s = s.with(tile.Properties)
	if len(tile.Collision) > 0 {
		k.addCollision(tile, shift.Mul(layer.Grid.PlaceTile(x, y, tile, gid)), s)
	} else if s.solid && !s.trigger {
		k.addOutline(layer.Grid.Outline(x, y), shift)
	}
}

// addCollision adds the shapes that were drawn on a tile, given where its unit square goes.
func (k *mapEdges) addCollision(tile *mapdata.Tile, unit geom.Affine, s solidity) {
	if !tile.Properties.Bool("solid", true) {
		return
	}
	pixels := unit.Mul(geom.AffineTRS(geom.Vec2{}, 0, geom.V2(1, 1).Div(tile.Size())))
	for _, o := range tile.Collision {
		if !s.with(o.Properties).trigger {
			k.addObject(o, pixels)
		}
	}
}

func (k *mapEdges) addObject(o *mapdata.Object, place geom.Affine) {
	points := o.Outline()
	if o.Shape != mapdata.Polyline {
		k.addOutline(points, place)
		return
	}
	for i := 1; i < len(points); i++ {
		a := place.Point(points[i-1])
		b := place.Point(points[i])
		k.walls = append(k.walls, frame.Edge{A: a, B: b}, frame.Edge{A: b, B: a})
	}
}

// addOutline changes the points that it is given.
func (k *mapEdges) addOutline(points []geom.Vec2, place geom.Affine) {
	const grain = 16 // corners are rounded to this share of a pixel, so that neighbours' are equal
	for i, p := range points {
		points[i] = place.Point(p).Scale(grain).Round().Scale(1.0 / grain)
	}
	if triangulate.Area(points) < 0 {
		slices.Reverse(points)
	}
	for i := range points {
		if e := (frame.Edge{A: points[i], B: points[(i+1)%len(points)]}); e.A != e.B && !k.found[e] {
			k.found[e] = true
			k.edges = append(k.edges, e)
		}
	}
}

// joined makes one edge of each run that goes on in a straight line.
func joined(edges []frame.Edge) []frame.Edge {
	type joint struct{ at, step geom.Vec2 }
	starts, ends := map[joint]bool{}, map[joint]bool{}
	for _, e := range edges {
		starts[joint{e.A, e.B.Sub(e.A)}] = true
		ends[joint{e.B, e.B.Sub(e.A)}] = true
	}
	runs := edges[:0]
	for _, e := range edges {
		step := e.B.Sub(e.A)
		if ends[joint{e.A, step}] {
			continue
		}
		for starts[joint{e.B, step}] && e.B.Add(step) != e.B {
			e.B = e.B.Add(step)
		}
		runs = append(runs, e)
	}
	return runs
}
