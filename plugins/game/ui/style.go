package ui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// style is everything that a theme can say about a node. Its fields are the
// keys of a theme's tables, which docs/ui.md describes.
type style struct {
	Direction           direction
	Wrap                bool
	Gap                 float32
	Padding, Margin     edges
	Width, Height       length
	MinWidth, MinHeight length
	MaxWidth, MaxHeight length
	Grow                float32
	Align, AlignSelf    placement
	Justify             placement
	Anchor              anchor
	Offset              geom.Vec2

	Fill         color
	Image        string
	Slice        float32 // in the image's pixels
	Radius       float32
	Border       float32
	BorderColor  color
	Shadow       color
	ShadowBlur   float32
	ShadowOffset geom.Vec2
	Opacity      float32

	// Children inherit these when they leave them out.
	Color      color
	Font       string
	FontSize   float32
	LineHeight float32
	TextAlign  placement
	TextShadow color
}

// scale turns the theme's lengths into surface pixels.
func (s *style) scale(by float32) {
	for _, v := range []*float32{&s.Gap, &s.Radius, &s.Border, &s.ShadowBlur, &s.FontSize} {
		*v *= by
	}
	for _, l := range []*length{&s.Width, &s.Height, &s.MinWidth, &s.MinHeight, &s.MaxWidth, &s.MaxHeight} {
		if l.unit == pixels {
			l.value *= by
		}
	}
	for axis := range 2 {
		for side := range 2 {
			s.Padding[axis][side] *= by
			s.Margin[axis][side] *= by
		}
	}
	s.Offset = s.Offset.Scale(by)
	s.ShadowOffset = s.ShadowOffset.Scale(by)
}

// The axes, which index sizes and edges.
const (
	across = 0
	down   = 1
)

// direction is the axis along which a node lines up its children.
type direction struct{ row bool }

func (d direction) axis() int {
	if d.row {
		return across
	}
	return down
}

func (d *direction) UnmarshalText(text []byte) error {
	i, err := keyword(text, "column", "row")
	d.row = i == 1
	return err
}

// placement says where things go when there is room to spare.
type placement uint8

const (
	unset placement = iota
	start
	center
	end
	stretch // for align
	between // for justify
)

func (p *placement) UnmarshalText(text []byte) error {
	i, err := keyword(text, "start", "center", "end", "stretch", "between")
	*p = placement(i + 1)
	return err
}

// share is how much of the spare room goes before the thing placed.
func (p placement) share() float32 { return [...]float32{center: 0.5, end: 1, between: 0}[p] }

// textAlign follows the direction of the language, not that of each text, so
// that a name in another script stays in line with its neighbours.
func (p placement) textAlign(mirrored bool) font.Align {
	switch {
	case p == center:
		return font.Center
	case (p == end) != mirrored:
		return font.Right
	}
	return font.Left
}

func keyword(text []byte, words ...string) (int, error) {
	i := slices.Index(words, string(text))
	if i < 0 {
		return i, fmt.Errorf("%q is not one of %s", text, strings.Join(words, ", "))
	}
	return i, nil
}

// length is a number of pixels, a percentage of the parent's inside, or "auto".
type length struct {
	value float32
	unit  unit
}

type unit uint8

const (
	auto unit = iota
	pixels
	fraction
)

// of returns the length in pixels, or false when it is auto or is a fraction of
// a whole that is not yet known, which a negative whole stands for.
func (l length) of(whole float32) (float32, bool) {
	if l.unit == fraction {
		return l.value * whole, whole >= 0
	}
	return l.value, l.unit == pixels
}

func (l *length) UnmarshalTOML(value any) error {
	if value == "auto" {
		*l = length{}
		return nil
	}
	n, ok := number(value)
	*l = length{n, pixels}
	if text, _ := value.(string); strings.HasSuffix(text, "%") {
		percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 32)
		n, ok = number(percent / 100)
		*l = length{n, fraction}
		ok = ok && err == nil
	}
	if !ok || n < 0 {
		return errors.New(`want a number from 0, a percentage such as "50%", or "auto"`)
	}
	return nil
}

// edges holds, for each axis, the lengths before and after.
type edges [2][2]float32

func (e edges) sum(axis int) float32 { return e[axis][0] + e[axis][1] }

func (e *edges) UnmarshalTOML(value any) error {
	switch n := numbers(value); len(n) {
	case 1:
		*e = edges{{n[0], n[0]}, {n[0], n[0]}}
	case 2:
		*e = edges{{n[1], n[1]}, {n[0], n[0]}}
	case 4:
		*e = edges{{n[3], n[1]}, {n[0], n[2]}}
	default:
		return errors.New("want a number, [vertical, horizontal] or [top, right, bottom, left]")
	}
	return nil
}

// anchor takes a node out of its parent's flow, and puts the point that far
// across and down itself on the same point of the parent.
type anchor struct {
	at  [2]float32
	set bool
}

func (a *anchor) UnmarshalTOML(value any) error {
	n := numbers(value)
	if len(n) != 2 {
		return errors.New("want [x, y], from [0, 0] at the top left to [1, 1] at the bottom right")
	}
	*a = anchor{[2]float32(n), true}
	return nil
}

// color is "#rrggbb" or "#rrggbbaa". A theme replaces names before it gets here.
type color struct {
	geom.Color
	set bool // so that a transparent one is not taken for none
}

// or returns the colour, or if the theme gives none, the one that is inherited.
func (c color) or(inherited geom.Color) geom.Color {
	if c.set {
		return c.Color
	}
	return inherited
}

func (c *color) UnmarshalText(text []byte) (err error) {
	c.set = true
	c.Color, err = geom.ParseColor(string(text))
	return err
}

// maxLength keeps infinities, and the NaNs that they breed, out of layouts.
const maxLength = 1e6

func number(value any) (float32, bool) {
	switch v := value.(type) {
	case int64:
		return number(float64(v))
	case float64:
		return float32(v), v >= -maxLength && v <= maxLength
	}
	return 0, false
}

// numbers reads one number or an array of them, or returns nil.
func numbers(value any) []float32 {
	items, isArray := value.([]any)
	if !isArray {
		items = []any{value}
	}
	var all []float32
	for _, item := range items {
		n, ok := number(item)
		if !ok {
			return nil
		}
		all = append(all, n)
	}
	return all
}
