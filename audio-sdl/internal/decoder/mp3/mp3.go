// Package mp3 decodes the frames of MPEG audio layer III, at the rates of MPEG-1, MPEG-2 and MPEG 2.5.
package mp3

import "github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/bitstream"

const (
	subbands     = 32
	slots        = 18 // the samples of a subband in a granule
	lines        = subbands * slots
	maxReservoir = 511 // how many bytes before its frame a granule may begin
)

// spectrum is one channel of a granule.
type spectrum [lines]float32

// Decoder decodes one stream.
type Decoder struct {
	mpeg1     bool
	bands     [3][]band // by blockKind
	channels  []channel
	reservoir []byte
}

type channel struct {
	granule  granule
	factors  scaleFactors
	spectrum spectrum
	filters  filterBank
}

// New returns a decoder for frames that all have that rate and that many channels.
func New(rate, channels int) *Decoder {
	return &Decoder{mpeg1: rate >= 32000, bands: edgesByRate[rate].bands(), channels: make([]channel, channels)}
}

// Decode appends a frame's interleaved samples. They are silence if its data began in frames that were not given.
func (d *Decoder) Decode(out []float32, frame []byte) ([]float32, error) {
	r := &bitstream.Reader{Data: frame}
	side := d.readSideInfo(r)
	start := len(d.reservoir) - side.lookBack
	d.reservoir = append(d.reservoir, frame[min(r.At/8, len(frame)):]...)
	r = &bitstream.Reader{Data: d.reservoir, At: 8 * start}
	for _, granules := range side.granules {
		for i := range d.channels {
			c := &d.channels[i]
			c.granule = granules[i]
			c.spectrum = spectrum{}
			if start >= 0 {
				d.readChannel(r, c, side.intensity && i == 1)
			}
		}
		if len(d.channels) == 2 {
			d.separate(side.jointStereo)
		}
		at := len(out)
		out = append(out, make([]float32, lines*len(d.channels))...)
		for i := range d.channels {
			c := &d.channels[i]
			c.filters.synthesise(&c.granule, &c.spectrum, out[at+i:], len(d.channels))
		}
	}
	d.reservoir = append(d.reservoir[:0], d.reservoir[max(len(d.reservoir)-maxReservoir, 0):]...)
	return out, nil
}

func (d *Decoder) readChannel(r *bitstream.Reader, c *channel, positions bool) {
	g := &c.granule
	end := r.At + g.size
	if d.mpeg1 {
		c.factors.readMPEG1(r, g)
	} else {
		c.factors.readMPEG2(r, g, positions)
	}
	c.spectrum.read(r, g, end)
	c.factors.apply(g, &c.spectrum)
	r.At = end
}
