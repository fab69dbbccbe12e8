// Package soundfile reads the headers of sound files, and writes 16-bit WAV files. It decodes nothing.
package soundfile

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// PCM is the format tag of a WAV file of integers.
const PCM = 1

// WAVHeaderSize is the length of what [AppendWAVHeader] appends.
const WAVHeaderSize = 44

// AppendWAVHeader appends the header of a 16-bit WAV file of so many frames.
func AppendWAVHeader(file []byte, rate, channels int, frames int64) []byte {
	frameSize := 2 * channels
	dataSize := uint32(frames * int64(frameSize))
	file = le.AppendUint32(append(file, "RIFF"...), WAVHeaderSize-8+dataSize)
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, PCM), uint16(channels))
	file = le.AppendUint32(le.AppendUint32(file, uint32(rate)), uint32(rate*frameSize))
	file = le.AppendUint16(le.AppendUint16(file, uint16(frameSize)), 16)
	return le.AppendUint32(append(file, "data"...), dataSize)
}

// AppendPCM16 appends samples from -1 to 1 as 16-bit integers, clipping those beyond.
func AppendPCM16(file []byte, samples []float32) []byte {
	file = slices.Grow(file, 2*len(samples))
	for _, s := range samples {
		step := min(max(math.RoundToEven(float64(s)*32768), -32768), 32767)
		file = le.AppendUint16(file, uint16(int16(step)))
	}
	return file
}

// Corrupt is the fault for a file that cannot be played.
func Corrupt(path string, cause error) error {
	return fault.New("sound-corrupt", "the sound cannot be played: %w", cause).
		At(path, 0).Fix("export it again as WAV, Ogg Vorbis, MP3 or FLAC")
}
