package vorbis

import "github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"

const passes = 8

// The kinds of residue.
const (
	strided     = iota // a vector is spread over its partition
	consecutive        // its values follow each other
	interleaved        // as do those of all channels, taken as one
)

// residue is the detail of a spectrum. That is cut into partitions, each of a class, and each pass adds vectors
// from the book that the class has for it.
type residue struct {
	kind       int
	begin, end int
	size       int // of a partition
	classBook  *codebook
	classes    [][passes]*codebook
}

func (r *setupReader) residue() *residue {
	res := &residue{kind: r.index(16, 3), begin: r.Read(24), end: r.Read(24), size: r.count(24)}
	res.classes = make([][passes]*codebook, r.count(6))
	res.classBook = r.book()
	used := make([]int, len(res.classes))
	for class := range used {
		used[class] = r.Read(3)
		if r.Flag() {
			used[class] |= r.Read(5) << 3
		}
	}
	for class := range used {
		for pass := range passes {
			if used[class]>>pass&1 != 0 {
				res.classes[class][pass] = r.book()
				r.check(res.classes[class][pass].vectors != nil)
			}
		}
	}
	return res
}

// read adds to some spectra for as long as the packet lasts: an encoder may end it anywhere.
func (res *residue) read(r *bitstream.Reader, spectra [][]float32) {
	partitions := max(min(res.end, len(spectra[0]))-res.begin, 0) / res.size
	perWord := res.classBook.dimensions
	classes := make([]uint8, len(spectra)*partitions)
	for pass := range passes {
		for p := range partitions {
			if pass == 0 && p%perWord == 0 {
				for i := range spectra {
					res.readClasses(r, classes[i*partitions:][p:partitions])
				}
			}
			for i, spectrum := range spectra {
				if r.Overrun() {
					return
				}
				if book := res.classes[classes[i*partitions+p]][pass]; book != nil {
					res.readPartition(r, book, spectrum[res.begin+p*res.size:])
				}
			}
		}
	}
}

// readClasses reads one word, whose digits are the classes of the next few partitions.
func (res *residue) readClasses(r *bitstream.Reader, classes []uint8) {
	digits := r.Symbol(res.classBook.code)
	for i := res.classBook.dimensions - 1; i >= 0; i-- {
		if i < len(classes) {
			classes[i] = uint8(digits % len(res.classes))
		}
		digits /= len(res.classes)
	}
}

func (res *residue) readPartition(r *bitstream.Reader, book *codebook, out []float32) {
	vectors := (res.size + book.dimensions - 1) / book.dimensions
	step, stride := book.dimensions, 1
	if res.kind == strided {
		vectors = res.size / book.dimensions
		step, stride = 1, vectors
	}
	for v := range vectors {
		vector := book.readVector(r)
		if r.Overrun() {
			return
		}
		for i, value := range vector {
			if at := v*step + i*stride; at < len(out) {
				out[at] += value
			}
		}
	}
}
