package ui

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// painter holds what a tree comes to once it is laid out.
type painter struct {
	*tree
	styles *styleCache
	before []drawn.UIElement // as the last tick described them

	order   []*node // the children of the nodes that are being painted, from back to front
	opacity float32 // of what is being painted, on top of its own
	again   bool    // it has been listed already

	shapes    []drawn.UIShape   // for the renderer
	caret     geom.Rect         // for an input method
	elements  []element         // for the next tick's input
	described []drawn.UIElement // for the probe
}

// paint turns the nodes into shapes for the renderer, and elements for the next
// tick's input and the probe.
func (p *painter) paint(before []drawn.UIElement) {
	p.before = before
	p.shapes = p.shapes[:0]
	p.elements = p.elements[:0]
	p.described = p.described[:0]
	p.caret = geom.Rect{}
	p.opacity = 1
	root := &p.nodes[0]
	p.paintBox(root, root.box, root.style)
	p.paintChildren(root)
	p.paintCarried()
}

func (p *painter) paintChildren(n *node) {
	from := len(p.order)
	for c := p.first(n); c != nil; c = p.next(c) {
		p.order = append(p.order, c)
	}
	to := len(p.order)
	slices.SortStableFunc(p.order[from:], p.compareDepths)
	for i := from; i < to; i++ {
		p.paintNode(p.order[i])
	}
	p.order = p.order[:from]
}

// compareDepths orders siblings from back to front. On the surface, menus go over the rest of their layer, and
// tooltips over everything.
func (p *painter) compareDepths(a, b *node) int {
	if a.parent != 0 {
		return cmp.Compare(a.layer, b.layer)
	}
	return cmp.Or(compareBools(a.inert, b.inert), cmp.Compare(a.stack, b.stack), compareBools(p.isMenu(a), p.isMenu(b)))
}

func compareBools(a, b bool) int { return int(flagIf(a, 1)) - int(flagIf(b, 1)) }

// isMenu reports whether a child of the root is, holds or belongs to a menu.
func (tr *tree) isMenu(n *node) bool {
	return n.modal != 0 || n.child != 0 && tr.first(n).kind == kindDialog
}

// leftBehind is the opacity of a widget in its own place, while it is being carried.
const leftBehind = 0.35

func (p *painter) paintNode(n *node) {
	s := n.style
	if n.kind.edits() {
		p.followCaret(n)
	}
	if n.kind != kindPart && !p.again {
		p.record(n)
	}
	opacity := p.opacity
	if n.flags&dragged != 0 && !p.again {
		p.opacity *= leftBehind
	}
	if n.opacity > 0 && n.box.Grow(s.ShadowBlur+s.ShadowOffset.Len()+1).Overlaps(n.clip) {
		p.paintBox(n, n.box, s)
		switch inner := p.innerBox(n); {
		case n.kind.edits():
			p.paintField(n)
		case n.rich:
			p.paintRich(n)
		case n.shows:
			p.paintText(n, n.label, p.textOrigin(n), n.color, n.clip)
		case n.picture != 0:
			p.emit(n, drawn.UIShape{Kind: drawn.UIImage, Box: inner, Image: n.picture, Color: geom.White()})
		case n.icon != "":
			p.emit(n, drawn.UIShape{Kind: drawn.UIIcon, Box: inner, Text: p.world.Text(n.icon), Color: n.color})
		}
	}
	p.paintChildren(n)
	if n.kind.scrolls() && n.above+n.overflow() > 0 {
		p.paintThumb(n)
	}
	p.opacity = opacity
}

func (p *painter) emit(n *node, shape drawn.UIShape) {
	shape.Color.A *= n.opacity * p.opacity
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
	p.emitText(n, p.textShape(text, p.textOptions(n), at, clip), color)
}

func (p *painter) textShape(text string, o font.Options, at geom.Vec2, clip geom.Rect) drawn.UIShape {
	return drawn.UIShape{
		Kind: drawn.UIText, Box: geom.Rect{Min: at, Max: at}, Clip: clip,
		Text: p.world.Text(text), To: int32(len(text)), Font: p.world.Text(o.Font), Styles: p.world.Text(o.Styles),
		Size: o.Size, LineHeight: o.LineHeight, Wrap: o.Width, Align: uint8(o.Align),
	}
}

// emitText draws a text over its shadow.
func (p *painter) emitText(n *node, shape drawn.UIShape, color geom.Color) {
	shadow := shape
	shadow.Color = n.textShadow
	shadow.Box = shape.Box.Move(geom.V2(0, geom.Ceil(shape.Size/14)))
	p.emit(n, shadow)
	shape.Color = color
	p.emit(n, shape)
}

func (p *painter) paintThumb(n *node) {
	s := p.styles.styleOf("thumb", "", 0)
	width, _ := s.Width.of(n.box.Width())
	track := n.box.Grow(-n.style.Radius / 3)
	travel := n.above + n.overflow()
	height := max(track.Height()*n.box.Height()/(n.box.Height()+travel), 4*width)
	at := geom.V2(track.Max.X-width, track.Min.Y+(track.Height()-height)*(n.above+n.scroll.Y)/travel)
	if p.mirrored {
		at.X = track.Min.X
	}
	p.paintBox(n, geom.Rect{Min: at.Round(), Max: at.Add(geom.V2(width, height)).Round()}, s)
}
