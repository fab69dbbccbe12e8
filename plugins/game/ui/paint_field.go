package ui

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// caretOf is where a field's caret stands in its text, with no width.
func (p *painter) caretOf(n *node, layout *font.Layout) geom.Rect {
	offset := int(p.state.Caret)
	if n.draft[1] > 0 {
		offset = n.draft[1]
	}
	x, line := layout.Caret(offset)
	return geom.RectXYWH(x, float32(line)*layout.LineHeight, 0, layout.LineHeight)
}

// followCaret scrolls a field's text so that what is being typed shows.
func (p *painter) followCaret(n *node) {
	layout := p.shape(n)
	room := geom.V2(n.inner(across), n.inner(down))
	end := float32(0)
	if n.kind == kindField {
		end, _ = layout.Caret(len(n.label)) // which is past any trailing space
		end = max(end, layout.Width)
	}
	if n.flags&focused != 0 && p.reveal {
		caret := p.caretOf(n, layout)
		n.scroll = n.scroll.Max(caret.Max.Sub(room)).Min(caret.Min)
	}
	n.scroll = n.scroll.Min(geom.V2(end-room.X, n.overflow())).Max(geom.Vec2{}).Round()
}

func (p *painter) paintField(n *node) {
	layout := p.shape(n)
	origin := p.textOrigin(n).Sub(n.scroll)
	caretStyle := p.styles.styleOf("caret", "", 0)
	thickness, _ := caretStyle.Width.of(0)
	clip := p.innerBox(n).Grow(thickness).Intersect(n.clip)
	mark := func(box geom.Rect, s *style) {
		box = geom.Rect{Min: box.Min.Add(origin).Round(), Max: box.Max.Add(origin).Round()}
		p.emit(n, drawn.UIShape{Box: box.Intersect(clip), Color: s.Fill.WithAlpha(s.Fill.A * s.Opacity)})
	}
	spans := func(from, to int, top float32, s *style) {
		for span := range layout.Spans(from, to) {
			y := float32(span.Line) * layout.LineHeight
			mark(geom.Rect{Min: geom.V2(span.Left, y+top), Max: geom.V2(span.Right, y+layout.LineHeight)}, s)
		}
	}
	if s := p.state; n.flags&focused != 0 {
		if n.draft[1] > 0 {
			spans(n.draft[0], n.draft[1], layout.LineHeight-thickness, caretStyle)
		} else if s.Caret != s.Anchor {
			spans(int(min(s.Caret, s.Anchor)), int(max(s.Caret, s.Anchor)), 0, p.styles.styleOf("selection", "", 0))
		}
		caret := p.caretOf(n, layout)
		caret.Min.X -= thickness / 2
		caret.Max.X += thickness / 2
		p.caret = caret.Move(origin)
		if s.Blink < 0.6 {
			mark(caret, caretStyle)
		}
	}
	if n.label == "" {
		p.paintText(n, n.caption, origin, p.styles.styleOf("placeholder", "", 0).Color.Color, clip)
	}
	p.paintText(n, n.label, origin, n.color, clip)
}
