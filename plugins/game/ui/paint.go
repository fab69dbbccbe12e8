package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// paint turns the nodes into shapes for the renderer, and elements for the next
// tick's input and the probe. Menus go over everything else.
func (f *Frame) paint() {
	f.shapes, f.elements, f.tree, f.caret = f.shapes[:0], f.elements[:0], f.tree[:0], geom.Rect{}
	root := &f.nodes[0]
	f.paintBox(root, root.box, root.style)
	for _, menus := range [2]bool{false, true} {
		for c := f.first(root); c != nil; c = f.next(c) {
			if f.isMenu(c) == menus {
				f.paintNode(c)
			}
		}
	}
}

// isMenu reports whether a child of the root is, holds or belongs to a menu.
func (f *Frame) isMenu(n *node) bool {
	return n.modal != 0 || n.child != 0 && f.first(n).kind == kindDialog
}

func (f *Frame) paintNode(n *node) {
	s := n.style
	if n.kind.edits() {
		f.followCaret(n)
	}
	if n.kind != kindPart {
		f.record(n)
	}
	if n.opacity > 0 && n.box.Grow(s.ShadowBlur+s.ShadowOffset.Len()+1).Overlaps(n.clip) {
		f.paintBox(n, n.box, s)
		switch inner := f.innerBox(n); {
		case n.kind.edits():
			f.paintField(n)
		case n.shows:
			f.paintText(n, n.label, f.textOrigin(n), n.color, n.clip)
		case n.picture != 0:
			f.emit(n, drawn.UIShape{Kind: drawn.UIImage, Box: inner, Image: n.picture, Color: geom.White()})
		case n.icon != "":
			f.emit(n, drawn.UIShape{Kind: drawn.UIIcon, Box: inner, Text: f.world.Text(n.icon), Color: n.color})
		}
	}
	for c := f.first(n); c != nil; c = f.next(c) {
		f.paintNode(c)
	}
	if n.kind.scrolls() && n.overflow() > 0 {
		f.paintThumb(n)
	}
}

func (f *Frame) emit(n *node, shape drawn.UIShape) {
	shape.Color.A *= n.opacity
	if shape.Clip = cmp.Or(shape.Clip, n.clip); shape.Color.A > 0 && !shape.Clip.Empty() {
		f.shapes = append(f.shapes, shape)
	}
}

func (f *Frame) paintBox(n *node, box geom.Rect, s *style) {
	if box.Empty() {
		return
	}
	f.emit(n, drawn.UIShape{Box: box.Move(s.ShadowOffset.Round()), Color: s.Shadow.Color, Radius: s.Radius, Blur: s.ShadowBlur})
	f.emit(n, drawn.UIShape{Box: box, Color: s.Fill.Color, Radius: s.Radius})
	if s.Image != "" {
		f.emit(n, drawn.UIShape{Kind: drawn.UIImage, Box: box, Color: geom.White(), Image: f.picture(s.Image), Slice: s.Slice, Radius: s.Slice * f.scale})
	}
	if s.Border > 0 {
		f.emit(n, drawn.UIShape{Box: box, Color: s.BorderColor.Color, Radius: s.Radius, Stroke: s.Border})
	}
}

// innerBox is n's box less its padding.
func (f *Frame) innerBox(n *node) geom.Rect {
	p := n.style.Padding
	if f.mirrored {
		p[across][0], p[across][1] = p[across][1], p[across][0]
	}
	return geom.Rect{Min: n.box.Min.Add(geom.V2(p[across][0], p[down][0])), Max: n.box.Max.Sub(geom.V2(p[across][1], p[down][1]))}
}

// textOrigin is the corner of n's text before scrolling. All but a text area's
// is centred from top to bottom.
func (f *Frame) textOrigin(n *node) geom.Vec2 {
	at := f.innerBox(n).Min
	if n.kind != kindTextArea {
		at.Y += (n.inner(down) - n.content[down]) / 2
	}
	return at.Round()
}

