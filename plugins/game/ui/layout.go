package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// layout gives every node its box, in time linear in their number. Widths are
// settled first, because the height of text depends on them. On each axis, nodes
// measure their content from the leaves up, and then share out their room from
// the root down; a parent always precedes its children in f.nodes.
func (f *Frame) layout() {
	for axis, extent := range [2]float32{f.surface.X, f.surface.Y} {
		for i := len(f.nodes) - 1; i > 0; i-- {
			f.measure(&f.nodes[i], axis)
		}
		f.nodes[0].size[axis] = extent
		for i := range f.nodes {
			f.share(&f.nodes[i], axis)
		}
	}
	f.position()
}

func (n *node) inner(axis int) float32 { return max(n.size[axis]-n.style.Padding.sum(axis), 0) }
func (n *node) outer(axis int) float32 { return n.size[axis] + n.style.Margin.sum(axis) }

// inFlow reports whether n is lined up with its siblings.
func (n *node) inFlow() bool { return !n.anchor.set }

// clamp holds a size within n's limits; whole is as for [length.of].
func (n *node) clamp(size float32, axis int, whole float32) float32 {
	if most, ok := [2]length{n.style.MaxWidth, n.style.MaxHeight}[axis].of(whole); ok {
		size = min(size, most)
	}
	if least, ok := [2]length{n.style.MinWidth, n.style.MinHeight}[axis].of(whole); ok {
		size = max(size, least)
	}
	return size
}

// measure finds the size that n would like, and the least that it can take.
func (f *Frame) measure(n *node, axis int) {
	want, least := f.measureContent(n, axis)
	var sum, sumLeast, count float32
	for c := f.first(n); c != nil; c = f.next(c) {
		if !c.inFlow() {
			continue
		}
		size, smallest := c.outer(axis), c.least[axis]+c.style.Margin.sum(axis)
		switch {
		case axis == n.style.Direction.axis():
			sum, sumLeast, count = sum+size, sumLeast+smallest, count+1
			least = max(least, smallest)
		case c.startsLine:
			sum, sumLeast, want, least = sum+want+n.style.Gap, sumLeast+least+n.style.Gap, size, smallest
		default:
			want, least = max(want, size), max(least, smallest)
		}
	}
	if count > 0 {
		gaps := (count - 1) * n.style.Gap
		want = sum + gaps
		if !n.wraps() {
			least = sumLeast + gaps
		}
	} else {
		want, least = want+sum, least+sumLeast
	}
	n.content[axis] = want
	if n.kind.scrolls() && axis == down {
		least = min(least, n.text.Size)
	}
	padding := n.style.Padding.sum(axis)
	want, least = want+padding, least+padding
	if fixed, ok := n.length[axis].of(-1); ok {
		want, least = fixed, fixed
	}
	n.size[axis], n.least[axis] = n.clamp(want, axis, -1), n.clamp(least, axis, -1)
}

func (n *node) wraps() bool { return n.style.Wrap && n.style.Direction.row }

// narrowestText is the width, in ems, below which text is not squeezed.
const narrowestText = 6

// measureContent measures the text or picture in n.
func (f *Frame) measureContent(n *node, axis int) (want, least float32) {
	switch {
	case n.picture != 0 && axis == across:
		if height, ok := n.length[down].of(-1); ok {
			want = height * n.natural.X / n.natural.Y
			return want, want
		}
		return n.natural.X, 0
	case n.picture != 0:
		want = n.inner(across) * n.natural.Y / n.natural.X
		return want, want
	case !n.shows:
		return 0, 0
	case axis == down:
		want = geom.Ceil(f.shape(n).Height)
		return want, want
	case n.kind.edits():
		return 0, 0 // a field does not grow as the player types
	}
	want = geom.Ceil(f.fonts.Layout(n.label, n.text).Width)
	return want, min(want, narrowestText*n.text.Size)
}

