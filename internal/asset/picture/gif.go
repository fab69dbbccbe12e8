package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"slices"
	"time"
)

// The blocks of a GIF file, and the kinds of extension.
const (
	gifExtension   = 0x21
	gifImage       = 0x2c
	gifTrailer     = 0x3b
	gifControl     = 0xf9
	gifApplication = 0xff
)

// openGIF finds the frames. Each is later handed to image/gif as a file of its own, since that package would
// otherwise decode them all to tell their number, and refuses frames that overhang the canvas.
func openGIF(data []byte) (*File, error) {
	const screenEnd, descriptorSize = 13, 10
	if len(data) < screenEnd || len(data) < screenEnd+colorTableSize(data[10]) {
		return nil, io.ErrUnexpectedEOF
	}
	size := point16(data[6:])
	header := slices.Clone(data[:screenEnd+colorTableSize(data[10])])
	copy(header[6:], "\xff\xff\xff\xff") // a canvas that any frame fits

	var patches []patch
	var control []byte
	plays, work := 1, 0
	for data = data[len(header):]; len(data) > 0 && data[0] != gifTrailer; {
		start := 2
		switch {
		case data[0] == 0: // some encoders pad
			data = data[1:]
			continue
		case data[0] == gifImage && len(data) >= descriptorSize:
			start = descriptorSize + colorTableSize(data[9]) + 1
		case data[0] != gifExtension:
			return nil, fmt.Errorf("it has a block of the unknown kind %#x", data[0])
		}
		end := subBlocksEnd(data, start)
		if end < 0 {
			return nil, io.ErrUnexpectedEOF
		}
		switch block := data[:end]; {
		case block[0] == gifImage:
			patches = append(patches, gifPatch(header, control, block))
			control = nil
			work += point16(block[5:]).X * point16(block[5:]).Y
		case block[1] == gifControl && len(block) == 8:
			control = block
		case block[1] == gifApplication && len(block) >= 19 && string(block[3:14]) == "NETSCAPE2.0":
			plays = int(binary.LittleEndian.Uint16(block[16:]))
			if plays > 0 {
				plays++ // the number is of repeats
			}
		}
		if work > maxPixels || len(patches) > maxFrames {
			return nil, fmt.Errorf("it has more than %d frames or %d pixels", maxFrames, maxPixels)
		}
		data = data[end:]
	}
	if len(patches) == 0 {
		return nil, errors.New("it has no frames")
	}
	return patched(size, plays, patches), nil
}

func gifPatch(header, control, block []byte) patch {
	p := patch{box: image.Rectangle{Max: point16(block[5:])}.Add(point16(block[1:]))}
	if control != nil {
		p.duration = time.Duration(binary.LittleEndian.Uint16(control[4:])) * 10 * time.Millisecond
		switch control[3] >> 2 & 7 {
		case gif.DisposalBackground:
			p.disposal = erase
		case gif.DisposalPrevious:
			p.disposal = restore
		}
	}
	p.decode = func() (*image.NRGBA, error) {
		decoded, err := gif.Decode(bytes.NewReader(slices.Concat(header, control, block, []byte{gifTrailer})))
		if err != nil {
			return nil, err
		}
		return straight(decoded), nil
	}
	return p
}

func point16(data []byte) image.Point {
	return image.Pt(int(binary.LittleEndian.Uint16(data)), int(binary.LittleEndian.Uint16(data[2:])))
}

func colorTableSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

// subBlocksEnd returns the end of the chain of sub-blocks at start, or -1 if data ends first.
func subBlocksEnd(data []byte, start int) int {
	for ; start < len(data); start += 1 + int(data[start]) {
		if data[start] == 0 {
			return start + 1
		}
	}
	return -1
}