func (f *Frame) paintText(n *node, text string, at geom.Vec2, color geom.Color, clip geom.Rect) {
	if text == "" || clip.Empty() {
		return
	}
	o := f.textOptions(n)
	shape := drawn.UIShape{
		Kind: drawn.UIText, Box: geom.Rect{Min: at, Max: at}, Clip: clip, Color: n.textShadow,
		Text: f.world.Text(text), Font: f.world.Text(o.Font), Size: o.Size, LineHeight: o.LineHeight, Wrap: o.Width, Align: uint8(o.Align),
	}
	shadow := shape
	shadow.Box = shape.Box.Move(geom.V2(0, geom.Ceil(o.Size/14)))
	f.emit(n, shadow)
	shape.Color = color
	f.emit(n, shape)
}

func (f *Frame) paintThumb(n *node) {
	s := f.styleOf("thumb", "", 0)
	width, _ := s.Width.of(n.box.Width())
	track := n.box.Grow(-n.style.Radius / 3)
	height := max(track.Height()*n.box.Height()/(n.box.Height()+n.overflow()), 4*width)
	at := geom.V2(track.Max.X-width, track.Min.Y+(track.Height()-height)*n.scroll.Y/n.overflow())
	if f.mirrored {
		at.X = track.Min.X
	}
	f.paintBox(n, geom.Rect{Min: at.Round(), Max: at.Add(geom.V2(width, height)).Round()}, s)
}

// caretOf is where a field's caret stands in its text, with no width.
func (f *Frame) caretOf(n *node, layout *font.Layout) geom.Rect {
	offset := int(f.state.Caret)
	if n.draft[1] > 0 {
		offset = n.draft[1]
	}
	x, line := layout.Caret(offset)
	return geom.RectXYWH(x, float32(line)*layout.LineHeight, 0, layout.LineHeight)
}

// followCaret scrolls a field's text so that what is being typed shows.
func (f *Frame) followCaret(n *node) {
	layout := f.shape(n)
	room, end := geom.V2(n.inner(across), n.inner(down)), float32(0)
	if n.kind == kindField {
		end, _ = layout.Caret(len(n.label)) // which is past any trailing space
		end = max(end, layout.Width)
	}
	if n.flags&focused != 0 && f.reveal {
		caret := f.caretOf(n, layout)
		n.scroll = n.scroll.Max(caret.Max.Sub(room)).Min(caret.Min)
	}
	n.scroll = n.scroll.Min(geom.V2(end-room.X, n.overflow())).Max(geom.Vec2{}).Round()
}

func (f *Frame) paintField(n *node) {
	layout, origin := f.shape(n), f.textOrigin(n).Sub(n.scroll)
	caretStyle := f.styleOf("caret", "", 0)
	thickness, _ := caretStyle.Width.of(0)
	clip := f.innerBox(n).Grow(thickness).Intersect(n.clip)
	mark := func(box geom.Rect, s *style) {
		box = geom.Rect{Min: box.Min.Add(origin).Round(), Max: box.Max.Add(origin).Round()}
		f.emit(n, drawn.UIShape{Box: box.Intersect(clip), Color: s.Fill.WithAlpha(s.Fill.A * s.Opacity)})
	}
	spans := func(from, to int, top float32, s *style) {
		for span := range layout.Spans(from, to) {
			y := float32(span.Line) * layout.LineHeight
			mark(geom.Rect{Min: geom.V2(span.Left, y+top), Max: geom.V2(span.Right, y+layout.LineHeight)}, s)
		}
	}
	if s := f.state; n.flags&focused != 0 {
		if n.draft[1] > 0 {
			spans(n.draft[0], n.draft[1], layout.LineHeight-thickness, caretStyle)
		} else if s.Caret != s.Anchor {
			spans(int(min(s.Caret, s.Anchor)), int(max(s.Caret, s.Anchor)), 0, f.styleOf("selection", "", 0))
		}
		caret := f.caretOf(n, layout)
		caret.Min.X, caret.Max.X = caret.Min.X-thickness/2, caret.Max.X+thickness/2
		if f.caret = caret.Move(origin); s.Blink < 0.6 {
			mark(caret, caretStyle)
		}
	}
	if n.label == "" {
		f.paintText(n, n.caption, origin, f.styleOf("placeholder", "", 0).Color.Color, clip)
	}
	f.paintText(n, n.label, origin, n.color, clip)
}
