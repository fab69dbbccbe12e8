package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// position places and clips every node, now that all sizes are known.
func (lay *layouter) position() {
	root := &lay.nodes[0]
	root.box = geom.Rect{Max: lay.surface}
	root.clip = root.box
	for i := range lay.nodes {
		n := &lay.nodes[i]
		if n.kind.scrolls() && !n.kind.edits() {
			n.scroll.Y = geom.Round(geom.Clamp(n.scroll.Y, 0, n.overflow()))
		}
		if n.overlay { // what it hangs under is placed by now, as it was declared first
			lay.placeOverlay(n)
		}
		if n.columns > 0 {
			lay.placeCells(n)
		} else {
			lay.placeFlow(n)
		}
		for c := lay.first(n); c != nil; c = lay.next(c) {
			if !c.inFlow() && !c.overlay {
				lay.place(n, c, [2]float32{c.anchored(n, across), c.anchored(n, down)})
			}
		}
	}
}

// overflow is how far n can scroll.
func (n *node) overflow() float32 { return max(n.content[down]-n.inner(down), 0) }

func (n *node) anchored(parent *node, axis int) float32 {
	return n.anchor.at[axis] * (parent.inner(axis) - n.outer(axis))
}

func (lay *layouter) placeFlow(n *node) {
	main := n.style.Direction.axis()
	cross := 1 - main
	var at [2]float32
	for first := lay.inFlowFrom(lay.first(n)); first != nil; {
		l := lay.line(n, first)
		if !n.wraps() {
			l.depth = n.inner(cross)
		}
		spare := max(n.inner(main)-l.length, 0)
		gap := n.style.Gap
		if n.style.Justify == between && l.count > 1 {
			gap += spare / float32(l.count-1)
		}
		at[main] = spare * n.style.Justify.share()
		for c := l.first; c != l.end; c = lay.nextInFlow(c) {
			own := at
			own[cross] += (l.depth - c.outer(cross)) * cmp.Or(c.style.AlignSelf, n.style.Align).share()
			own[down] -= n.scroll.Y
			lay.place(n, c, own)
			at[main] += c.outer(main) + gap
		}
		at[cross] += l.depth + n.style.Gap
		first = l.end
	}
}

// place puts a child at a point counted from the inner corner of its parent.
func (lay *layouter) place(parent, c *node, at [2]float32) {
	x := at[across] + parent.style.Padding[across][0] + c.style.Margin[across][0] + c.style.Offset.X
	y := at[down] + parent.style.Padding[down][0] + c.style.Margin[down][0] + c.style.Offset.Y
	if lay.mirrored {
		x = parent.size[across] - x - c.size[across]
	}
	c.moveTo(parent.corner.Add(geom.V2(x, y)))
	c.clip = parent.clip
	if parent.kind.scrolls() {
		c.clip = parent.clip.Intersect(parent.box)
	}
}

// moveTo keeps corners on whole pixels, so that edges and text stay sharp.
func (n *node) moveTo(corner geom.Vec2) {
	n.corner = corner
	n.box = geom.Rect{Min: corner.Round(), Max: corner.Add(geom.V2(n.size[across], n.size[down])).Round()}
}

// revealFocus scrolls the lists round a newly focused element until it shows.
func (lay *layouter) revealFocus() {
	if !lay.reveal || lay.state.Focus == 0 {
		return
	}
	focus := lay.find(lay.state.Focus)
	for list := lay.at(focus.parent); list != nil; list = lay.at(list.parent) {
		if list.kind.scrolls() {
			box := focus.box
			view := lay.innerBox(list)
			list.scroll.Y += min(box.Min.Y-view.Min.Y, max(box.Max.Y-view.Max.Y, 0))
			lay.position()
		}
	}
}
