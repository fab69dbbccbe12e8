package main

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func init() { kinds = append(kinds, tiledKind, ldtkKind) }

func tiledKind(g *game.Game) kind {
	maps := game.Query1[game.Tilemap](g, game.ReadOnly())
	g.Late("outline objects", func(t *game.Tick) {
		for _, shown := range maps.All() {
			if m := game.Load(t, tiled.Maps, shown.Map); m != nil {
				outlineObjects(t, m, shown.Space(m.TileWidth))
			}
		}
	})
	return kind{
		name:       "tiled",
		extensions: []string{".tmx", ".tmj", ".json"},
		open:       openMap,
		facts:      mapFacts,
	}
}

func ldtkKind(*game.Game) kind {
	return kind{
		name:       "ldtk",
		extensions: []string{".ldtk"},
		open:       openMap,
		facts: func(t *game.Tick, path string, facts map[string]any) {
			mapFacts(t, path, facts)
			if e := t.Find("map"); t.Alive(e) {
				facts["levels"] = len(slices.Collect(tilemap.Open(t, e).Levels()))
			}
		},
	}
}

func mapFacts(t *game.Tick, path string, facts map[string]any) {
	if m, err := tiled.Maps.Load(t.Assets(), path); err == nil {
		facts["tiles"], facts["objects"] = m.Counts()
	}
}

func openMap(t *game.Tick, path string) error {
	m, err := tiled.Maps.Load(t.Assets(), path)
	if err != nil {
		return err
	}
	shown := game.Tilemap{Map: game.Asset[asset.Map](t, path), AllObjects: true}
	t.Spawn(t.Named("map"), game.At(0, 0), shown, Shown{})
	area := contents(m)
	if extension(path) == ".ldtk" {
		area = m.Bounds() // its levels have backgrounds
	}
	frameFlat(t, shown.Space(m.TileWidth).Rect(area), m.Background)
	return nil
}

var unitSquare = geom.RectXYWH(0, 0, 1, 1)

// contents is the box round what is in a map, which may be far less than its size.
func contents(m *tiled.Map) (box game.Rect) {
	for _, layer := range m.Layers {
		area := m.Area(layer.Bounds)
		if size := layer.Picture.Size; layer.Picture.Path != "" {
			area = game.Rect{Max: vec(size)}
		}
		for _, o := range layer.Objects {
			area = area.Union(m.PlaceObject(o).Rect(unitSquare))
			for _, p := range o.Points {
				area = area.Include(m.ObjectSpace(o).Point(p))
			}
		}
		if layer.Visible && area != (game.Rect{}) {
			box = box.Union(area.Move(layer.Offset))
		}
	}
	if box.Empty() {
		return m.Bounds()
	}
	return box
}

// outlineObjects draws the objects that have no picture, as Tiled does.
func outlineObjects(t *game.Tick, m *tiled.Map, toWorld geom.Affine) {
	color := game.Hex(0xffd24a)
	for o := range m.Objects() {
		if o.GID != 0 || !o.Visible || !o.Layer.Visible {
			continue
		}
		layer := toWorld.Mul(geom.AffineTRS(o.Layer.Offset, 0, game.V2(1, 1)))
		place := layer.Mul(m.PlaceObject(o))
		points := []game.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}
		switch o.Shape {
		case tiled.Point:
			t.Debug().Circle(t, place.Origin, float32(m.TileWidth)/8, color)
			continue
		case tiled.Polygon, tiled.Polyline:
			place = layer.Mul(m.ObjectSpace(o))
			points = o.Points
		case tiled.Ellipse:
			points = ellipse
		}
		for i, p := range points {
			if i+1 < len(points) || o.Shape != tiled.Polyline {
				t.Debug().Line(t, place.Point(p), place.Point(points[(i+1)%len(points)]), color)
			}
		}
	}
}

// ellipse is the circle inside the unit square.
var ellipse = func() (points []game.Vec2) {
	for i := range 48 {
		points = append(points, game.V2(0.5, 0.5).AddScaled(geom.Direction(geom.Tau*float32(i)/48), 0.5))
	}
	return points
}()
