package render

import (
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/decorate"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/lights2d"
	"github.com/ogkernel/ogkernel/internal/render/overlay"
	"github.com/ogkernel/ogkernel/internal/render/parts"
	"github.com/ogkernel/ogkernel/internal/render/shapes"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/render/sprites"
	"github.com/ogkernel/ogkernel/internal/render/text"
	"github.com/ogkernel/ogkernel/internal/render/tiles"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// flatPainter fills the canvases of a frame.
type flatPainter struct {
	src    *source.Source
	pen    canvas.Pen
	stage  canvas.Stage
	sorter canvas.Sorter
	unlit  frame.Lighting // the overlay's

	text    text.Writer
	tiles   *tiles.Painter
	sprites sprites.Painter
	shapes  shapes.Painter
	lights  *lights2d.Gatherer
	overlay *overlay.Painter
}

func newFlatPainter(src *source.Source) *flatPainter {
	p := &flatPainter{src: src}
	p.text.Source = src
	p.text.Fonts = font.NewLibrary(src.Assets.Store.FS(), src.Assets.Warn)
	p.tiles = tiles.NewPainter(src, &p.text)
	p.overlay = overlay.NewPainter(src, &p.text, &p.pen)
	p.lights = lights2d.NewGatherer(src)
	src.Frame.Glyphs = &p.text.Atlas
	return p
}

// paintShot fills a shot's canvas with the flat things that its eye sees, for a target of the given size.
func (p *flatPainter) paintShot(shot *frame.Shot, pixels image.Point) {
	p.pen.Reset(p.src.Identify)
	p.stage = canvas.NewStage(&p.pen, shot, pixels)
	src := p.src
	stage := &p.stage
	decorate.All(src, stage)
	p.tiles.Paint(stage)
	p.shapes.Paint(src, stage)
	p.sprites.Paint(src, stage)
	parts.Paint(src, stage)
	sprites.PaintParticles(src, stage)
	p.text.PaintCaptions(stage)
	p.sorter.Finish(&p.pen, &shot.Canvas, &src.Frame.Lighting, &src.Workers)
	p.lights.Gather(stage)
}

// paintOverlay fills the frame's overlay. It draws an upcoming picture at no size, so that the renderer
// uploads it now and not along with all the others, in the frame that first shows them.
func (p *flatPainter) paintOverlay(r Request, upcoming asset.Image) {
	f := p.src.Frame
	f.Covers = f.Covers[:0]
	f.Caret = geom.Rect{}
	f.Overlay.Spaces = append(f.Overlay.Spaces[:0], canvas.SurfaceSpace(f.Surface))
	p.pen.Reset(false)
	p.overlay.DebugLines()
	if upcoming != 0 {
		picture := p.src.Pictures.Get(upcoming)
		style := frame.Style{Kind: frame.PictureQuads, Picture: picture, Smooth: p.src.Smooth(scene.FilterDefault)}
		p.pen.Add(0, style, 0, frame.Quad{Source: picture.Part(scene.Region{})})
	}
	if !r.NoUI {
		p.overlay.UI()
	}
	p.overlay.Transition()
	p.overlay.Notice(r.Notice)
	p.sorter.Finish(&p.pen, &f.Overlay, &p.unlit, &p.src.Workers)
}
