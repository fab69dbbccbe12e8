package colorglyph

import (
	"cmp"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// A field says how far along its line of colours a gradient is at a point, and whether it reaches there.
type field func(at geom.Vec2) (float32, bool)

func linear(g tables.PaintLinearGradient) field {
	start := point(g.X0, g.Y0)
	along := point(g.X1, g.Y1).Sub(start)
	level := point(g.X2, g.Y2).Sub(start) // along which the colour stays the same
	return func(at geom.Vec2) (float32, bool) {
		return at.Sub(start).Cross(level) / along.Cross(level), along.Cross(level) != 0
	}
}

// radial finds the last of the circles between two that passes through a point.
func radial(g tables.PaintRadialGradient) field {
	center := point(g.X0, g.Y0)
	radius := float32(g.Radius0)
	shift := point(g.X1, g.Y1).Sub(center)
	growth := float32(g.Radius1) - radius
	return func(at geom.Vec2) (float32, bool) {
		at = at.Sub(center)
		a := shift.LenSq() - growth*growth
		b := at.Dot(shift) + radius*growth
		c := at.LenSq() - radius*radius
		if a == 0 {
			return c / (2 * b), b != 0 && radius+c/(2*b)*growth >= 0
		}
		if b*b < a*c {
			return 0, false
		}
		root := geom.Sqrt(b*b - a*c)
		t := max((b+root)/a, (b-root)/a)
		if radius+t*growth < 0 {
			t = min((b+root)/a, (b-root)/a)
		}
		return t, radius+t*growth >= 0
	}
}

func sweep(g tables.PaintSweepGradient) field {
	// The angles are stored less half a turn.
	start := angle(g.StartAngle) + geom.Pi
	end := angle(g.EndAngle) + geom.Pi
	return func(at geom.Vec2) (float32, bool) {
		turned := geom.Wrap(at.Sub(point(g.CenterX, g.CenterY)).Angle(), geom.Tau)
		return (turned - start) / (end - start), end != start
	}
}

type stop struct {
	offset float32
	color  geom.Vec4
}

func (p *painter) gradient(line tables.ColorLine, toPixels geom.Affine, progress field) shader {
	if len(line.ColorStops) == 0 || toPixels.Det() == 0 {
		return transparent
	}
	var stops []stop
	for _, s := range line.ColorStops {
		stops = append(stops, stop{fraction(s.StopOffset), p.color(s.PaletteIndex, fraction(s.Alpha))})
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	first := stops[0].offset
	span := stops[len(stops)-1].offset - stops[0].offset
	toUnits := toPixels.Inverse()
	return func(x, y int) geom.Vec4 {
		t, reached := progress(toUnits.Point(geom.V2(float32(x)+0.5, float32(y)+0.5)))
		switch {
		case !reached:
			return geom.Vec4{}
		case line.Extend == tables.ExtendRepeat && span > 0:
			t = first + geom.Wrap(t-first, span)
		case line.Extend == tables.ExtendReflect && span > 0:
			t = first + span - geom.Abs(geom.Wrap(t-first, 2*span)-span)
		}
		next := slices.IndexFunc(stops, func(s stop) bool { return s.offset > t })
		switch next {
		case -1:
			return stops[len(stops)-1].color
		case 0:
			return stops[0].color
		}
		from := stops[next-1]
		to := stops[next]
		return from.color.Lerp(to.color, geom.Unlerp(from.offset, to.offset, t))
	}
}

// composite combines two premultiplied colours by one of Porter and Duff's operators, or by a blend mode. The
// modes that fonts do not use are taken as source over.
func composite(mode tables.CompositeMode, source, backdrop geom.Vec4) geom.Vec4 {
	shares := [...][2]float32{
		tables.CompositeClear:    {0, 0},
		tables.CompositeSrc:      {1, 0},
		tables.CompositeDest:     {0, 1},
		tables.CompositeSrcOver:  {1, 1 - source.W},
		tables.CompositeDestOver: {1 - backdrop.W, 1},
		tables.CompositeSrcIn:    {backdrop.W, 0},
		tables.CompositeDestIn:   {0, source.W},
		tables.CompositeSrcOut:   {1 - backdrop.W, 0},
		tables.CompositeDestOut:  {0, 1 - source.W},
		tables.CompositeSrcAtop:  {backdrop.W, 1 - source.W},
		tables.CompositeDestAtop: {1 - backdrop.W, source.W},
		tables.CompositeXor:      {1 - backdrop.W, 1 - source.W},
		tables.CompositePlus:     {1, 1},
	}
	if int(mode) < len(shares) {
		return source.Scale(shares[mode][0]).Add(backdrop.Scale(shares[mode][1]))
	}
	alone := composite(tables.CompositeXor, source, backdrop)
	if source.W == 0 || backdrop.W == 0 {
		return alone
	}
	s := source.Scale(1 / source.W)
	b := backdrop.Scale(1 / backdrop.W)
	mixed := geom.V4(blend(mode, s.X, b.X), blend(mode, s.Y, b.Y), blend(mode, s.Z, b.Z), 1)
	return alone.Add(mixed.Scale(source.W * backdrop.W))
}

func blend(mode tables.CompositeMode, s, b float32) float32 {
	switch mode {
	case tables.CompositeMultiply:
		return s * b
	case tables.CompositeScreen:
		return s + b - s*b
	case tables.CompositeSoftLight:
		if s <= 0.5 {
			return b - (1-2*s)*b*(1-b)
		}
		return b + (2*s-1)*(geom.Sqrt(b)-b)
	}
	return s
}
