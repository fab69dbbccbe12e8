// Package fastpng writes opaque pictures as PNG several times faster than
// image/png, by using one filter throughout and compressing bands in parallel.
package fastpng

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/flate"
)

const (
	bands    = 4 // fixed, so that the bytes do not depend on the machine
	filterUp = 2
)

// Encoder keeps its buffers between pictures. The zero value is ready.
type Encoder struct {
	filtered []byte
	bands    [bands]band
}

type band struct {
	deflater *flate.Writer
	out      bytes.Buffer
	checksum uint32 // Adler-32 of what it compressed
	length   int
}

// Encode returns img as an 8-bit RGB PNG file, ignoring its alpha.
func (e *Encoder) Encode(img *image.RGBA) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	stride := 1 + 3*width
	if cap(e.filtered) < stride*height {
		e.filtered = make([]byte, stride*height)
	}
	filtered := e.filtered[:stride*height]
	black := make([]byte, 4*width)

	var all sync.WaitGroup
	for i := range e.bands {
		all.Go(func() {
			top := height * i / bands
			bottom := height * (i + 1) / bands
			for y := top; y < bottom; y++ {
				above := black
				if y > 0 {
					above = img.Pix[(y-1)*img.Stride:]
				}
				filterRow(filtered[y*stride:][:stride], img.Pix[y*img.Stride:], above)
			}
			e.bands[i].deflate(filtered[top*stride:bottom*stride], i == bands-1)
		})
	}
	all.Wait()

	stream := []byte{0x78, 0x01} // zlib: deflate, fastest
	checksum := adler32.Checksum(nil)
	for i := range e.bands {
		stream = append(stream, e.bands[i].out.Bytes()...)
		checksum = e.bands[i].after(checksum)
	}
	stream = binary.BigEndian.AppendUint32(stream, checksum)

	header := binary.BigEndian.AppendUint32(nil, uint32(width))
	header = binary.BigEndian.AppendUint32(header, uint32(height))
	header = append(header, 8, 2, 0, 0, 0) // 8 bits of RGB, not interlaced

	file := append(make([]byte, 0, len(stream)+64), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "IDAT", stream)
	return appendChunk(file, "IEND", nil)
}

// filterRow writes a row of RGBA pixels as the RGB of its difference from the row above.
func filterRow(dst, row, above []byte) {
	const high = 0x8080808080808080
	dst[0], dst = filterUp, dst[1:]
	for len(dst) >= 8 && len(row) >= 8 && len(above) >= 8 { // two pixels, and two bytes that the next overwrite
		a := binary.LittleEndian.Uint64(row)
		b := binary.LittleEndian.Uint64(above)
		d := ((a | high) - (b &^ high)) ^ ((a ^ ^b) & high) // bytewise, without borrows
		binary.LittleEndian.PutUint64(dst, d&0xffffff|d>>32<<24)
		dst = dst[6:]
		row = row[8:]
		above = above[8:]
	}
	for i := range dst {
		dst[i] = row[i+i/3] - above[i+i/3]
	}
}

// deflate compresses data into blocks that end on a byte, so that bands can be
// joined; the last band ends the stream. Writing to memory cannot fail.
func (b *band) deflate(data []byte, last bool) {
	b.out.Reset()
	b.checksum = adler32.Checksum(data)
	b.length = len(data)
	if b.deflater == nil {
		b.deflater, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	b.deflater.Reset(&b.out)
	_, _ = b.deflater.Write(data)
	if last {
		_ = b.deflater.Close()
	} else {
		_ = b.deflater.Flush()
	}
}

// after continues the Adler-32 of earlier bytes over the band's.
func (b *band) after(earlier uint32) uint32 {
	const modulus = 65521
	carried := uint64(earlier&0xffff) + modulus - 1 // each of the band's sums began at 1
	low := (carried + uint64(b.checksum&0xffff)) % modulus
	high := (uint64(earlier>>16) + uint64(b.checksum>>16) + uint64(b.length)*carried) % modulus
	return uint32(high<<16 | low)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
