package atlas

import (
	"image"
	"math/bits"
	"slices"
)

// slot is where a picture lies in the pages. Its corner and its size are multiples of 1<<levels, so that
// each of that many smaller levels keeps it apart from its neighbours.
type slot struct {
	shape
	corner image.Point
	page   int
}

// shape is the room that a picture needs.
type shape struct {
	size   image.Point
	levels int
}

// shapeOf gives a picture levels down to about 8 texels, or further if that wastes no room.
func shapeOf(size image.Point) shape {
	longest := bits.Len(uint(max(size.X, size.Y))) - 1
	levels := max(min(longest, 3), longest-3, bits.TrailingZeros(uint(size.X|size.Y)))
	return shape{image.Pt(roundUp(size.X, levels), roundUp(size.Y, levels)), levels}
}

func roundUp(n, levels int) int { return (n + 1<<levels - 1) >> levels << levels }

// shelves hands out slots in square pages, row by row.
type shelves struct {
	side, pages int
	rows        []shelf
	tops        []int            // of the room that is left in each page that has rows
	freed       map[shape][]slot // to be used again by a picture of the same shape
}

type shelf struct{ page, y, height, used int }

func newShelves(side, pages int) shelves {
	return shelves{side: side, pages: pages, freed: map[shape][]slot{}}
}

func (s *shelves) free(old slot) { s.freed[old.shape] = append(s.freed[old.shape], old) }

// take reports false if there is no room.
func (s *shelves) take(need shape) (slot, bool) {
	if freed := s.freed[need]; len(freed) > 0 {
		s.freed[need] = freed[:len(freed)-1]
		return freed[len(freed)-1], true
	}
	row := s.findRow(need)
	if row == nil {
		row = s.addRow(need)
	}
	if row == nil {
		return slot{}, false
	}
	x := roundUp(row.used, need.levels)
	row.used = x + need.size.X
	return slot{need, image.Pt(x, roundUp(row.y, need.levels)), row.page}, true
}

// findRow looks among the latest rows for one that the shape fills at least half of.
func (s *shelves) findRow(need shape) *shelf {
	const latest = 64
	for i := len(s.rows) - 1; i >= max(len(s.rows)-latest, 0); i-- {
		row := &s.rows[i]
		fitsAcross := roundUp(row.used, need.levels)+need.size.X <= s.side
		fitsDown := roundUp(row.y, need.levels)+need.size.Y <= row.y+row.height
		if fitsAcross && fitsDown && 2*need.size.Y > row.height {
			return row
		}
	}
	return nil
}

func (s *shelves) addRow(need shape) *shelf {
	if max(need.size.X, need.size.Y) > s.side {
		return nil
	}
	page := slices.IndexFunc(s.tops, func(top int) bool { return roundUp(top, need.levels)+need.size.Y <= s.side })
	if page < 0 && len(s.tops) == s.pages {
		return nil
	}
	if page < 0 {
		page = len(s.tops)
		s.tops = append(s.tops, 0)
	}
	y := roundUp(s.tops[page], need.levels)
	s.tops[page] = y + need.size.Y
	s.rows = append(s.rows, shelf{page: page, y: y, height: need.size.Y})
	return &s.rows[len(s.rows)-1]
}
