package canvas

import (
	"math/bits"
	"sync"

	"github.com/ogkernel/ogkernel/internal/render/frame"
)

// states numbers the states of a pen's quads, the zero one first. It is safe for concurrent use.
type states struct {
	mu   sync.Mutex
	list []frame.State
	ids  map[frame.State]uint32
}

func (s *states) reset() {
	if s.ids == nil {
		s.ids = map[frame.State]uint32{}
	}
	clear(s.ids)
	clear(s.list) // so that they keep no picture alive
	s.list = append(s.list[:0], frame.State{})
}

func (s *states) id(state frame.State) uint32 {
	if state == (frame.State{}) {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	id, known := s.ids[state]
	if !known {
		id = uint32(len(s.list))
		s.ids[state] = id
		s.list = append(s.list, state)
	}
	return id
}

// pictureSet is a set of pictures' indices, as bits.
type pictureSet []uint64

func (s *pictureSet) add(index uint16) {
	for int(index/64) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[index/64] |= 1 << (index % 64)
}

func (s *pictureSet) addAll(other pictureSet) {
	for len(*s) < len(other) {
		*s = append(*s, 0)
	}
	for i, word := range other {
		(*s)[i] |= word
	}
}

// appendTo lists the members but 0, which is no picture.
func (s pictureSet) appendTo(list []uint16) []uint16 {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if index := 64*i + bits.TrailingZeros64(word); index != 0 {
				list = append(list, uint16(index))
			}
		}
	}
	return list
}
