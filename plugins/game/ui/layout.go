package ui

import "cmp"

// layouter sizes and places a tree's nodes.
type layouter struct {
	*tree
	texts textSizes
}

// run gives every node its box, in time linear in their number. Widths are
// settled first, because the height of text depends on them. On each axis, nodes
// measure their content from the leaves up, and then share out their room from
// the root down; a parent always precedes its children among the nodes.
func (lay *layouter) run() {
	for axis, extent := range [2]float32{lay.surface.X, lay.surface.Y} {
		for i := len(lay.nodes) - 1; i > 0; i-- {
			lay.measure(&lay.nodes[i], axis)
		}
		lay.nodes[0].size[axis] = extent
		for i := range lay.nodes {
			lay.share(&lay.nodes[i], axis)
		}
	}
	lay.position()
	lay.texts.sweep()
}

func (n *node) inner(axis int) float32 { return max(n.size[axis]-n.style.Padding.sum(axis), 0) }
func (n *node) outer(axis int) float32 { return n.size[axis] + n.style.Margin.sum(axis) }

// inFlow reports whether n is lined up with its siblings.
func (n *node) inFlow() bool { return !n.anchor.set }

// clamp holds a size within n's limits; whole is as for [length.of].
// The theme has no say in a side that [Frame.Size] gave.
func (n *node) clamp(size float32, axis int, whole float32) float32 {
	if [2]float32{n.modifiers.size.X, n.modifiers.size.Y}[axis] > 0 {
		return size
	}
	if most, ok := [2]length{n.style.MaxWidth, n.style.MaxHeight}[axis].of(whole); ok {
		size = min(size, most)
	}
	if least, ok := [2]length{n.style.MinWidth, n.style.MinHeight}[axis].of(whole); ok {
		size = max(size, least)
	}
	return size
}

// measure finds the size that n would like, and the least that it can take.
func (lay *layouter) measure(n *node, axis int) {
	want, least := lay.measureContent(n, axis)
	var sum, sumLeast, count float32
	for c := lay.first(n); c != nil; c = lay.next(c) {
		if !c.inFlow() {
			continue
		}
		size := c.outer(axis)
		smallest := c.least[axis] + c.style.Margin.sum(axis)
		switch {
		case axis == n.style.Direction.axis():
			sum += size
			sumLeast += smallest
			count++
			least = max(least, smallest)
		case c.startsLine:
			sum = sum + want + n.style.Gap
			sumLeast = sumLeast + least + n.style.Gap
			want = size
			least = smallest
		default:
			want, least = max(want, size), max(least, smallest)
		}
	}
	switch {
	case n.columns > 0 && axis == across:
		want, least = lay.measureColumns(n)
	case count > 0:
		gaps := (count - 1) * n.style.Gap
		want = sum + gaps
		if !n.wraps() {
			least = sumLeast + gaps
		}
	default:
		want += sum
		least += sumLeast
	}
	n.content[axis] = want
	if n.kind == kindRows { // whose size does not depend on the rows that happen to be declared
		n.content[down] = n.rest
		want = [2]float32{down: min(n.above+n.rest, lay.surface.Y)}[axis]
		least = min(least, want)
	}
	if n.kind.scrolls() && axis == down {
		least = min(least, n.text.Size)
	}
	padding := n.style.Padding.sum(axis)
	want += padding
	least += padding
	if fixed, ok := n.length[axis].of(-1); ok {
		want, least = fixed, fixed
	}
	n.size[axis] = n.clamp(want, axis, -1)
	n.least[axis] = n.clamp(least, axis, -1)
}

func (n *node) wraps() bool { return n.style.Wrap && n.style.Direction.row }

// narrowestText is the width, in ems, below which text is not squeezed.
const narrowestText = 6

// measureContent measures the text or picture in n.
func (lay *layouter) measureContent(n *node, axis int) (want, least float32) {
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
		want = lay.texts.measure(lay.fonts, n.label, lay.textOptions(n)).Y
		return want, want
	case n.kind.edits():
		return 0, 0 // a field does not grow as the player types
	}
	want = lay.texts.measure(lay.fonts, n.label, n.text).X
	return want, min(want, narrowestText*n.text.Size)
}

// share fits n's children to the room inside it.
func (lay *layouter) share(n *node, axis int) {
	if n.kind == kindOptions && axis == across { // they are as wide as their control, which is settled by now
		n.size[axis] = max(n.size[axis], lay.nodes[n.under].size[axis])
	}
	room := n.inner(axis)
	main := axis == n.style.Direction.axis()
	for c := lay.first(n); c != nil; c = lay.next(c) {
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
	switch {
	case n.columns > 0 && axis == across:
		lay.shareColumns(n)
	case n.columns > 0:
		lay.shareRows(n)
	case main:
		lay.shareLines(n, axis, room)
	}
}

// shareLines grows or shrinks n's children until each line of them fills the room.
func (lay *layouter) shareLines(n *node, axis int, room float32) {
	if n.wraps() {
		lay.breakLines(n, room)
	}
	for first := lay.inFlowFrom(lay.first(n)); first != nil; {
		l := lay.line(n, first)
		if spare := room - l.length; spare > 0 {
			lay.grow(l, axis, spare, room)
		} else if !n.kind.scrolls() {
			lay.shrink(l, axis, -spare)
		}
		first = l.end
	}
}

func (lay *layouter) breakLines(n *node, room float32) {
	used := float32(0)
	for c := lay.inFlowFrom(lay.first(n)); c != nil; c = lay.nextInFlow(c) {
		c.startsLine = used > 0 && used+c.outer(across) > room
		if c.startsLine {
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

func (lay *layouter) line(n, first *node) line {
	axis := n.style.Direction.axis()
	l := line{first: first, end: first, length: -n.style.Gap}
	for l.end != nil && (l.end == first || !l.end.startsLine) {
		l.count++
		l.length += l.end.outer(axis) + n.style.Gap
		l.depth = max(l.depth, l.end.outer(1-axis))
		l.end = lay.nextInFlow(l.end)
	}
	return l
}

// grow hands spare room out by weight. What one child's limit turns down goes
// to the others.
func (lay *layouter) grow(l line, axis int, spare, room float32) {
	const negligible = 0.01
	canGrow := func(c *node) bool {
		return c.style.Grow > 0 && c.clamp(maxLength, axis, room) > c.size[axis]
	}
	for range l.count {
		weights := float32(0)
		offered := spare
		for c := l.first; c != l.end; c = lay.nextInFlow(c) {
			if canGrow(c) {
				weights += c.style.Grow
			}
		}
		if weights == 0 || spare < negligible {
			return
		}
		for c := l.first; c != l.end; c = lay.nextInFlow(c) {
			if canGrow(c) {
				size := c.clamp(c.size[axis]+offered*c.style.Grow/weights, axis, room)
				spare -= size - c.size[axis]
				c.size[axis] = size
			}
		}
	}
}

// shrink takes an excess from children, from each as much as it has to give.
func (lay *layouter) shrink(l line, axis int, excess float32) {
	var slack float32
	for c := l.first; c != l.end; c = lay.nextInFlow(c) {
		slack += max(c.size[axis]-c.least[axis], 0)
	}
	for c := l.first; c != l.end && slack > 0; c = lay.nextInFlow(c) {
		c.size[axis] -= max(c.size[axis]-c.least[axis], 0) * min(excess/slack, 1)
	}
}
