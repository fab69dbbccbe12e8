package ui

// Grid lays out what body declares in columns of one width, row after row. Keys and pads move through it in all four
// directions.
func (f *Frame) Grid(id string, columns int, body func()) {
	f.add(kindGrid, "", id).columns = int32(min(max(columns, 1), maxNodes))
	f.inside(body)
}

// measureColumns returns the width that a grid would like inside, and the least that it can take.
func (lay *layouter) measureColumns(n *node) (want, least float32) {
	for c := lay.inFlowFrom(lay.first(n)); c != nil; c = lay.nextInFlow(c) {
		want = max(want, c.outer(across))
		least = max(least, c.least[across]+c.style.Margin.sum(across))
	}
	columns := float32(n.columns)
	gaps := (columns - 1) * n.style.Gap
	return want*columns + gaps, least*columns + gaps
}

func (n *node) columnWidth() float32 {
	columns := float32(n.columns)
	return max((n.inner(across)-(columns-1)*n.style.Gap)/columns, 0)
}

// shareColumns gives each cell of a grid its row and, unless it has a width of its own, that of its column.
func (lay *layouter) shareColumns(n *node) {
	width := n.columnWidth()
	count := int32(0)
	for c := lay.inFlowFrom(lay.first(n)); c != nil; c = lay.nextInFlow(c) {
		c.startsLine = count > 0 && count%n.columns == 0
		count++
		room := max(width-c.style.Margin.sum(across), 0)
		switch size, given := c.length[across].of(width); {
		case given:
			c.size[across] = size
		case c.picture != 0:
			c.size[across] = min(c.size[across], room)
		default:
			c.size[across] = c.clamp(room, across, width)
		}
	}
}

// shareRows makes each cell that has no height of its own as tall as its row.
func (lay *layouter) shareRows(n *node) {
	for first := lay.inFlowFrom(lay.first(n)); first != nil; {
		l := lay.line(n, first)
		for c := l.first; c != l.end; c = lay.nextInFlow(c) {
			if c.length[down].unit == auto && c.picture == 0 {
				c.size[down] = c.clamp(l.depth-c.style.Margin.sum(down), down, l.depth)
			}
		}
		first = l.end
	}
}

// placeCells puts each cell in the middle of its place.
func (lay *layouter) placeCells(n *node) {
	width := n.columnWidth()
	var top float32
	for first := lay.inFlowFrom(lay.first(n)); first != nil; {
		l := lay.line(n, first)
		var left float32
		for c := l.first; c != l.end; c = lay.nextInFlow(c) {
			lay.place(n, c, [2]float32{left + (width-c.outer(across))/2, top + (l.depth-c.outer(down))/2})
			left += width + n.style.Gap
		}
		top += l.depth + n.style.Gap
		first = l.end
	}
}
