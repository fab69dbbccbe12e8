package decoder

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pion/opus"
)

const (
	opusRate      = 48000
	maxOpusFrames = 5760 // in a packet
)

var (
	errOpusHeader = errors.New("its Opus header is damaged")
	errOpusPacket = errors.New("an Opus packet is damaged")
)

// opusCodec decodes Opus as RFC 7845 puts it in a file: streams of one or two channels, a packet of each end to end.
type opusCodec struct {
	streams []*opusStream
	sources []byte // for each channel, which of all the streams' channels it is; any other number is silence
	gain    float32
}

type opusStream struct {
	opus.Decoder
	channels int
	samples  []float32
}

func newOpus(header []byte, channels int) (codec, error) {
	const gainAt, familyAt, streamsAt, stereoAt, sourcesAt = 16, 18, 19, 20, 21
	if len(header) <= familyAt {
		return nil, errOpusHeader
	}
	decibels := float64(int16(le.Uint16(header[gainAt:]))) / 256
	c := &opusCodec{gain: float32(math.Pow(10, decibels/20))}
	streams, stereo := 1, channels-1
	switch {
	case header[familyAt] == 0 && channels <= 2:
		c.sources = []byte{0, 1}[:channels]
	case len(header) >= sourcesAt+channels && header[streamsAt] > 0 && int(header[streamsAt]) <= channels:
		streams, stereo = int(header[streamsAt]), int(header[stereoAt])
		c.sources = header[sourcesAt:][:channels]
	default:
		return nil, errOpusHeader
	}
	for i := range streams {
		s := &opusStream{channels: 1}
		if i < stereo {
			s.channels = 2
		}
		s.samples = make([]float32, maxOpusFrames*s.channels)
		if err := s.Init(opusRate, s.channels); err != nil {
			return nil, err
		}
		c.streams = append(c.streams, s)
	}
	return c, nil
}

func (c *opusCodec) Decode(out []float32, packet []byte) ([]float32, error) {
	frames := 0
	for i, s := range c.streams {
		own := packet
		if i < len(c.streams)-1 {
			own, packet = cutOpusPacket(packet)
		}
		if len(own) == 0 {
			return nil, errOpusPacket
		}
		var err error
		frames, err = s.DecodeToFloat32(own, s.samples)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errOpusPacket, err)
		}
	}
	at := len(out)
	out = append(out, make([]float32, frames*len(c.sources))...)
	for channel, source := range c.sources {
		c.copyChannel(int(source), out[at:], channel)
	}
	return out, nil
}

func (c *opusCodec) copyChannel(source int, out []float32, channel int) {
	for _, s := range c.streams {
		if source >= s.channels {
			source -= s.channels
			continue
		}
		for i := range len(out) / len(c.sources) {
			out[i*len(c.sources)+channel] = s.samples[i*s.channels+source] * c.gain
		}
		return
	}
}

// cutOpusPacket takes off a packet that says how long its last frame is (RFC 6716, appendix B), and returns it
// without that length, as a decoder expects it. It returns nil if the data is too short.
func cutOpusPacket(data []byte) (packet, rest []byte) {
	at := 0
	next := func() (b int) {
		if at < len(data) {
			b = int(data[at])
		}
		at++
		return b
	}
	length := func() int {
		n := next()
		if n >= 252 {
			n += 4 * next()
		}
		return n
	}
	size := 0  // of all that follows the header, but for the frames of the last length
	equal := 1 // how many of those there are
	const twoEqual, twoUnequal, counted = 1, 2, 3
	switch next() & 3 {
	case twoEqual:
		equal = 2
	case twoUnequal:
		size = length()
	case counted:
		const unequal, padded, count = 0x80, 0x40, 0x3f
		flags := next()
		for more := flags&padded != 0; more; {
			padding := next()
			more = padding == 255
			size += min(padding, 254)
		}
		for equal = flags & count; flags&unequal != 0 && equal > 1; equal-- {
			size += length()
		}
	}
	header := at
	size += equal * length()
	if at+size > len(data) {
		return nil, nil
	}
	return slices.Concat(data[:header], data[at:at+size]), data[at+size:]
}
