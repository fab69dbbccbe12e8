package ui

import (
	"fmt"
	"strconv"
	"unsafe"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// context is what every part of the UI knows of the tick that is being declared.
type context struct {
	world   *world.World
	state   *state
	assets  *asset.Store
	fonts   *font.Library
	devices *game.Devices
	warn    func(error) // of a mistake of the game's, which the UI carries on past

	scale    float32 // surface pixels for each of the theme's
	surface  geom.Vec2
	mirrored bool // the language runs from right to left
	dt       float32

	last    shownTree // the tree as the player saw it
	intents intents   // what they did to it since
	reveal  bool      // the focus moved, and should be scrolled into view

	scratch []byte // the bytes of this tick's formatted strings
}

// since returns the scratch bytes from an offset on, as a string for this tick.
func (ctx *context) since(from int) string {
	return unsafe.String(unsafe.SliceData(ctx.scratch[from:]), len(ctx.scratch)-from)
}

func (ctx *context) sprintf(format string, args ...any) string {
	from := len(ctx.scratch)
	ctx.scratch = fmt.Appendf(ctx.scratch, format, args...)
	return ctx.since(from)
}

func (ctx *context) number(n float64, bits int) string {
	from := len(ctx.scratch)
	ctx.scratch = strconv.AppendFloat(ctx.scratch, n, 'f', -1, bits)
	return ctx.since(from)
}

func (ctx *context) picture(file string) asset.Image {
	ctx.assets.Register(file)
	return asset.Image(ctx.world.Asset(file))
}

// textOptions are those of n's text once its width is known.
func (ctx *context) textOptions(n *node) font.Options {
	o := n.text
	if n.kind != kindField {
		o.Width = max(n.inner(across), 1)
		o.Align = n.textAlign.textAlign(ctx.mirrored)
	}
	return o
}

func (ctx *context) shape(n *node) *font.Layout { return ctx.fonts.Layout(n.label, ctx.textOptions(n)) }

// innerBox is n's box less its padding.
func (ctx *context) innerBox(n *node) geom.Rect {
	p := n.style.Padding
	if ctx.mirrored {
		p[across][0], p[across][1] = p[across][1], p[across][0]
	}
	return geom.Rect{
		Min: n.box.Min.Add(geom.V2(p[across][0], p[down][0])),
		Max: n.box.Max.Sub(geom.V2(p[across][1], p[down][1])),
	}
}

// textOrigin is the corner of n's text before scrolling. All but a text area's
// is centred from top to bottom.
func (ctx *context) textOrigin(n *node) geom.Vec2 {
	at := ctx.innerBox(n).Min
	if n.kind != kindTextArea {
		at.Y += (n.inner(down) - n.content[down]) / 2
	}
	return at.Round()
}
