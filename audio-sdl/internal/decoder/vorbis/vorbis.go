// Package vorbis decodes the packets of a Vorbis I stream.
package vorbis

import (
	"math/bits"
	"slices"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"
)

// Decoder decodes one stream.
type Decoder struct {
	modes       []mode
	short, long *transform
	channels    []channel
	joined      []float32 // the spectra of an interleaved residue
	previous    int       // the size of the last block, or 0
}

type channel struct {
	floor    []int // empty if it is silent
	coded    bool  // it has a residue: it, or one that it is coupled with, is not silent
	spectrum []float32
	block    []float32
	tail     []float32 // the second half of the last block
}

// New reads the first and the third header of a stream.
func New(identification, setup []byte) (*Decoder, error) {
	const channelsAt, sizesAt = 11, 28
	if len(identification) <= sizesAt {
		return nil, errSetup
	}
	short := 1 << (identification[sizesAt] & 15)
	long := 1 << (identification[sizesAt] >> 4)
	if short < 64 || short > long || long > 8192 {
		return nil, errSetup
	}
	d := &Decoder{
		short:    newTransform(short),
		long:     newTransform(long),
		channels: make([]channel, identification[channelsAt]),
	}
	for i := range d.channels {
		d.channels[i] = channel{spectrum: make([]float32, long/2), block: make([]float32, long)}
	}
	d.joined = make([]float32, len(d.channels)*long/2)
	var err error
	d.modes, err = readSetup(setup, len(d.channels))
	return d, err
}

// Decode appends the interleaved samples from the middle of the last block to the middle of a packet's.
// As the specification asks, it passes over a packet that is not one of sound.
func (d *Decoder) Decode(out []float32, packet []byte) ([]float32, error) {
	r := &bitstream.Reader{Data: packet, LowFirst: true}
	isHeader := r.Flag()
	index := r.Read(bits.Len(uint(len(d.modes) - 1)))
	if isHeader || index >= len(d.modes) || r.Overrun() {
		return out, nil
	}
	m := d.modes[index]
	own, before, after := d.short, d.short, d.short
	if m.long {
		own = d.long
		before = d.readNeighbour(r)
		after = d.readNeighbour(r)
	}
	d.readSpectra(r, m.mapping, own.size/2)
	for i := range d.channels {
		c := &d.channels[i]
		c.block = c.block[:own.size]
		own.invert(c.spectrum, c.block)
		shape(c.block, before.slope, after.slope)
	}
	return d.overlap(out, own.size), nil
}

func (d *Decoder) readNeighbour(r *bitstream.Reader) *transform {
	if r.Flag() {
		return d.long
	}
	return d.short
}

func (d *Decoder) readSpectra(r *bitstream.Reader, m *mapping, length int) {
	for i := range d.channels {
		c := &d.channels[i]
		c.floor = m.submaps[m.submapOf[i]].floor.read(r, c.floor[:0])
		c.coded = len(c.floor) > 0
		c.spectrum = c.spectrum[:length]
		clear(c.spectrum)
	}
	for _, pair := range m.couplings {
		magnitude, angle := &d.channels[pair.magnitude], &d.channels[pair.angle]
		magnitude.coded = magnitude.coded || angle.coded
		angle.coded = magnitude.coded
	}
	for submap := range m.submaps {
		d.readResidue(r, m, submap)
	}
	for _, pair := range slices.Backward(m.couplings) {
		uncouple(d.channels[pair.magnitude].spectrum, d.channels[pair.angle].spectrum)
	}
	for i, c := range d.channels {
		if len(c.floor) == 0 {
			clear(c.spectrum)
		} else {
			m.submaps[m.submapOf[i]].floor.apply(c.floor, c.spectrum)
		}
	}
}

func (d *Decoder) readResidue(r *bitstream.Reader, m *mapping, submap int) {
	var all, coded [][]float32
	for i, c := range d.channels {
		if m.submapOf[i] != submap {
			continue
		}
		all = append(all, c.spectrum)
		if c.coded {
			coded = append(coded, c.spectrum)
		}
	}
	if len(coded) == 0 {
		return
	}
	res := m.submaps[submap].residue
	if res.kind != interleaved {
		res.read(r, coded)
		return
	}
	joined := d.joined[:len(all)*len(all[0])]
	clear(joined)
	res.read(r, [][]float32{joined})
	for c, spectrum := range all {
		for i := range spectrum {
			spectrum[i] = joined[i*len(all)+c]
		}
	}
}

// uncouple turns square polar coordinates back into two channels.
func uncouple(magnitudes, angles []float32) {
	for i, magnitude := range magnitudes {
		angle := angles[i]
		difference := angle
		if magnitude <= 0 {
			difference = -angle
		}
		if angle > 0 {
			angles[i] = magnitude - difference
		} else {
			angles[i] = magnitude
			magnitudes[i] = magnitude + difference
		}
	}
}

// shape applies the window, whose slopes are as steep as the smaller of the blocks that meet there.
func shape(block, rise, fall []float32) {
	start := len(block)/4 - len(rise)/2
	clear(block[:start])
	for i, gain := range rise {
		block[start+i] *= gain
	}
	end := len(block)*3/4 + len(fall)/2
	clear(block[end:])
	for i, gain := range fall {
		block[end-1-i] *= gain
	}
}

// overlap lays the first quarter of the new blocks on the third quarter of the last ones.
func (d *Decoder) overlap(out []float32, size int) []float32 {
	frames := 0
	if d.previous > 0 {
		frames = d.previous/4 + size/4
	}
	at, stride := len(out), len(d.channels)
	out = append(out, make([]float32, frames*stride)...)
	lead := size/4 - d.previous/4
	for n := range d.channels {
		c := &d.channels[n]
		for i := range min(frames, len(c.tail)) {
			out[at+i*stride+n] = c.tail[i]
		}
		for i := max(-lead, 0); i < frames; i++ {
			out[at+i*stride+n] += c.block[i+lead]
		}
		c.tail = append(c.tail[:0], c.block[size/2:]...)
	}
	d.previous = size
	return out
}
