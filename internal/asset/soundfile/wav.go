package soundfile

import (
	"errors"
	"fmt"
)

// The format tags of WAV files.
const (
	WAVPCM        = 1
	WAVMSADPCM    = 2
	WAVFloat      = 3
	WAVALaw       = 6
	WAVMuLaw      = 7
	WAVIMAADPCM   = 0x11
	wavExtensible = 0xfffe
)

func isExtensible(format []byte) bool { return len(format) >= 26 && le.Uint16(format) == wavExtensible }

// WAVFormat returns the format tag of a fmt chunk.
func WAVFormat(format []byte) uint16 {
	if isExtensible(format) {
		return le.Uint16(format[24:])
	}
	return le.Uint16(format)
}

// wavChunks is what is needed of a WAV file's chunks.
type wavChunks struct {
	format     []byte
	data, size int64 // where the samples are
	sampler    []byte
}

func readWAV(in *Reader, start int64) (Header, error) {
	if string(in.peek(start+8, 4)) != "WAVE" {
		return Header{}, errors.New("the RIFF file is not a WAV file")
	}
	c := readChunks(in, start+12)
	if c.data == 0 {
		return Header{}, errCutOff
	}
	if len(c.format) < 16 || le.Uint16(c.format[12:]) == 0 {
		return Header{}, errors.New("it has no usable fmt chunk before its data")
	}
	h := Header{Info: Info{Format: "wav", Rate: int(le.Uint32(c.format[4:])), Channels: int(le.Uint16(c.format[2:]))}}
	tag := WAVFormat(c.format)
	bits := le.Uint16(c.format[14:])
	var mask uint32
	if isExtensible(c.format) {
		mask = le.Uint32(c.format[20:])
	}
	h.Speakers = speakersOf(mask, h.Channels)

	blockSize := int64(le.Uint16(c.format[12:]))
	blockFrames := int64(1)
	switch {
	case tag == WAVPCM && bits <= 32, tag == WAVFloat && bits == 32, tag == WAVALaw, tag == WAVMuLaw:
	case (tag == WAVMSADPCM || tag == WAVIMAADPCM) && len(c.format) >= 20:
		blockFrames = int64(le.Uint16(c.format[18:]))
	default:
		return Header{}, fmt.Errorf("WAV format %#x with %d bits is not supported", tag, bits)
	}
	h.Frames = c.size / blockSize * blockFrames
	h.index = func(*Reader) *Index { return c.index(blockSize, blockFrames) }
	h.split = func(file []byte, s *Stream) error {
		c.split(file, blockSize, blockFrames, s)
		return nil
	}

	// The sampler chunk's first loop names its first and last frames.
	if len(c.sampler) >= 52 && le.Uint32(c.sampler[28:]) > 0 {
		h.LoopStart = int64(le.Uint32(c.sampler[44:]))
		h.LoopEnd = int64(le.Uint32(c.sampler[48:])) + 1
	}
	return h, nil
}

// readChunks counts the samples that are present, whatever the data chunk claims:
// recorders that were interrupted, or wrote to a pipe, leave its size wrong.
func readChunks(in *Reader, at int64) (c wavChunks) {
	const header, smallChunk = 8, 1 << 10
	for {
		chunk := in.peek(at, header)
		if len(chunk) < header {
			return c
		}
		at += header
		size := min(int64(le.Uint32(chunk[4:])), in.size-at)
		switch name := string(chunk[:4]); {
		case name == "fmt " && c.data == 0:
			c.format = in.append(nil, at, at+min(size, smallChunk))
		case name == "data" && c.data == 0:
			c.data = at
			c.size = size
		case name == "smpl":
			c.sampler = in.append(nil, at, at+min(size, smallChunk))
		}
		at += size + size&1
	}
}

func (c wavChunks) index(blockSize, blockFrames int64) *Index {
	x := &Index{wrap: func(samples []byte, _ []mark) []byte {
		return append(appendHeader(nil, c.format, int64(len(samples))), samples...)
	}}
	blocks := c.size / blockSize
	step := max(8192/blockFrames, 1)
	for block := int64(0); block < blocks; block += step {
		x.marks = append(x.marks, mark{c.data + block*blockSize, block * blockFrames})
	}
	x.marks = append(x.marks, mark{c.data + blocks*blockSize, blocks * blockFrames})
	return x
}
