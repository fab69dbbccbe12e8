package vorbis

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

// floor is the outline of a spectrum: straight lines, in decibels, through points at fixed frequencies.
// Each point is coded as its distance from the line between two earlier ones.
type floor struct {
	partitions []*floorClass
	multiplier int
	points     []floorPoint
	sorted     []int // the points from left to right
}

type floorPoint struct{ x, left, right int }

// floorClass says how a few points are coded.
type floorClass struct {
	points int
	bits   int // of the master's symbol, which choose each point's book
	master *codebook
	books  []*codebook // nil for a point that lies on the line
}

// amplitudes turns a height into a factor. The steps are equal in decibels.
var amplitudes = func() (table [256]float32) {
	const lowest = 1.0649863e-07
	for i := range table {
		table[i] = float32(math.Pow(lowest, float64(255-i)/255))
	}
	return table
}()

func (r *setupReader) floor() *floor {
	if r.Read(16) != 1 && r.err == nil {
		r.err = errors.New("it has a Vorbis floor of type 0, which only the earliest encoders wrote")
	}
	classOf := make([]int, r.Read(5))
	var classes []*floorClass
	for i := range classOf {
		classOf[i] = r.Read(4)
	}
	for _, class := range classOf {
		for len(classes) <= class {
			classes = append(classes, r.floorClass())
		}
	}
	f := &floor{multiplier: r.count(2)}
	size := r.Read(4)
	f.points = []floorPoint{{x: 0}, {x: 1 << size}}
	for _, class := range classOf {
		f.partitions = append(f.partitions, classes[class])
		for range classes[class].points {
			r.check(f.addPoint(r.Read(size)))
		}
	}
	for i := range f.points {
		f.sorted = append(f.sorted, i)
	}
	slices.SortFunc(f.sorted, func(a, b int) int { return cmp.Compare(f.points[a].x, f.points[b].x) })
	return f
}

func (r *setupReader) floorClass() *floorClass {
	c := &floorClass{points: r.count(3), bits: r.Read(2)}
	if c.bits > 0 {
		c.master = r.book()
	}
	c.books = make([]*codebook, 1<<c.bits)
	for i := range c.books {
		if book := r.index(8, len(r.books)+1); book > 0 {
			c.books[i] = r.books[book-1]
		}
	}
	return c
}

// addPoint reports false if there is one at that frequency already.
func (f *floor) addPoint(x int) bool {
	p := floorPoint{x: x, left: 0, right: 1}
	for i, other := range f.points {
		switch {
		case other.x == x:
			return false
		case other.x < x && other.x > f.points[p.left].x:
			p.left = i
		case other.x > x && other.x < f.points[p.right].x:
			p.right = i
		}
	}
	f.points = append(f.points, p)
	return true
}

// ceiling is above every height.
func (f *floor) ceiling() int { return [...]int{256, 128, 86, 64}[f.multiplier-1] }

// read appends what a packet says of each point, or nothing if the channel is silent.
func (f *floor) read(r *bitstream.Reader, coded []int) []int {
	if !r.Flag() {
		return coded
	}
	size := bits.Len(uint(f.ceiling() - 1))
	coded = append(coded, r.Read(size), r.Read(size))
	for _, class := range f.partitions {
		choices := 0
		if class.master != nil {
			choices = r.Symbol(class.master.code)
		}
		for range class.points {
			value := 0
			if book := class.books[choices%len(class.books)]; book != nil {
				value = r.Symbol(book.code)
			}
			coded = append(coded, value)
			choices >>= class.bits
		}
	}
	if r.Overrun() {
		return coded[:0]
	}
	return coded
}

// apply multiplies a spectrum by the outline. It overwrites what read gave with the points' heights.
func (f *floor) apply(heights []int, spectrum []float32) {
	const maxPoints = 2 + 31*8
	bends := [maxPoints]bool{true, true}
	for i := 2; i < len(f.points); i++ {
		p := f.points[i]
		if heights[i] != 0 {
			bends[i], bends[p.left], bends[p.right] = true, true, true
		}
		left, right := f.points[p.left].x, f.points[p.right].x
		predicted := heights[p.left] + (heights[p.right]-heights[p.left])*(p.x-left)/(right-left)
		heights[i] = f.height(predicted, heights[i])
	}
	x, y := 0, min(heights[0]*f.multiplier, 255)
	for _, i := range f.sorted[1:] {
		if !bends[i] {
			continue
		}
		nextX, nextY := f.points[i].x, min(max(heights[i]*f.multiplier, 0), 255)
		for at := x; at < min(nextX, len(spectrum)); at++ {
			spectrum[at] *= amplitudes[y+(nextY-y)*(at-x)/(nextX-x)]
		}
		x, y = nextX, nextY
	}
	for ; x < len(spectrum); x++ {
		spectrum[x] *= amplitudes[y]
	}
}

// height undoes the coding of a distance, which goes below and above by turns while there is room on both sides.
func (f *floor) height(predicted, coded int) int {
	above := f.ceiling() - predicted
	switch {
	case coded == 0:
		return predicted
	case coded < 2*min(above, predicted):
		return predicted + (coded>>1 ^ -(coded & 1))
	case above > predicted:
		return coded
	}
	return f.ceiling() - 1 - coded
}
