// Package hdr reads Radiance .hdr pictures, in which skies come.
package hdr

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxPixels is the most that a picture may have: a sky of 8192 by 4096.
const maxPixels = 1 << 25

// Images loads pictures.
var Images = asset.NewLoader(load)

// Image is linear light, top row first.
type Image struct {
	Width, Height int
	Pixels        []geom.Vec3
}

// load reads a picture in the RGBE format, flat or run-length encoded.
func load(fsys fs.FS, name string) (*Image, error) {
	data, err := asset.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	img, err := decode(data)
	if err != nil {
		return nil, fault.New("hdr-broken", "%w", err).At(name, 0).
			Fix("save it as a Radiance RGBE picture, %d pixels wide at most", asset.MaxImageSide)
	}
	return img, nil
}

var errTruncated = errors.New("the pixels end early, or a run passes the end of its row")

func decode(data []byte) (*Image, error) {
	if !bytes.HasPrefix(data, []byte("#?")) {
		return nil, errors.New("the file does not start with #?RADIANCE")
	}
	nextLine := func() (line []byte) {
		line, data, _ = bytes.Cut(data, []byte("\n"))
		return bytes.TrimSpace(line)
	}
	for line := nextLine(); len(line) > 0; line = nextLine() {
		if format, ok := bytes.CutPrefix(line, []byte("FORMAT=")); ok && string(format) != "32-bit_rle_rgbe" {
			return nil, fmt.Errorf("the format is %.40q", format)
		}
	}
	img := &Image{}
	size := nextLine()
	var down rune
	if _, err := fmt.Sscanf(string(size), "%cY %d +X %d", &down, &img.Height, &img.Width); err != nil {
		return nil, fmt.Errorf("the size line is %.40q, not -Y height +X width", size)
	}
	if min(img.Width, img.Height) < 1 || max(img.Width, img.Height) > asset.MaxImageSide ||
		img.Width*img.Height > maxPixels {
		return nil, fmt.Errorf("the picture is %dx%d", img.Width, img.Height)
	}
	row := make([]byte, 4*img.Width)
	for range img.Height {
		var ok bool
		data, ok = readRow(row, data)
		if !ok {
			return nil, errTruncated
		}
		for p := range slices.Chunk(row, 4) {
			var scale float32
			if p[3] != 0 {
				scale = float32(math.Ldexp(1, int(p[3])-136))
			}
			img.Pixels = append(img.Pixels, geom.V3(float32(p[0]), float32(p[1]), float32(p[2])).Scale(scale))
		}
	}
	if down == '+' {
		slices.Reverse(img.Pixels)
		for row := range slices.Chunk(img.Pixels, img.Width) {
			slices.Reverse(row)
		}
	}
	return img, nil
}

// readRow fills a row of RGBE pixels. An encoded row starts 2, 2 and its width,
// and then has each channel in turn, as runs and literals.
func readRow(row, data []byte) (rest []byte, ok bool) {
	width := len(row) / 4
	if width < 8 || !bytes.HasPrefix(data, []byte{2, 2, byte(width >> 8), byte(width)}) {
		n := copy(row, data)
		return data[n:], n == len(row)
	}
	data = data[4:]
	for channel := range 4 {
		for x := 0; x < width; {
			if len(data) < 2 {
				return nil, false
			}
			count, stored := int(data[0]), int(data[0])
			if count > 128 {
				count -= 128
				stored = 1
			}
			if count == 0 || x+count > width || stored >= len(data) {
				return nil, false
			}
			for i := range count {
				row[4*(x+i)+channel] = data[1+i%stored]
			}
			x += count
			data = data[1+stored:]
		}
	}
	return data, true
}
