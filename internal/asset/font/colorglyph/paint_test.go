package colorglyph

import (
	"bytes"
	"testing"

	opentype "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Each paint runs from red to blue, and is asked how blue it is at (25.5, 0.5), where a unit is a pixel.
func TestGradientsTransformsAndComposites(t *testing.T) {
	face, err := opentype.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	face.CPAL = opentype.CPAL{{{Red: 255, Alpha: 255}, {Blue: 255, Alpha: 255}}}
	const one = 1 << 14
	line := tables.ColorLine{
		ColorStops: []tables.ColorStop{{Alpha: one}, {StopOffset: one, PaletteIndex: 1, Alpha: one}},
	}
	reflected := tables.ColorLine{Extend: tables.ExtendReflect, ColorStops: line.ColorStops}
	across := tables.PaintLinearGradient{ColorLine: line, X1: 100, Y2: 100}
	for name, c := range map[string]struct {
		paint tables.PaintTable
		blue  float32
	}{
		"linear":    {across, 0.255},
		"reflected": {tables.PaintLinearGradient{ColorLine: reflected, X1: 20, Y2: 1}, 0.725},
		"radial":    {tables.PaintRadialGradient{ColorLine: line, Radius0: 10, Radius1: 60}, 0.31},
		"sweep": {tables.PaintSweepGradient{
			ColorLine:  line,
			CenterX:    25,
			CenterY:    -999,
			StartAngle: -one,
			EndAngle:   one,
		}, 0.25},
		"scaled": {tables.PaintScaleUniformAroundCenter{Paint: across, Scale: one / 2, CenterX: 10}, 0.41},
		"turned": {tables.PaintRotateAroundCenter{Paint: across, Angle: one / 2, CenterY: -60}, 0.605},
		"source in": {tables.PaintComposite{
			SourcePaint: across, CompositeMode: tables.CompositeSrcIn, BackdropPaint: tables.PaintSolid{Alpha: one / 2},
		}, 0.1275},
	} {
		p := painter{face: face}
		if got := p.shader(c.paint, geom.AffineIdentity(), 0)(25, 0).Z; geom.Abs(got-c.blue) > 0.002 {
			t.Errorf("%s: got %v, want %v", name, got, c.blue)
		}
	}
}