// textOptions are those of n's text once its width is known.
func (f *Frame) textOptions(n *node) font.Options {
	o := n.text
	if n.kind != kindField {
		o.Width, o.Align = max(n.inner(across), 1), n.textAlign.textAlign(f.mirrored)
	}
	return o
}

func (f *Frame) shape(n *node) *font.Layout { return f.fonts.Layout(n.label, f.textOptions(n)) }

// share fits n's children to the room inside it.
func (f *Frame) share(n *node, axis int) {
	if n.under != 0 && axis == across { // a popup is as wide as its control, which is settled by now
		n.size[axis] = max(n.size[axis], f.nodes[n.under].size[axis])
	}
	room, main := n.inner(axis), axis == n.style.Direction.axis()
	for c := f.first(n); c != nil; c = f.next(c) {
		whole := room
		if c.overlay {
			whole = n.size[axis]
		}
		available := whole - c.style.Margin.sum(axis)
		switch size, given := c.length[axis].of(whole); {
		case given:
			c.size[axis], c.least[axis] = size, size
		case c.inFlow() && main:
		case c.inFlow() && !n.wraps() && c.picture == 0 && cmp.Or(c.style.AlignSelf, n.style.Align, stretch) == stretch:
			c.size[axis] = max(available, c.least[axis])
		default:
			c.size[axis] = min(c.size[axis], max(available, c.least[axis]))
		}
		c.size[axis] = c.clamp(c.size[axis], axis, whole)
	}
	if !main {
		return
	}
	if n.wraps() {
		f.breakLines(n, room)
	}
	for first := f.inFlowFrom(f.first(n)); first != nil; {
		l := f.line(n, first)
		if spare := room - l.length; spare > 0 {
			f.grow(l, axis, spare, room)
		} else if !n.kind.scrolls() {
			f.shrink(l, axis, -spare)
		}
		first = l.end
	}
}

func (f *Frame) breakLines(n *node, room float32) {
	used := float32(0)
	for c := f.inFlowFrom(f.first(n)); c != nil; c = f.nextInFlow(c) {
		if c.startsLine = used > 0 && used+c.outer(across) > room; c.startsLine {
			used = 0
		}
		used += c.outer(across) + n.style.Gap
	}
}

// line is a run of children. Only a row that wraps has more than one.
type line struct {
	first, end    *node // end is the first of the next line, or nil
	count         int
	length, depth float32 // along and across it, with gaps and margins
}

func (f *Frame) line(n, first *node) line {
	axis := n.style.Direction.axis()
	l := line{first: first, end: first, length: -n.style.Gap}
	for l.end != nil && (l.end == first || !l.end.startsLine) {
		l.count++
		l.length += l.end.outer(axis) + n.style.Gap
		l.depth = max(l.depth, l.end.outer(1-axis))
		l.end = f.nextInFlow(l.end)
	}
	return l
}

// grow hands spare room out by weight. What one child's limit turns down goes
// to the others.
func (f *Frame) grow(l line, axis int, spare, room float32) {
	const negligible = 0.01
	hungry := func(c *node) bool {
		return c.style.Grow > 0 && c.clamp(maxLength, axis, room) > c.size[axis]
	}
	for range l.count {
		weights, offered := float32(0), spare
		for c := l.first; c != l.end; c = f.nextInFlow(c) {
			if hungry(c) {
				weights += c.style.Grow
			}
		}
		if weights == 0 || spare < negligible {
			return
		}
		for c := l.first; c != l.end; c = f.nextInFlow(c) {
			if hungry(c) {
				size := c.clamp(c.size[axis]+offered*c.style.Grow/weights, axis, room)
				spare, c.size[axis] = spare-(size-c.size[axis]), size
			}
		}
	}
}

// shrink takes an excess from children, from each as much as it has to give.
func (f *Frame) shrink(l line, axis int, excess float32) {
	var slack float32
	for c := l.first; c != l.end; c = f.nextInFlow(c) {
		slack += max(c.size[axis]-c.least[axis], 0)
	}
	for c := l.first; c != l.end && slack > 0; c = f.nextInFlow(c) {
		c.size[axis] -= max(c.size[axis]-c.least[axis], 0) * min(excess/slack, 1)
	}
}

