package soundfile

import (
	"math"
	"slices"
)

// WAVHeaderSize is the length of what [AppendWAVHeader] appends.
const WAVHeaderSize = 44

// EncodeWAV returns interleaved samples as a 16-bit WAV file.
func EncodeWAV(rate, channels int, samples []float32) []byte {
	header := AppendWAVHeader(nil, rate, channels, int64(len(samples)/channels))
	return AppendPCM16(header, samples)
}

// AppendWAVHeader appends the header of a 16-bit WAV file of so many frames.
func AppendWAVHeader(file []byte, rate, channels int, frames int64) []byte {
	frameSize := 2 * channels
	format := le.AppendUint16(nil, WAVPCM)
	format = le.AppendUint16(format, uint16(channels))
	format = le.AppendUint32(format, uint32(rate))
	format = le.AppendUint32(format, uint32(rate*frameSize))
	format = le.AppendUint16(format, uint16(frameSize))
	format = le.AppendUint16(format, 16)
	return appendHeader(file, format, frames*int64(frameSize))
}

// appendHeader appends all that comes before the samples, given the contents of the fmt chunk.
func appendHeader(file, format []byte, dataSize int64) []byte {
	padding := make([]byte, len(format)%2)
	chunks := le.AppendUint32([]byte("WAVEfmt "), uint32(len(format)))
	chunks = slices.Concat(chunks, format, padding, []byte("data"))
	chunks = le.AppendUint32(chunks, uint32(dataSize))
	file = append(file, "RIFF"...)
	file = le.AppendUint32(file, uint32(int64(len(chunks))+dataSize))
	return append(file, chunks...)
}

// AppendPCM16 appends samples from -1 to 1 as 16-bit integers, clipping those beyond.
func AppendPCM16(file []byte, samples []float32) []byte {
	file = slices.Grow(file, 2*len(samples))
	for _, s := range samples {
		var step int16
		if !math.IsNaN(float64(s)) {
			step = int16(min(max(math.RoundToEven(float64(s)*32768), -32768), 32767))
		}
		file = le.AppendUint16(file, uint16(step))
	}
	return file
}
