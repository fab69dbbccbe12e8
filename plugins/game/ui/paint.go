package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// painter holds what a tree comes to once it is laid out.
type painter struct {
	*tree
	styles *styleCache
	before []drawn.UIElement // as the last tick described them

	shapes    []drawn.UIShape   // for the renderer
	caret     geom.Rect         // for an input method
	elements  []element         // for the next tick's input
	described []drawn.UIElement // for the probe
}

// paint turns the nodes into shapes for the renderer, and elements for the next
// tick's input and the probe. Menus go over everything else.
func (p *painter) paint(before []drawn.UIElement) {
	p.before = before
	p.shapes = p.shapes[:0]
	p.elements = p.elements[:0]
	p.described = p.described[:0]
	p.caret = geom.Rect{}
	root := &p.nodes[0]
	p.paintBox(root, root.box, root.style)
	for _, menus := range [2]bool{false, true} {
		for c := p.first(root); c != nil; c = p.next(c) {
			if p.isMenu(c) == menus {
				p.paintNode(c)
			}
		}
	}
}

// isMenu reports whether a child of the root is, holds or belongs to a menu.
func (tr *tree) isMenu(n *node) bool {
	return n.modal != 0 || n.child != 0 && tr.first(n).kind == kindDialog
}

func (p *painter) paintNode(n *node) {
	s := n.style
	if n.kind.edits() {
		p.followCaret(n)
	}
	if n.kind != kindPart {
		p.record(n)
	}
	if n.opacity > 0 && n.box.Grow(s.ShadowBlur+s.ShadowOffset.Len()+1).Overlaps(n.clip) {
		p.paintBox(n, n.box, s)
		switch inner := p.innerBox(n); {
		case n.kind.edits():
			p.paintField(n)
		case n.shows:
			p.paintText(n, n.label, p.textOrigin(n), n.color, n.clip)
		case n.picture != 0:
			p.emit(n, drawn.UIShape{Kind: drawn.UIImage, Box: inner, Image: n.picture, Color: geom.White()})
		case n.icon != "":
			p.emit(n, drawn.UIShape{Kind: drawn.UIIcon, Box: inner, Text: p.world.Text(n.icon), Color: n.color})
		}
	}
	for c := p.first(n); c != nil; c = p.next(c) {
		p.paintNode(c)
	}
	if n.kind.scrolls() && n.overflow() > 0 {
		p.paintThumb(n)
	}
}

func (p *painter) emit(n *node, shape drawn.UIShape) {
	shape.Color.A *= n.opacity
	shape.Clip = cmp.Or(shape.Clip, n.clip)
	if shape.Color.A > 0 && !shape.Clip.Empty() {
		p.shapes = append(p.shapes, shape)
	}
}

func (p *painter) paintBox(n *node, box geom.Rect, s *style) {
	if box.Empty() {
		return
	}
	p.emit(n, drawn.UIShape{
		Box:    box.Move(s.ShadowOffset.Round()),
		Color:  s.Shadow.Color,
		Radius: s.Radius,
		Blur:   s.ShadowBlur,
	})
	p.emit(n, drawn.UIShape{Box: box, Color: s.Fill.Color, Radius: s.Radius})
	if s.Image != "" {
		p.emit(n, drawn.UIShape{
			Kind:   drawn.UIImage,
			Box:    box,
			Color:  geom.White(),
			Image:  p.picture(s.Image),
			Slice:  s.Slice,
			Radius: s.Slice * p.scale,
		})
	}
	if s.Border > 0 {
		p.emit(n, drawn.UIShape{Box: box, Color: s.BorderColor.Color, Radius: s.Radius, Stroke: s.Border})
	}
}

func (p *painter) paintText(n *node, text string, at geom.Vec2, color geom.Color, clip geom.Rect) {
	if text == "" || clip.Empty() {
		return
	}
	o := p.textOptions(n)
	shape := drawn.UIShape{
		Kind: drawn.UIText, Box: geom.Rect{Min: at, Max: at}, Clip: clip, Color: n.textShadow,
		Text: p.world.Text(text), Font: p.world.Text(o.Font), Size: o.Size, LineHeight: o.LineHeight, Wrap: o.Width,
		Align: uint8(o.Align),
	}
	shadow := shape
	shadow.Box = shape.Box.Move(geom.V2(0, geom.Ceil(o.Size/14)))
	p.emit(n, shadow)
	shape.Color = color
	p.emit(n, shape)
}

func (p *painter) paintThumb(n *node) {
	s := p.styles.styleOf("thumb", "", 0)
	width, _ := s.Width.of(n.box.Width())
	track := n.box.Grow(-n.style.Radius / 3)
	height := max(track.Height()*n.box.Height()/(n.box.Height()+n.overflow()), 4*width)
	at := geom.V2(track.Max.X-width, track.Min.Y+(track.Height()-height)*n.scroll.Y/n.overflow())
	if p.mirrored {
		at.X = track.Min.X
	}
	p.paintBox(n, geom.Rect{Min: at.Round(), Max: at.Add(geom.V2(width, height)).Round()}, s)
}
