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
}

// Encode returns img as an 8-bit RGB PNG file, ignoring its alpha.
func (e *Encoder) Encode(img *image.RGBA) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	stride := 1 + 3*width
	if cap(e.filtered) < stride*height {
		e.filtered = make([]byte, stride*height)
	}
	filtered := e.filtered[:stride*height]

	var all sync.WaitGroup
	for i := range e.bands {
		all.Go(func() {
			top, bottom := height*i/bands, height*(i+1)/bands
			for y := top; y < bottom; y++ {
				filterRow(filtered[y*stride:][:stride], img, y)
			}
			e.bands[i].deflate(filtered[top*stride:bottom*stride], i == bands-1)
		})
	}
	all.Wait()

	stream := []byte{0x78, 0x01} // zlib: deflate, fastest
	for i := range e.bands {
		stream = append(stream, e.bands[i].out.Bytes()...)
	}
	stream = binary.BigEndian.AppendUint32(stream, adler32.Checksum(filtered))

	header := binary.BigEndian.AppendUint32(nil, uint32(width))
	header = binary.BigEndian.AppendUint32(header, uint32(height))
	header = append(header, 8, 2, 0, 0, 0) // 8 bits of RGB, not interlaced

	file := append(make([]byte, 0, len(stream)+64), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "IDAT", stream)
	return appendChunk(file, "IEND", nil)
}

// filterRow writes row y as its difference from the row above.
func filterRow(dst []byte, img *image.RGBA, y int) {
	const high = 0x80808080
	dst[0], dst = filterUp, dst[1:]
	row := img.Pix[y*img.Stride:]
	for x := 0; len(dst) >= 3; x, dst = x+4, dst[3:] {
		pixel := binary.LittleEndian.Uint32(row[x:])
		if y > 0 {
			above := binary.LittleEndian.Uint32(img.Pix[(y-1)*img.Stride+x:])
			pixel = ((pixel | high) - (above &^ high)) ^ ((pixel ^ ^above) & high) // bytewise, without borrows
		}
		dst[0], dst[1], dst[2] = byte(pixel), byte(pixel>>8), byte(pixel>>16)
	}
}

// deflate compresses data into blocks that end on a byte, so that bands can be
// joined; the last band ends the stream. Writing to memory cannot fail.
func (b *band) deflate(data []byte, last bool) {
	b.out.Reset()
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

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
