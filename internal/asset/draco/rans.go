package draco

import (
	"errors"
	"fmt"
)

// Entropy coding is by asymmetric numeral systems (rANS), whose bytes are read from the last to the first.

const (
	taggedScheme = 0 // the bit length of each group is coded, and its values follow as plain bits
	rawScheme    = 1 // each value is coded

	tagPrecision = 12      // bits in the probabilities of bit lengths
	bitBase      = 1 << 12 // the least state of a decoder of bits
	maxAlphabet  = 1 << 22
)

var errProbabilities = errors.New("a table of probabilities does not add up")

// ransState is the coded bytes that are left, and the number that has been taken from their end.
type ransState struct {
	data  []byte
	value uint32
	base  uint32 // value is topped up to at least this
}

// ransState reads a block of coded bytes. The top two bits of its last byte say how many hold the first state.
func (s *stream) ransState(base uint32) ransState {
	data := s.bytes(s.count())
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		s.fail(errTruncated)
		return ransState{base: base}
	}
	size := 1 + int(data[len(data)-1]>>6)
	rest := len(data) - size
	value := littleEndian(data[rest:]) & (1<<(8*size-2) - 1)
	return ransState{data: data[:rest], value: value + base, base: base}
}

func (r *ransState) refill() {
	for r.value < r.base && len(r.data) > 0 {
		last := len(r.data) - 1
		r.value = r.value<<8 | uint32(r.data[last])
		r.data = r.data[:last]
	}
}

// bitDecoder decodes bits that all have one probability.
type bitDecoder struct {
	ransState
	ones uint32 // in 256
}

func (s *stream) bitDecoder() *bitDecoder {
	zeros := s.unsigned(1)
	return &bitDecoder{ransState: s.ransState(bitBase), ones: 256 - zeros}
}

func (b *bitDecoder) next() bool {
	b.refill()
	share := b.value / 256 * b.ones
	remainder := b.value % 256
	if remainder < b.ones {
		b.value = share + remainder
		return true
	}
	b.value -= share + b.ones
	return false
}

// symbolDecoder decodes symbols by a table of their probabilities.
type symbolDecoder struct {
	ransState
	precision int        // the probabilities add up to 1 << precision
	intervals []interval // of each symbol that occurs
	slots     []uint32   // the interval that each point of the whole is in
}

type interval struct{ symbol, start, size uint32 }

// symbolDecoder reads a table and the block after it. It returns nil after an error.
func (s *stream) symbolDecoder(precision int) *symbolDecoder {
	d := &symbolDecoder{precision: precision}
	alphabet := s.count()
	if alphabet > maxAlphabet {
		s.fail(errProbabilities)
	}
	for symbol := 0; symbol < alphabet && s.err == nil; symbol++ {
		// The low two bits say how many more bytes the probability has, or that a run of zeros follows.
		first := s.unsigned(1)
		if first&3 == 3 {
			symbol += int(first >> 2)
			continue
		}
		size := first>>2 | s.unsigned(int(first&3))<<6
		if len(d.slots)+int(size) > 1<<precision {
			s.fail(errProbabilities)
			break
		}
		start := uint32(len(d.slots))
		for range size {
			d.slots = append(d.slots, uint32(len(d.intervals)))
		}
		d.intervals = append(d.intervals, interval{uint32(symbol), start, size})
	}
	if len(d.slots) != 1<<precision {
		s.fail(errProbabilities)
	}
	d.ransState = s.ransState(4 << precision)
	if s.err != nil {
		return nil
	}
	return d
}

func (d *symbolDecoder) next() uint32 {
	d.refill()
	slot := d.value & (1<<d.precision - 1)
	in := d.intervals[d.slots[slot]]
	d.value = d.value>>d.precision*in.size + slot - in.start
	return in.symbol
}

// symbols reads count values, which come in groups of width. After an error they are zeros.
func (s *stream) symbols(count, width int) []uint32 {
	values := make([]uint32, count)
	if count == 0 {
		return values
	}
	switch scheme := s.uint8(); scheme {
	case taggedScheme:
		s.taggedSymbols(values, width)
	case rawScheme:
		s.rawSymbols(values)
	default:
		s.fail(fmt.Errorf("its values have the unknown coding %d", scheme))
	}
	return values
}

func (s *stream) taggedSymbols(values []uint32, width int) {
	lengths := s.symbolDecoder(tagPrecision)
	if lengths == nil {
		return
	}
	bits := bitReader{data: s.data}
	for i := 0; i < len(values); i += width {
		length := int(min(lengths.next(), 32))
		for k := range width {
			values[i+k] = bits.read(length)
		}
	}
	s.bytes(bits.bytesRead())
}

func (s *stream) rawSymbols(values []uint32) {
	symbolBits := s.uint8()
	symbols := s.symbolDecoder(min(max(3*symbolBits/2, 12), 20))
	if symbols == nil {
		return
	}
	for i := range values {
		values[i] = symbols.next()
	}
}
