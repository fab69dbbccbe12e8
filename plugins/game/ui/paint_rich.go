package ui

import (
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// paintRich draws each span as its part of the whole text, so that kerning, joining and order run across them.
func (p *painter) paintRich(n *node) {
	origin := p.textOrigin(n)
	whole := p.textShape(n.label, p.textOptions(n), origin, n.clip)
	for _, s := range p.spansOf(n) {
		if s.inline != inlineNone {
			p.paintInline(n, &s, origin)
			continue
		}
		whole.From = int32(s.start)
		whole.To = int32(s.end)
		p.emitText(n, whole, s.color.or(n.color))
	}
}

func (p *painter) paintInline(n *node, s *span, origin geom.Vec2) {
	layout := p.shape(n)
	x, line := layout.Caret(s.start)
	for room := range layout.Spans(s.start, s.end) {
		x = room.Left // which is not the caret's side in right-to-left text
	}
	size := geom.V2(s.room-2*inlineMargin, inlineHeight).Scale(layout.Size).Round()
	corner := geom.V2(x+inlineMargin*layout.Size, (float32(line)+0.5)*layout.LineHeight-size.Y/2).Add(origin).Round()
	box := geom.Rect{Min: corner, Max: corner.Add(size)}
	switch s.inline {
	case inlineIcon:
		p.emit(n, drawn.UIShape{Kind: drawn.UIIcon, Box: box, Text: p.world.Text(s.name), Color: s.color.or(n.color)})
	case inlinePicture:
		p.emit(n, drawn.UIShape{Kind: drawn.UIImage, Box: box, Image: s.picture, Color: geom.White()})
	default:
		p.paintKey(n, s, box, keyFontSize*layout.Size)
	}
}

// paintKey draws the cap of a key or of a pad's button.
func (p *painter) paintKey(n *node, s *span, box geom.Rect, fontSize float32) {
	style := p.styles.styleOf(s.inline.styles(), "", 0)
	p.paintBox(n, box, style)
	options := font.Options{
		Font: style.Font, Size: fontSize, LineHeight: box.Height() / fontSize, Width: box.Width(), Align: font.Center,
	}
	label := p.textShape(s.name, options, box.Min, n.clip)
	label.Color = style.Color.or(n.color)
	p.emit(n, label)
}
