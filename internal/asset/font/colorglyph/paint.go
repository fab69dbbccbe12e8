package colorglyph

import (
	"image"
	"image/color"

	opentype "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/vector"

	"github.com/ogkernel/ogkernel/internal/asset/font/outline"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits of the graph of one glyph's paints, which may loop.
const (
	maxDepth  = 32
	maxPaints = 4096
)

// A shader gives the colour of a pixel, premultiplied.
type shader func(x, y int) geom.Vec4

func transparent(int, int) geom.Vec4 { return geom.Vec4{} }

// painter turns the paints of one glyph into a shader.
type painter struct {
	face   *opentype.Face
	bounds image.Rectangle // round all outlines so far
	paints int
}

func drawPaint(face *opentype.Face, paint tables.PaintTable, scale float32) (*image.NRGBA, image.Point) {
	p := painter{face: face}
	shade := p.shader(paint, geom.Affine{X: geom.V2(scale, 0), Y: geom.V2(0, -scale)}, 0)
	box := p.bounds
	if box.Empty() || max(box.Dx(), box.Dy()) > maxSide {
		return nil, image.Point{}
	}
	pixels := image.NewNRGBA(box.Sub(box.Min))
	for y := range box.Dy() {
		for x := range box.Dx() {
			if c := shade(box.Min.X+x, box.Min.Y+y); c.W > 0 {
				channel := func(v float32) uint8 { return uint8(geom.RoundInt(255 * geom.Clamp(v, 0, 1))) }
				pixels.SetNRGBA(x, y, color.NRGBA{
					R: channel(c.X / c.W), G: channel(c.Y / c.W), B: channel(c.Z / c.W), A: channel(c.W),
				})
			}
		}
	}
	return pixels, box.Min
}

// shader converts a paint, whose units toPixels converts. Those of variable fonts are left out.
func (p *painter) shader(paint tables.PaintTable, toPixels geom.Affine, depth int) shader {
	p.paints++
	if depth > maxDepth || p.paints > maxPaints {
		return transparent
	}
	if inner, transform, ok := transformOf(paint); ok {
		return p.shader(inner, toPixels.Mul(transform), depth+1)
	}
	var layers []shader
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range paint[:min(len(paint), maxPaints)] {
			layers = append(layers, p.clip(layer.GlyphID, toPixels, solid(p.color(layer.PaletteIndex, 1))))
		}
	case tables.PaintColrLayers:
		paints, _ := p.face.COLR.LayerList.Resolve(paint) // those out of range are none
		for _, layer := range paints {
			layers = append(layers, p.shader(layer, toPixels, depth+1))
		}
	case tables.PaintColrGlyph:
		inner, _ := p.face.COLR.Search(paint.GlyphID)
		return p.shader(inner, toPixels, depth+1)
	case tables.PaintGlyph:
		return p.clip(paint.GlyphID, toPixels, p.shader(paint.Paint, toPixels, depth+1))
	case tables.PaintSolid:
		return solid(p.color(paint.PaletteIndex, fraction(paint.Alpha)))
	case tables.PaintLinearGradient:
		return p.gradient(paint.ColorLine, toPixels, linear(paint))
	case tables.PaintRadialGradient:
		return p.gradient(paint.ColorLine, toPixels, radial(paint))
	case tables.PaintSweepGradient:
		return p.gradient(paint.ColorLine, toPixels, sweep(paint))
	case tables.PaintComposite:
		source := p.shader(paint.SourcePaint, toPixels, depth+1)
		backdrop := p.shader(paint.BackdropPaint, toPixels, depth+1)
		return func(x, y int) geom.Vec4 { return composite(paint.CompositeMode, source(x, y), backdrop(x, y)) }
	}
	return func(x, y int) (sum geom.Vec4) {
		for i := len(layers) - 1; i >= 0 && sum.W < 1; i-- {
			sum = sum.Add(layers[i](x, y).Scale(1 - sum.W))
		}
		return sum
	}
}

func fraction(v tables.Fixed214) float32 { return float32(v) / (1 << 14) }

