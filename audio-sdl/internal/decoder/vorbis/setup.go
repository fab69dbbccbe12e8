package vorbis

import (
	"errors"
	"math/bits"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

var errSetup = errors.New("its Vorbis headers are damaged")

// setupReader reads the setup header. It keeps its first error, and from then on gives values that are only safe.
type setupReader struct {
	bitstream.Reader
	channels int
	books    []*codebook
	room     int // for the entries and values of codebooks
	err      error
}

func (r *setupReader) check(ok bool) bool {
	if (!ok || r.Overrun()) && r.err == nil {
		r.err = errSetup
	}
	return r.err == nil
}

// count reads a number that is sent as one less.
func (r *setupReader) count(size int) int { return r.Read(size) + 1 }

// index reads a number that must be below a limit.
func (r *setupReader) index(size, limit int) int {
	i := r.Read(size)
	if !r.check(i < limit) {
		return 0
	}
	return i
}

func (r *setupReader) book() *codebook { return r.books[r.index(8, len(r.books))] }

// list reads a count, and that many of something.
func list[T any](r *setupReader, countSize int, read func() T) []T {
	items := make([]T, r.count(countSize))
	for i := range items {
		items[i] = read()
	}
	return items
}

// mode is a kind of packet.
type mode struct {
	long bool
	*mapping
}

// mapping says how each channel of a packet is coded.
type mapping struct {
	couplings []coupling
	submapOf  []int // by channel
	submaps   []submap
}

type coupling struct{ magnitude, angle int }

type submap struct {
	floor   *floor
	residue *residue
}

// readSetup returns the modes, which lead to all else that the header holds.
func readSetup(packet []byte, channels int) ([]mode, error) {
	r := &setupReader{
		Reader:   bitstream.Reader{Data: packet, At: 8 * len("\x05vorbis"), LowFirst: true},
		channels: channels,
		room:     maxBookValues,
	}
	r.books = list(r, 8, r.codebook)
	list(r, 6, func() int { return r.index(16, 1) }) // transforms in time, of which none was ever defined
	floors := list(r, 6, r.floor)
	residues := list(r, 6, r.residue)
	mappings := list(r, 6, func() *mapping { return r.mapping(floors, residues) })
	modes := list(r, 6, func() mode {
		long := r.Flag()
		r.index(32, 1) // the kinds of window and transform
		return mode{long, mappings[r.index(8, len(mappings))]}
	})
	r.check(r.Flag())
	return modes, r.err
}

func (r *setupReader) mapping(floors []*floor, residues []*residue) *mapping {
	r.index(16, 1)
	m := &mapping{submapOf: make([]int, r.channels), submaps: make([]submap, 1)}
	if r.Flag() {
		m.submaps = make([]submap, r.count(4))
	}
	if r.Flag() {
		size := bits.Len(uint(r.channels - 1))
		m.couplings = list(r, 8, func() coupling {
			return coupling{r.index(size, r.channels), r.index(size, r.channels)}
		})
	}
	r.index(2, 1) // reserved
	if len(m.submaps) > 1 {
		for channel := range m.submapOf {
			m.submapOf[channel] = r.index(4, len(m.submaps))
		}
	}
	for i := range m.submaps {
		r.Read(8) // unused
		m.submaps[i] = submap{floors[r.index(8, len(floors))], residues[r.index(8, len(residues))]}
	}
	return m
}