// position places and clips every node, now that all sizes are known.
func (f *Frame) position() {
	root := &f.nodes[0]
	root.box = geom.Rect{Max: f.surface}
	root.clip = root.box
	for i := range f.nodes {
		n := &f.nodes[i]
		if n.kind.scrolls() && !n.kind.edits() {
			n.scroll.Y = geom.Round(geom.Clamp(n.scroll.Y, 0, n.overflow()))
		}
		if n.overlay { // what it hangs under is placed by now, as it was declared first
			f.placeOverlay(n)
		}
		f.placeFlow(n)
		for c := f.first(n); c != nil; c = f.next(c) {
			if !c.inFlow() && !c.overlay {
				f.place(n, c, [2]float32{c.anchored(n, across), c.anchored(n, down)})
			}
		}
	}
}

// overflow is how far n can scroll.
func (n *node) overflow() float32 { return max(n.content[down]-n.inner(down), 0) }

func (n *node) anchored(parent *node, axis int) float32 {
	return n.anchor.at[axis] * (parent.inner(axis) - n.outer(axis))
}

func (f *Frame) placeFlow(n *node) {
	main := n.style.Direction.axis()
	cross := 1 - main
	var at [2]float32
	for first := f.inFlowFrom(f.first(n)); first != nil; {
		l := f.line(n, first)
		if !n.wraps() {
			l.depth = n.inner(cross)
		}
		spare, gap := max(n.inner(main)-l.length, 0), n.style.Gap
		if n.style.Justify == between && l.count > 1 {
			gap += spare / float32(l.count-1)
		}
		at[main] = spare * n.style.Justify.share()
		for c := l.first; c != l.end; c = f.nextInFlow(c) {
			own := at
			own[cross] += (l.depth - c.outer(cross)) * cmp.Or(c.style.AlignSelf, n.style.Align).share()
			own[down] -= n.scroll.Y
			f.place(n, c, own)
			at[main] += c.outer(main) + gap
		}
		at[cross] += l.depth + n.style.Gap
		first = l.end
	}
}

// place puts a child at a point counted from the inner corner of its parent.
func (f *Frame) place(parent, c *node, at [2]float32) {
	x := at[across] + parent.style.Padding[across][0] + c.style.Margin[across][0] + c.style.Offset.X
	y := at[down] + parent.style.Padding[down][0] + c.style.Margin[down][0] + c.style.Offset.Y
	if f.mirrored {
		x = parent.size[across] - x - c.size[across]
	}
	c.moveTo(parent.corner.Add(geom.V2(x, y)))
	if c.clip = parent.clip; parent.kind.scrolls() {
		c.clip = parent.clip.Intersect(parent.box)
	}
}

// placeOverlay puts a menu over the whole surface, a popup under its control,
// or over it when there is no room, and a pinned node on its point.
func (f *Frame) placeOverlay(n *node) {
	var at geom.Vec2
	if under := &f.nodes[n.under]; n.under != 0 {
		at = geom.V2(under.box.Min.X, under.box.Max.Y+n.style.Gap)
		if at.Y+n.size[down] > f.surface.Y {
			at.Y = max(under.box.Min.Y-n.style.Gap-n.size[down], 0)
		}
	} else if n.pinned {
		at = n.pin.Sub(geom.V2(n.size[across], n.size[down]).Scale(0.5))
	}
	n.moveTo(at)
	n.clip = f.nodes[0].clip
}

// moveTo keeps corners on whole pixels, so that edges and text stay sharp.
func (n *node) moveTo(corner geom.Vec2) {
	n.corner = corner
	n.box = geom.Rect{Min: corner.Round(), Max: corner.Add(geom.V2(n.size[across], n.size[down])).Round()}
}
