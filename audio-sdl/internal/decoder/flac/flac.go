// Package flac decodes the frames of a FLAC stream, as RFC 9639 describes them.
package flac

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
)

// How a frame of two channels may hold them, in place of left and right. The side is their difference.
const (
	leftAndSide  = 8
	sideAndRight = 9
	midAndSide   = 10
)

var errDamaged = errors.New("a FLAC frame is damaged")

// fixedPredictors is the coefficients of the polynomial predictors, by order.
var fixedPredictors = [][]int{{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}}

// Decoder decodes one stream.
type Decoder struct {
	depth    int // bits in a sample
	channels [][]int
}

// New reads a STREAMINFO block.
func New(info []byte) *Decoder {
	fields := binary.BigEndian.Uint64(info[10:])
	return &Decoder{depth: int(fields>>36&31) + 1, channels: make([][]int, fields>>41&7+1)}
}

// Decode appends a frame's interleaved samples.
func (d *Decoder) Decode(out []float32, frame []byte) ([]float32, error) {
	length, body, ok := soundfile.FLACFrame(frame)
	if !ok {
		return nil, errDamaged
	}
	layout := int(frame[3] >> 4)
	if paired := layout >= leftAndSide; paired && len(d.channels) != 2 || !paired && len(d.channels) != layout+1 {
		return nil, errDamaged
	}
	r := &bitstream.Reader{Data: body}
	for i := range d.channels {
		depth := d.depth
		if layout == sideAndRight && i == 0 || (layout == leftAndSide || layout == midAndSide) && i == 1 {
			depth++
		}
		d.channels[i] = slices.Grow(d.channels[i][:0], length)[:length]
		if !readSubframe(r, d.channels[i], depth) || r.Overrun() {
			return nil, errDamaged
		}
	}
	if layout >= leftAndSide {
		unpair(layout, d.channels[0], d.channels[1])
	}
	scale := 1 / float32(int(1)<<(d.depth-1))
	for i := range length {
		for _, channel := range d.channels {
			out = append(out, float32(channel[i])*scale)
		}
	}
	return out, nil
}

// unpair makes two channels the left and the right.
func unpair(layout int, first, second []int) {
	for i := range first {
		switch layout {
		case leftAndSide:
			second[i] = first[i] - second[i]
		case sideAndRight:
			first[i] += second[i]
		case midAndSide:
			side := second[i]
			sum := first[i]<<1 | side&1
			first[i] = (sum + side) >> 1
			second[i] = (sum - side) >> 1
		}
	}
}

func readSubframe(r *bitstream.Reader, samples []int, depth int) (ok bool) {
	const constant, verbatim, fixed, linear = 0, 1, 8, 32
	kind := r.Read(7)
	wasted := 0 // low bits that are zero in every sample
	if r.Flag() {
		wasted = r.Unary() + 1
	}
	depth -= wasted
	switch {
	case depth < 1:
		return false
	case kind == constant:
		value := r.Signed(depth)
		for i := range samples {
			samples[i] = value
		}
		ok = true
	case kind == verbatim:
		readVerbatim(r, samples, depth)
		ok = true
	case kind >= fixed && kind < fixed+len(fixedPredictors) && kind-fixed <= len(samples):
		readVerbatim(r, samples[:kind-fixed], depth)
		ok = readPredicted(r, samples, fixedPredictors[kind-fixed], 0)
	case kind >= linear && kind < 2*linear && kind-linear < len(samples):
		coefficients := make([]int, kind-linear+1)
		readVerbatim(r, samples[:len(coefficients)], depth)
		precision := r.Read(4) + 1
		shift := r.Signed(5)
		readVerbatim(r, coefficients, precision)
		ok = shift >= 0 && readPredicted(r, samples, coefficients, shift)
	}
	for i := range samples {
		samples[i] <<= wasted
	}
	return ok
}

func readVerbatim(r *bitstream.Reader, values []int, size int) {
	for i := range values {
		values[i] = r.Signed(size)
	}
}

// readPredicted fills in the samples after the first few, from which the coefficients predict them.
func readPredicted(r *bitstream.Reader, samples, coefficients []int, shift int) bool {
	if !readResidual(r, samples, len(coefficients)) {
		return false
	}
	for i := len(coefficients); i < len(samples); i++ {
		sum := 0
		for back, c := range coefficients {
			sum += c * samples[i-1-back]
		}
		samples[i] += sum >> shift
	}
	return true
}

// readResidual reads partitions of Rice codes into the samples from order on.
func readResidual(r *bitstream.Reader, samples []int, order int) bool {
	parameterBits := 4 + r.Read(2)
	partitions := 1 << r.Read(4)
	size := len(samples) / partitions
	if parameterBits > 5 || size*partitions != len(samples) || size < order {
		return false
	}
	for p := range partitions {
		part := samples[max(p*size, order) : (p+1)*size]
		parameter := r.Read(parameterBits)
		if escape := 1<<parameterBits - 1; parameter == escape {
			readVerbatim(r, part, r.Read(5))
			continue
		}
		for i := range part {
			folded := r.Unary()<<parameter | r.Read(parameter)
			part[i] = folded>>1 ^ -(folded & 1)
		}
	}
	return true
}
