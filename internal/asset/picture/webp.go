package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io"
	"time"

	"golang.org/x/image/webp"
)

// riffChunk is one part of a WebP file.
type riffChunk struct {
	id   string
	data []byte
}

func riffChunks(data []byte) (chunks []riffChunk, err error) {
	for len(data) >= 8 {
		size := int(binary.LittleEndian.Uint32(data[4:]))
		if size > len(data)-8 {
			return nil, io.ErrUnexpectedEOF
		}
		chunks = append(chunks, riffChunk{string(data[:4]), data[8 : 8+size]})
		data = data[min(8+size+size&1, len(data)):]
	}
	return chunks, nil
}

func (c riffChunk) appendTo(file []byte) []byte {
	file = append(file, c.id...)
	file = binary.LittleEndian.AppendUint32(file, uint32(len(c.data)))
	file = append(file, c.data...)
	return append(file, make([]byte, len(c.data)&1)...)
}

func uint24(data []byte) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }

func point24(data []byte) image.Point { return image.Pt(uint24(data), uint24(data[3:])) }

// openWebP finds the frames. Package webp reads only still pictures, so each is handed to it as one.
func openWebP(data []byte) (*File, error) {
	if len(data) < 12 || string(data[8:12]) != "WEBP" {
		return nil, errors.New("it is in no known format")
	}
	end := min(8+int(binary.LittleEndian.Uint32(data[4:])), len(data))
	chunks, err := riffChunks(data[12:max(end, 12)])
	if err != nil {
		return nil, err
	}
	var canvas image.Rectangle
	var patches []patch
	plays := 0
	for _, c := range chunks {
		switch {
		case c.id == "VP8X" && len(c.data) >= 10 && patches == nil:
			canvas.Max = point24(c.data[4:]).Add(image.Pt(1, 1))
		case c.id == "ANIM" && len(c.data) >= 6:
			plays = int(binary.LittleEndian.Uint16(c.data[4:]))
		case c.id == "ANMF":
			p, err := webpPatch(c.data, canvas)
			if err != nil {
				return nil, err
			}
			patches = append(patches, p)
		}
	}
	if patches != nil {
		return patched(canvas.Max, plays, patches), nil
	}
	size, decode, err := webpStill(chunks)
	return still(size, decode), err
}

func webpPatch(data []byte, canvas image.Rectangle) (p patch, err error) {
	const headerSize, disposes, replaces = 16, 1, 2
	if len(data) < headerSize {
		return p, io.ErrUnexpectedEOF
	}
	chunks, err := riffChunks(data[headerSize:])
	if err != nil {
		return p, err
	}
	size, decode, err := webpStill(chunks)
	p = patch{
		box:      image.Rectangle{Max: size}.Add(point24(data).Mul(2)),
		duration: time.Duration(uint24(data[12:])) * time.Millisecond,
		replaces: data[15]&replaces != 0,
		decode:   decode,
	}
	if data[15]&disposes != 0 {
		p.disposal = erase
	}
	if err == nil && (p.box.Empty() || !p.box.In(canvas)) {
		err = errors.New("a frame lies outside the canvas")
	}
	return p, err
}

func webpFile(chunks ...riffChunk) io.Reader {
	body := []byte("WEBP")
	for _, c := range chunks {
		body = c.appendTo(body)
	}
	return bytes.NewReader(riffChunk{"RIFF", body}.appendTo(nil))
}

// webpStill finds the pixels among some chunks.
func webpStill(chunks []riffChunk) (image.Point, nextFrame, error) {
	var alpha, pixels riffChunk
	for _, c := range chunks {
		switch c.id {
		case "ALPH":
			alpha = c
		case "VP8 ", "VP8L":
			pixels = c
		}
	}
	if pixels.id == "" {
		return image.Point{}, nil, errors.New("it has no pixels")
	}
	config, err := webp.DecodeConfig(webpFile(pixels))
	parts := []riffChunk{pixels}
	if alpha.id != "" && pixels.id == "VP8 " {
		const hasAlpha = 1 << 4
		w, h := config.Width-1, config.Height-1
		header := []byte{hasAlpha, 0, 0, 0, byte(w), byte(w >> 8), 0, byte(h), byte(h >> 8), 0}
		parts = []riffChunk{{"VP8X", header}, alpha, pixels}
	}
	return image.Pt(config.Width, config.Height), func() (*image.NRGBA, error) {
		decoded, err := webp.Decode(webpFile(parts...))
		if err != nil {
			return nil, err
		}
		switch planes := decoded.(type) {
		case *image.YCbCr:
			return fromVideoRange(planes, nil), nil
		case *image.NYCbCrA:
			return fromVideoRange(&planes.YCbCr, planes), nil
		}
		return straight(decoded), nil
	}, err
}

// fromVideoRange converts the planes of a lossy WebP. They are as in BT.601, with black at 16, where package
// image would take them to be as in JPEG, and wash the picture out.
func fromVideoRange(planes *image.YCbCr, alpha *image.NYCbCrA) *image.NRGBA {
	pixels := image.NewNRGBA(planes.Rect)
	size := planes.Rect.Size()
	channel := func(v int) uint8 { return uint8(min(max((v+1<<13)>>14, 0), 255)) }
	for y := range size.Y {
		row, otherRow := chromaNeighbours(y, size.Y)
		for x := range size.X {
			column, otherColumn := chromaNeighbours(x, size.X)
			sample := func(plane []byte) int {
				near := plane[row*planes.CStride:]
				far := plane[otherRow*planes.CStride:]
				sum := 9*int(near[column]) + 3*int(near[otherColumn]) + 3*int(far[column]) + int(far[otherColumn])
				return (sum+8)/16 - 128
			}
			luma := 19077 * (int(planes.Y[y*planes.YStride+x]) - 16)
			blue := sample(planes.Cb)
			red := sample(planes.Cr)
			c := color.NRGBA{
				R: channel(luma + 26149*red),
				G: channel(luma - 6419*blue - 13320*red),
				B: channel(luma + 33050*blue),
				A: 255,
			}
			if alpha != nil {
				c.A = alpha.A[y*alpha.AStride+x]
			}
			pixels.SetNRGBA(x, y, c)
		}
	}
	return pixels
}

// chromaNeighbours returns the two samples of a half-size plane that a pixel lies between, the nearer first.
func chromaNeighbours(i, length int) (near, far int) {
	return i / 2, min(max(i/2-1+2*(i&1), 0), (length-1)/2)
}
