// Package tiles paints tile maps.
package tiles

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/text"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Painter paints tile maps.
type Painter struct {
	src  *source.Source
	text *text.Writer

	turn     uint64                              // counts calls of Paint
	pictures map[*mapdata.Picture]*frame.Picture // in this call

	view  mapView // of the map in hand
	baker baker

	// Memory that layers reuse.
	chunks  []image.Point
	stamps  []sortedStamp
	objects []*mapdata.Object
}

// NewPainter returns a painter, which writes text objects with a writer.
func NewPainter(src *source.Source, writer *text.Writer) *Painter {
	return &Painter{src: src, text: writer, pictures: map[*mapdata.Picture]*frame.Picture{}}
}

// Paint adds what is in view of every Tilemap.
func (p *Painter) Paint(s *canvas.Stage) {
	p.turn++
	clear(p.pictures)
	p.baker.sweep(p.turn)
	for e, tilemap := range world.Reader[scene.Tilemap](p.src.View).All() {
		if tilemap.Hidden || tilemap.Map == 0 || !p.src.Shows(&s.Shot.Eye, e) {
			continue
		}
		if m := source.Load(p.src.Assets, tiled.Maps, asset.ID(tilemap.Map)); m != nil {
			p.paintMap(s, e, tilemap, mapdata.Of(m))
		}
	}
}

// mapView is one entity's map, as one eye sees it.
type mapView struct {
	*mapdata.Map
	stage   *canvas.Stage
	owner   world.Entity
	tilemap *scene.Tilemap
	list    []scene.TileEdit
	edits   *mapdata.Edits

	toWorld  geom.Mat4
	nearness float32
	visible  geom.Rect // in the map's pixels
	density  float32   // pixels of the target to one of the map
}

func (p *Painter) paintMap(s *canvas.Stage, e world.Entity, tilemap *scene.Tilemap, m *mapdata.Map) {
	v := &p.view
	*v = mapView{Map: m, stage: s, owner: e, tilemap: tilemap, list: tilemap.Edits.Items(p.src.View)}
	v.edits = m.Edits(uint64(e), 0, v.list)
	v.toWorld = p.src.Place(e).Mul(tilemap.Space(m.TileWidth).Mat4())
	if s.Billboard {
		v.nearness = -math.MaxFloat32 // a floor or a backdrop, which billboards stand before
		v.visible = m.Bounds()
		v.density = 2 * s.Density
	} else {
		v.nearness = v.toWorld.Translation().Z
		v.visible = v.toWorld.Affine().Inverse().Rect(s.Bounds)
		v.density = v.toWorld.Affine().Y.Len() * s.Density / s.Pixel(geom.Vec3{})
	}
	for _, layer := range m.Layers {
		if layer.Visible && layer.Kind != mapdata.GroupLayer {
			p.paintLayer(layer)
		}
	}
	*v = mapView{} // so as not to keep the map alive
}

// shift returns how far a layer is moved, by its offset and its parallax.
func (v *mapView) shift(layer *mapdata.Layer) geom.Vec2 {
	if v.stage.Billboard {
		return layer.Offset
	}
	shift := layer.Offset.Add(v.visible.Center().Sub(v.ParallaxOrigin).Mul(geom.V2(1, 1).Sub(layer.Parallax)))
	if v.stage.Grid != 0 && shift != (geom.Vec2{}) {
		shift = canvas.Snap(shift, v.stage.Grid/v.toWorld.Affine().X.Len())
	}
	return shift
}

// blends are the modes that the GPU has.
var blends = map[string]scene.Blend{
	"": scene.BlendAlpha, "add": scene.BlendAdd, "multiply": scene.BlendMultiply, "screen": scene.BlendScreen,
}

func (p *Painter) paintLayer(layer *mapdata.Layer) {
	v := &p.view
	shift := v.shift(layer)
	toClip := v.stage.Shot.Eye.ViewProjection.Mul(v.toWorld).Mul(geom.Mat4Translate(shift.Vec3(0)))
	lp := layerPainter{
		Painter: p,
		layer:   layer,
		order:   canvas.OrderAt(v.tilemap.Layer+int16(layer.Properties.Int("layer", 0)), v.nearness),
		style: frame.Style{
			Smooth: p.src.Smooth(v.tilemap.Filter),
			Blend:  blends[layer.Blend],
			Space:  v.stage.AddSpace(toClip),
		},
		visible: v.visible.Move(shift.Neg()),
		tint:    v.tilemap.Color.Mul(layer.Tint),
	}
	if mode, baked := bakedModes[layer.Blend]; !baked || !lp.paintBaked(mode) {
		lp.paintAll()
	}
}

func (p *Painter) picture(from *mapdata.Picture) *frame.Picture {
	picture := p.pictures[from]
	if picture == nil {
		if store := p.src.Assets.Store; store.Path(asset.ID(from.ID)) == "" {
			store.Register(from.Path)
		}
		picture = p.src.Pictures.Keyed(from.ID, from.Key.Bytes())
		p.pictures[from] = picture
	}
	return picture
}
