package soundfile

import (
	"errors"
	"fmt"
)

// The format tags of WAV files.
const (
	wavPCM        = PCM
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

// EncodeWAV returns interleaved samples as a 16-bit WAV file.
func EncodeWAV(rate, channels int, samples []float32) []byte {
	return AppendPCM16(AppendWAVHeader(nil, rate, channels, int64(len(samples)/channels)), samples)
}
