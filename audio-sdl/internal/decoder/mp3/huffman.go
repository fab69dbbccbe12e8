package mp3

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

// table is a Huffman code, with what each symbol stands for.
type table struct {
	code   *bitstream.Code
	values [][2]int
}

// tables is by number. The ones that stand for all zeros are nil.
var tables = sync.OnceValue(func() (all [34]*table) {
	for number, words := range codeWords {
		all[number] = newTable(words)
	}
	for i := range 8 { // these differ only in their linBits
		all[16+i], all[24+i] = all[16], all[24]
	}
	return all
})

func newTable(words string) *table {
	const base = 36
	t := &table{}
	var lengths []uint8
	for word := range strings.FieldsSeq(words) {
		n, _ := strconv.ParseInt(word, base, 0) // the tables are ours, and right
		lengths = append(lengths, uint8(n/base/base))
		t.values = append(t.values, [2]int{int(n / base % base), int(n % base)})
	}
	t.code, _ = bitstream.NewCode(lengths)
	return t
}

// powers undoes the quantiser, which takes each value to the power of three quarters.
var powers = sync.OnceValue(func() []float32 {
	powers := make([]float32, 15+1<<13)
	for i := range powers {
		powers[i] = float32(float64(i) * math.Cbrt(float64(i)))
	}
	return powers
})

// read fills an empty spectrum from the bits before end.
func (s *spectrum) read(r *bitstream.Reader, g *granule, end int) {
	all := tables()
	line := 0
	for region, regionEnd := range [...]int{g.regionEnds[0], g.regionEnds[1], lines} {
		regionEnd = min(regionEnd, 2*g.pairs)
		if number := g.tables[region]; all[number] != nil {
			all[number].readPairs(r, s[line:regionEnd], linBits[number])
		}
		line = regionEnd
	}
	quads := all[g.quadTable]
	for ; line+4 <= lines && r.At < end; line += 4 {
		set := quads.values[r.Symbol(quads.code)][1]
		for i := range 4 {
			if set&(8>>i) != 0 {
				s[line+i] = signed(r, 1)
			}
		}
		if r.At > end { // it was padding
			clear(s[line : line+4])
		}
	}
}

func (t *table) readPairs(r *bitstream.Reader, out []float32, extraBits int) {
	magnitudes := powers()
	for line := 0; line < len(out); line += 2 {
		for i, value := range t.values[r.Symbol(t.code)] {
			if value == 15 {
				value += r.Read(extraBits)
			}
			if value != 0 {
				out[line+i] = signed(r, magnitudes[value])
			}
		}
	}
}

func signed(r *bitstream.Reader, magnitude float32) float32 {
	if r.Flag() {
		return -magnitude
	}
	return magnitude
}
