package sound

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// The format tags of WAV files.
const (
	wavPCM        = 1
	wavMSADPCM    = 2
	wavFloat      = 3
	wavALaw       = 6
	wavMuLaw      = 7
	wavIMAADPCM   = 0x11
	wavExtensible = 0xfffe
)

// readWAV counts the samples that are present, whatever the data chunk claims:
// recorders that were interrupted, or wrote to a pipe, leave its size wrong.
func readWAV(file []byte) (Info, error) {
	if len(file) < 12 || string(file[8:12]) != "WAVE" {
		return Info{}, errors.New("the RIFF file is not a WAV file")
	}
	var format []byte
	for rest := file[12:]; len(rest) >= 8; {
		size := int(min(int64(le.Uint32(rest[4:])), int64(len(rest)-8)))
		switch string(rest[:4]) {
		case "fmt ":
			format = rest[8 : 8+size]
		case "data":
			return wavInfo(format, size)
		}
		rest = rest[min(8+size+size&1, len(rest)):]
	}
	return Info{}, errCutOff
}

func wavInfo(format []byte, dataSize int) (Info, error) {
	if len(format) < 16 || le.Uint16(format[12:]) == 0 {
		return Info{}, errors.New("it has no usable fmt chunk before its data")
	}
	tag, blockSize, bits := le.Uint16(format), int(le.Uint16(format[12:])), le.Uint16(format[14:])
	if tag == wavExtensible && len(format) >= 26 {
		tag = le.Uint16(format[24:])
	}
	info := Info{"wav", int(le.Uint32(format[4:])), int(le.Uint16(format[2:])), int64(dataSize / blockSize)}
	switch {
	case tag == wavPCM && bits <= 32, tag == wavFloat && bits == 32, tag == wavALaw, tag == wavMuLaw:
	case (tag == wavMSADPCM || tag == wavIMAADPCM) && len(format) >= 20:
		info.Frames *= int64(le.Uint16(format[18:])) // frames in a block
	default:
		return Info{}, fmt.Errorf("WAV format %#x with %d bits is not supported", tag, bits)
	}
	return info, nil
}

// WAVHeaderSize is the length of what [AppendWAVHeader] appends.
const WAVHeaderSize = 44

// AppendWAVHeader appends the header of a 16-bit WAV file of so many frames.
func AppendWAVHeader(file []byte, rate, channels int, frames int64) []byte {
	frameSize := 2 * channels
	dataSize := uint32(frames * int64(frameSize))
	file = le.AppendUint32(append(file, "RIFF"...), WAVHeaderSize-8+dataSize)
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, wavPCM), uint16(channels))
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

// EncodeWAV returns interleaved samples as a 16-bit WAV file.
func EncodeWAV(rate, channels int, samples []float32) []byte {
	return AppendPCM16(AppendWAVHeader(nil, rate, channels, int64(len(samples)/channels)), samples)
}
