package picture

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"
)

// The ways in which a BMP file stores its pixels. Package x/image/bmp reads only the first, and not in 16 bits,
// which leaves out much of what paint programs save.
const (
	bmpPlain = iota
	bmpRuns8
	bmpRuns4
	bmpMasks
	bmpAlphaMasks = 6
)

type bmpFile struct {
	size     image.Point
	topDown  bool
	bits     int
	encoding int
	masks    [4]uint32 // of red, green, blue and alpha
	palette  [256]color.NRGBA
	pixels   []byte
}

func openBMP(data []byte) (*File, error) {
	const fileHeader, coreHeader, infoHeader = 14, 12, 40
	var header [fileHeader + infoHeader + 16]byte // with the masks, and zeros if the file is shorter
	copy(header[:], data)
	word := func(at int) int { return int(binary.LittleEndian.Uint16(header[at:])) }
	long := func(at int) int { return int(int32(binary.LittleEndian.Uint32(header[at:]))) }
	start, headerSize := long(10), long(14)
	if headerSize < coreHeader || fileHeader+headerSize > start || start > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	f := &bmpFile{size: image.Pt(long(18), long(22)), bits: word(28), encoding: long(30), pixels: data[start:]}
	entrySize := 4
	if headerSize == coreHeader {
		f.size = image.Pt(word(18), word(20))
		f.bits = word(24)
		f.encoding = bmpPlain
		entrySize = 3
	}
	f.topDown = f.size.Y < 0
	f.size.Y = max(f.size.Y, -f.size.Y)

	table := data[fileHeader+headerSize : start]
	for i := range f.palette {
		f.palette[i].A = 255
		if entry := table[min(i*entrySize, len(table)):]; len(entry) >= 3 {
			f.palette[i] = color.NRGBA{R: entry[2], G: entry[1], B: entry[0], A: 255}
		}
	}
	switch {
	case (f.encoding == bmpMasks || f.encoding == bmpAlphaMasks) && (f.bits == 16 || f.bits == 32):
		f.masks = [4]uint32{uint32(long(54)), uint32(long(58)), uint32(long(62))}
		if f.encoding == bmpAlphaMasks || headerSize >= infoHeader+16 {
			f.masks[3] = uint32(long(66))
		}
	case f.encoding == bmpPlain && f.bits == 16:
		f.masks = [4]uint32{0x7c00, 0x03e0, 0x001f}
	case f.encoding == bmpPlain && (f.bits == 24 || f.bits == 32):
		f.masks = [4]uint32{0xff0000, 0x00ff00, 0x0000ff, 0xff000000}
	case f.encoding == bmpPlain && slices.Contains([]int{1, 2, 4, 8}, f.bits):
	case f.encoding == bmpRuns8 && f.bits == 8, f.encoding == bmpRuns4 && f.bits == 4:
		return still(f.size, f.decodeRuns), nil
	default:
		return nil, fmt.Errorf("it has %d bits a pixel, with compression %d", f.bits, f.encoding)
	}
	return still(f.size, f.decodeRows), nil
}

func (f *bmpFile) set(pixels *image.NRGBA, x, row int, c color.NRGBA) {
	if !f.topDown {
		row = f.size.Y - 1 - row
	}
	pixels.SetNRGBA(x, row, c)
}

// indexed returns the colour of the i-th of some packed indices.
func (f *bmpFile) indexed(packed []byte, i int) color.NRGBA {
	bit := i * f.bits
	return f.palette[packed[bit/8]<<(bit%8)>>(8-f.bits)]
}

func (f *bmpFile) masked(packed []byte, i int) color.NRGBA {
	var padded [4]byte
	copy(padded[:], packed[i*f.bits/8:][:f.bits/8])
	value := binary.LittleEndian.Uint32(padded[:])
	var channels [4]uint8
	for c, mask := range f.masks {
		if mask != 0 {
			shift := bits.TrailingZeros32(mask)
			full := uint64(mask >> shift)
			channels[c] = uint8((uint64(value&mask>>shift)*255 + full/2) / full)
		}
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}
}

func (f *bmpFile) decodeRows() (*image.NRGBA, error) {
	used := (f.size.X*f.bits + 7) / 8
	stride := (f.size.X*f.bits + 31) / 32 * 4
	if len(f.pixels) < (f.size.Y-1)*stride+used {
		return nil, io.ErrUnexpectedEOF
	}
	pixel := f.masked
	if f.bits <= 8 {
		pixel = f.indexed
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: f.size})
	hasAlpha := false
	for row := range f.size.Y {
		for x := range f.size.X {
			c := pixel(f.pixels[row*stride:], x)
			hasAlpha = hasAlpha || c.A != 0
			f.set(pixels, x, row, c)
		}
	}
	if !hasAlpha { // the fourth byte, if there is one, is padding
		for i := 3; i < len(pixels.Pix); i += 4 {
			pixels.Pix[i] = 255
		}
	}
	return pixels, nil
}

// decodeRuns leaves the pixels that the file skips transparent.
func (f *bmpFile) decodeRuns() (*image.NRGBA, error) {
	const endOfRow, endOfPicture, jump = 0, 1, 2
	pixels := image.NewNRGBA(image.Rectangle{Max: f.size})
	x, row := 0, 0
	for data := f.pixels; len(data) >= 2 && row < f.size.Y; {
		count, code := int(data[0]), int(data[1])
		run := data[1:2]
		data = data[2:]
		switch literalSize := (code*f.bits + 15) / 16 * 2; {
		case count > 0:
			for i := range count {
				f.set(pixels, x+i, row, f.indexed(run, i%(8/f.bits)))
			}
			x += count
		case code == endOfRow:
			x = 0
			row++
		case code == endOfPicture:
			return pixels, nil
		case len(data) < literalSize:
			return nil, io.ErrUnexpectedEOF
		case code == jump:
			x += int(data[0])
			row += int(data[1])
			data = data[2:]
		default:
			for i := range code {
				f.set(pixels, x+i, row, f.indexed(data, i))
			}
			x += code
			data = data[literalSize:]
		}
	}
	if row < f.size.Y-1 {
		return nil, io.ErrUnexpectedEOF
	}
	return pixels, nil
}
