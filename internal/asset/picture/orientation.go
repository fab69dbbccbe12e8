package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation says how to show a picture that is stored another way up. The values are Exif's, from 1 to 8.
type orientation uint16

const (
	upright     orientation = 1
	quarterLeft orientation = 8
)

func (o orientation) sideways() bool { return o >= 5 }

func (o orientation) size(stored image.Point) image.Point {
	if o.sideways() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

func (o orientation) apply(stored *image.NRGBA) *image.NRGBA {
	if o == upright {
		return stored
	}
	size := stored.Rect.Size()
	fromRight := o == 2 || o == 3 || o == 7 || o == 8
	fromBottom := o == 3 || o == 4 || o == 6 || o == 7
	shown := image.NewNRGBA(image.Rectangle{Max: o.size(size)})
	for y := range size.Y {
		for x := range size.X {
			to := image.Pt(x, y)
			if fromRight {
				to.X = size.X - 1 - x
			}
			if fromBottom {
				to.Y = size.Y - 1 - y
			}
			to = o.size(to)
			shown.SetNRGBA(to.X, to.Y, stored.NRGBAAt(x, y))
		}
	}
	return shown
}

// jpegOrientation looks through the segments before a JPEG's pixels for its Exif.
func jpegOrientation(data []byte) orientation {
	const app1, startOfScan = 0xe1, 0xda
	for data = data[2:]; len(data) >= 4 && data[0] == 0xff && data[1] != startOfScan; {
		if data[1] == 0xff { // padding
			data = data[1:]
			continue
		}
		end := min(2+max(int(binary.BigEndian.Uint16(data[2:])), 2), len(data))
		if tiff, isExif := bytes.CutPrefix(data[4:end], []byte("Exif\x00\x00")); isExif && data[1] == app1 {
			return exifOrientation(tiff)
		}
		data = data[end:]
	}
	return upright
}

// exifOrientation reads the tag from the first directory of a TIFF structure.
func exifOrientation(tiff []byte) orientation {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerSize {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int(order.Uint32(tiff[4:])), len(tiff)-2):]
	entries := directory[2:]
	for count := order.Uint16(directory); count > 0 && len(entries) >= entrySize; count-- {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return orientation(value)
		}
		entries = entries[entrySize:]
	}
	return upright
}
