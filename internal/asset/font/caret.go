package font

import (
	"iter"
	"math"
)

// Caret returns where a caret before the given byte offset of the text stands.
// Where a line wraps, that is the start of the next.
func (l *Layout) Caret(offset int) (x float32, line int) {
	for line+1 < len(l.Lines) && l.Lines[line+1].Start <= offset {
		line++
	}
	x = l.Lines[line].X
	for _, c := range l.cellsOf(line) {
		if offset < c.end {
			return c.leading, line
		}
		x = c.trailing
	}
	return x, line
}

// Offset returns the byte offset of the caret position on a line that is
// nearest to x. A line out of range means the first or the last.
func (l *Layout) Offset(x float32, line int) int {
	line = min(max(line, 0), len(l.Lines)-1)
	best := l.Lines[line].Start
	nearest := math.Inf(1)
	consider := func(edge float32, offset int) {
		if distance := math.Abs(float64(edge - x)); distance < nearest {
			best = offset
			nearest = distance
		}
	}
	cells := l.cellsOf(line)
	for _, c := range cells {
		consider(c.leading, c.start)
	}
	wraps := line+1 < len(l.Lines) && l.Lines[line+1].Start == l.Lines[line].End
	if len(cells) > 0 && !wraps {
		consider(cells[len(cells)-1].trailing, l.Lines[line].End)
	}
	return best
}

// Span is a stretch of one line.
type Span struct {
	Line        int
	Left, Right float32
}

// Spans yields the stretches that the bytes from start to end cover. A line has
// several where the range crosses a change of direction.
func (l *Layout) Spans(start, end int) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		touching := l.Size / 1024
		for line := range l.Lines {
			open := false
			span := Span{}
			for _, c := range l.cellsOf(line) {
				if c.start < start || c.start >= end {
					continue
				}
				left := min(c.leading, c.trailing)
				right := max(c.leading, c.trailing)
				if open && left <= span.Right+touching && right >= span.Left-touching {
					span.Left = min(span.Left, left)
					span.Right = max(span.Right, right)
					continue
				}
				if open && !yield(span) {
					return
				}
				open = true
				span = Span{line, left, right}
			}
			if open && !yield(span) {
				return
			}
		}
	}
}

func (l *Layout) cellsOf(line int) []cell {
	return l.cells[l.Lines[line].firstCell:l.Lines[line].endCell]
}
