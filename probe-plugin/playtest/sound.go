package playtest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"golang.org/x/image/riff"
)

// Sound measures a recording. Peak and RMS are over all channels, 1 being full scale.
type Sound struct {
	Rate, Frames int
	Peak, RMS    float64
}

// WAV measures a recording made by listen, which is 16-bit PCM.
func (r *Run) WAV(name string) (Sound, error) {
	data, err := r.read(name)
	if err != nil {
		return Sound{}, err
	}
	sound, err := measure(data)
	if err != nil {
		return Sound{}, fmt.Errorf("%s is not a 16-bit WAV: %w", name, err)
	}
	return sound, nil
}

func measure(wav []byte) (Sound, error) {
	var format struct {
		Tag, Channels     uint16
		Rate, BytesPerSec uint32
		FrameBytes, Bits  uint16
	}
	_, chunks, err := riff.NewReader(bytes.NewReader(wav))
	for err == nil {
		var id riff.FourCC
		var chunk io.Reader
		id, _, chunk, err = chunks.Next()
		switch string(id[:]) {
		case "fmt ":
			err = binary.Read(chunk, binary.LittleEndian, &format)
		case "data":
			if format.Bits != 16 || format.Channels == 0 {
				return Sound{}, fmt.Errorf("it has %d channels of %d bits", format.Channels, format.Bits)
			}
			samples, err := io.ReadAll(chunk)
			sound := levels(samples)
			sound.Rate, sound.Frames = int(format.Rate), len(samples)/2/int(format.Channels)
			return sound, err
		}
	}
	return Sound{}, err
}

func levels(samples []byte) (s Sound) {
	count := len(samples) / 2
	for i := range count {
		level := math.Abs(float64(int16(binary.LittleEndian.Uint16(samples[2*i:]))) / 32768)
		s.Peak = max(s.Peak, level)
		s.RMS += level * level / float64(count)
	}
	s.RMS = math.Sqrt(s.RMS)
	return s
}
