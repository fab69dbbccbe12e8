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
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Painter paints tile maps.
type Painter struct {
	src  *source.Source
	text *text.Writer

	turn     uint64                              // counts calls of Paint
	pictures map[*mapdata.Picture]*frame.Picture // in this call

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
	for e, tilemap := range world.Reader[scene.Tilemap](p.src.View).All() {
		if tilemap.Hidden || tilemap.Map == 0 || !p.src.Shows(&s.Shot.Eye, e) {
			continue
		}
		if m := source.Load(p.src.Assets, tiled.Maps, asset.ID(tilemap.Map)); m != nil {
			p.paintMap(s, e, tilemap, mapdata.Of(m))
		}
	}
}

func (p *Painter) paintMap(s *canvas.Stage, e world.Entity, tilemap *scene.Tilemap, m *mapdata.Map) {
	toWorld := p.src.Place(e).Mul(tilemap.Space(m.TileWidth).Mat4())
	nearness := toWorld.Translation().Z
	var visible geom.Rect
	var density float32
	if s.Billboard {
		nearness = -math.MaxFloat32 // a floor or a backdrop, which billboards stand before
		visible = m.Bounds()
		density = 2 * s.Density
	} else {
		visible = toWorld.Affine().Inverse().Rect(s.Bounds)
		density = toWorld.Affine().Y.Len() * s.Density / s.Pixel(geom.Vec3{})
	}
	list := tilemap.Edits.Items(p.src.View)
	edits := m.Edits(uint64(e), p.turn, list)

	for _, layer := range m.Layers {
		if !layer.Visible || layer.Kind == mapdata.GroupLayer {
			continue
		}
		shift := layer.Offset
		if !s.Billboard {
			shift = shift.Add(visible.Center().Sub(m.ParallaxOrigin).Mul(geom.V2(1, 1).Sub(layer.Parallax)))
			if s.Grid != 0 && shift != (geom.Vec2{}) {
				shift = canvas.Snap(shift, s.Grid/toWorld.Affine().X.Len())
			}
		}
		lp := layerPainter{
			Painter: p,
			pen:     s.Pen,
			m:       m,
			layer:   layer,
			owner:   e,
			order:   canvas.OrderAt(tilemap.Layer+int16(layer.Properties.Int("layer", 0)), nearness),
			style: frame.Style{
				Smooth: p.src.Smooth(tilemap.Filter),
				Blend:  p.blend(tilemap.Map, m, layer),
				Space:  s.AddSpace(s.Shot.Eye.ViewProjection.Mul(toWorld).Mul(geom.Mat4Translate(shift.Vec3(0)))),
			},
			visible: visible.Move(shift.Neg()),
			tint:    tilemap.Color.Mul(layer.Tint),
			density: density,
		}
		switch layer.Kind {
		case mapdata.TileLayer:
			lp.paintCells(list, edits)
		case mapdata.ObjectLayer:
			lp.paintObjects(tilemap.AllObjects)
		case mapdata.ImageLayer:
			lp.paintImages()
		}
	}
}

var blends = map[string]scene.Blend{
	"": scene.BlendAlpha, "add": scene.BlendAdd, "multiply": scene.BlendMultiply, "screen": scene.BlendScreen,
}

func (p *Painter) blend(id asset.Map, m *mapdata.Map, layer *mapdata.Layer) scene.Blend {
	blend, known := blends[layer.Blend]
	if !known && p.src.Assets.FirstTime(layer.Blend, uint64(id)) {
		p.src.Assets.Warn(fault.New("tiled-blend", "layer %q has the blend mode %s, and is drawn as normal",
			layer.Name, layer.Blend).At(m.Path, 0).Fix("choose Add, Multiply or Screen"))
	}
	return blend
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