// angle is in radians; the font has half turns.
func angle(v tables.Fixed214) float32 { return fraction(v) * geom.Pi }

func point(x, y int16) geom.Vec2 { return geom.V2(float32(x), float32(y)) }

// transformOf reports whether a paint is another one moved.
func transformOf(paint tables.PaintTable) (inner tables.PaintTable, transform geom.Affine, ok bool) {
	scale := func(x, y tables.Fixed214) geom.Affine {
		return geom.Affine{X: geom.V2(fraction(x), 0), Y: geom.V2(0, fraction(y))}
	}
	rotate := func(by tables.Fixed214) geom.Affine { return geom.AffineTRS(geom.Vec2{}, angle(by), geom.V2(1, 1)) }
	skew := func(x, y tables.Fixed214) geom.Affine {
		across := geom.Direction(angle(x))
		up := geom.Direction(angle(y))
		return geom.Affine{X: geom.V2(1, up.Y/up.X), Y: geom.V2(-across.Y/across.X, 1)}
	}
	about := func(a geom.Affine, x, y int16) geom.Affine {
		a.Origin = point(x, y).Sub(a.Vector(point(x, y)))
		return a
	}
	switch p := paint.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, geom.Affine{X: geom.V2(t.Xx, t.Yx), Y: geom.V2(t.Xy, t.Yy), Origin: geom.V2(t.Dx, t.Dy)}, true
	case tables.PaintTranslate:
		return p.Paint, geom.AffineTRS(point(p.Dx, p.Dy), 0, geom.V2(1, 1)), true
	case tables.PaintScale:
		return p.Paint, scale(p.ScaleX, p.ScaleY), true
	case tables.PaintScaleAroundCenter:
		return p.Paint, about(scale(p.ScaleX, p.ScaleY), p.CenterX, p.CenterY), true
	case tables.PaintScaleUniform:
		return p.Paint, scale(p.Scale, p.Scale), true
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, about(scale(p.Scale, p.Scale), p.CenterX, p.CenterY), true
	case tables.PaintRotate:
		return p.Paint, rotate(p.Angle), true
	case tables.PaintRotateAroundCenter:
		return p.Paint, about(rotate(p.Angle), p.CenterX, p.CenterY), true
	case tables.PaintSkew:
		return p.Paint, skew(p.XSkewAngle, p.YSkewAngle), true
	case tables.PaintSkewAroundCenter:
		return p.Paint, about(skew(p.XSkewAngle, p.YSkewAngle), p.CenterX, p.CenterY), true
	}
	return nil, transform, false
}

// color returns an entry of the first palette. The entry that stands for the text's own colour is white.
func (p *painter) color(index uint16, alpha float32) geom.Vec4 {
	c := tables.ColorRecord{Red: 255, Green: 255, Blue: 255, Alpha: 255}
	if palettes := p.face.CPAL; len(palettes) > 0 && int(index) < len(palettes[0]) {
		c = palettes[0][index]
	}
	opaque := geom.V4(float32(c.Red), float32(c.Green), float32(c.Blue), 255).Scale(1.0 / 255)
	return opaque.Scale(alpha * float32(c.Alpha) / 255)
}

func solid(c geom.Vec4) shader { return func(int, int) geom.Vec4 { return c } }

// clip shows a shader within the outline of a glyph.
func (p *painter) clip(id tables.GlyphID, toPixels geom.Affine, fill shader) shader {
	path, box := outline.Place(p.face, opentype.GID(id), toPixels)
	if box.Empty() || max(box.Dx(), box.Dy()) > maxSide {
		return transparent
	}
	p.bounds = p.bounds.Union(box)
	mask := image.NewAlpha(box)
	var raster vector.Rasterizer
	outline.Trace(&raster, path, box)
	raster.Draw(mask, box, image.Opaque, image.Point{})
	return func(x, y int) geom.Vec4 {
		if covered := mask.AlphaAt(x, y).A; covered > 0 {
			return fill(x, y).Scale(float32(covered) / 255)
		}
		return geom.Vec4{}
	}
}
