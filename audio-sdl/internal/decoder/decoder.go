// Package decoder decodes WAV, FLAC, MP3, Ogg Vorbis and Opus files. It is all Go, so that every platform hears
// the same, and a bundle carries no library for it.
package decoder

import (
	"context"
	"fmt"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/flac"
	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/mp3"
	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder/vorbis"
	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// maxPadding is the most frames that a stream may hold beyond its length. It bounds the memory that a file with
// false headers can take.
const maxPadding = 1 << 17

// Room for the samples is reserved at once, since growing to a streamed piece's size makes five times that in garbage.
const (
	longestPacket = 1 << 13 // in frames, of any codec but FLAC
	maxReserved   = 1 << 19 // in samples, whatever the headers claim
)

// codec decodes the packets of one stream, in order.
type codec interface {
	// Decode appends a packet's interleaved samples.
	Decode(out []float32, packet []byte) ([]float32, error)
}

// Decode returns the interleaved samples of a file, at its own rate and in its own channels. It gives little more
// than the frames that info expects.
func Decode(ctx context.Context, file []byte, info sound.Info) (samples []float32, err error) {
	defer func() { // a fault in a codec costs one sound
		if cause := recover(); cause != nil {
			samples, err = nil, fmt.Errorf("the decoder failed: %v", cause)
		}
	}()
	stream, err := soundfile.Split(file)
	if err != nil {
		return nil, err
	}
	return decodeStream(ctx, stream, info.Frames+maxPadding)
}

func decodeStream(ctx context.Context, s *soundfile.Stream, maxFrames int64) ([]float32, error) {
	c, err := codecFor(s)
	if err != nil {
		return nil, err
	}
	channels := int64(s.Channels)
	samples := make([]float32, 0, min((s.Frames+longestPacket)*channels, maxReserved))
	decoded := int64(0)
	first := s.Anchor.Frame // the frame of the sound that the samples begin with
	for i, packet := range s.Packets {
		if decoded > maxFrames || ctx.Err() != nil {
			break
		}
		samples, err = c.Decode(samples, packet)
		if err != nil {
			return nil, err
		}
		decoded = int64(len(samples)) / channels
		if i+1 == s.Anchor.Packets {
			first -= decoded
		}
	}
	end := min(max(s.Frames-first, 0), decoded)
	start := min(max(-first, 0), end)
	return samples[start*channels : end*channels], ctx.Err()
}

func codecFor(s *soundfile.Stream) (codec, error) {
	switch s.Format {
	case "wav":
		return newWAV(s.Setup[0], s.Channels)
	case "flac":
		return flac.New(s.Setup[0]), nil
	case "mp3":
		return mp3.New(s.Rate, s.Channels), nil
	case "vorbis":
		return vorbis.New(s.Setup[0], s.Setup[2])
	}
	return newOpus(s.Setup[0], s.Channels)
}
