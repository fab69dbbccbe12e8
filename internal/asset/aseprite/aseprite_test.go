package aseprite_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
)

// pack lays values out as the format does: an int is a word, and a string has its length before it.
func pack(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			data = binary.LittleEndian.AppendUint16(data, uint16(v))
		case string:
			data = append(binary.LittleEndian.AppendUint16(data, uint16(len(v))), v...)
		default:
			data, _ = binary.Append(data, binary.LittleEndian, v)
		}
	}
	return data
}

func zeros(n int) []byte { return make([]byte, n) }

func chunk(kind int, values ...any) []byte {
	body := pack(values...)
	return pack(uint32(6+len(body)), kind, body)
}

func frame(milliseconds int, chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return pack(uint32(16+len(body)), 0xf1fa, len(chunks), milliseconds, zeros(6), body)
}

// sprite is 2x2 pixels of RGBA.
func sprite(flags uint32, frames ...[]byte) []byte {
	return pack(uint32(0), 0xa5e0, len(frames), 2, 2, 32, flags, 70, zeros(108), slices.Concat(frames...))
}

func layer(name string, flags, kind, level, blend int, opacity uint8) []byte {
	return chunk(0x2004, flags, kind, level, zeros(4), blend, opacity, zeros(3), name, uint32(0))
}

// dot is a cel of one pixel at the top left.
func dot(layer, z int, c color.NRGBA) []byte {
	return chunk(0x2005, layer, 0, 0, uint8(255), 0, z, zeros(5), 1, 1, c)
}

func deflate(values ...any) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(pack(values...))
	_ = w.Close()
	return packed.Bytes()
}

func parse(t *testing.T, data []byte) *aseprite.File {
	t.Helper()
	file, err := aseprite.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func draw(t *testing.T, file *aseprite.File, frame, layer int) *image.NRGBA {
	t.Helper()
	pixels, err := file.Draw(frame, layer)
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

// The expected colours are the W3C's formulas, worked out for (200, 100, 40) under (60, 120, 220).
func TestEveryBlendMode(t *testing.T) {
	for mode, want := range [][3]int{
		{60, 120, 220}, {47, 47, 35}, {213, 173, 225}, {171, 94, 69}, {60, 100, 40}, {200, 120, 220},
		{255, 189, 255}, {21, 0, 6}, {94, 94, 196}, {177, 96, 84}, {140, 20, 180}, {166, 126, 191},
		{70, 130, 230}, {200, 100, 40}, {70, 130, 230}, {190, 90, 30}, {255, 220, 255}, {140, 0, 0}, {255, 213, 46},
	} {
		file := parse(t, sprite(1, frame(0, layer("a", 1, 0, 0, 0, 255), layer("b", 1, 0, 0, mode, 255),
			dot(0, 0, color.NRGBA{R: 200, G: 100, B: 40, A: 255}),
			dot(1, 0, color.NRGBA{R: 60, G: 120, B: 220, A: 255}))))
		for i, got := range draw(t, file, 0, aseprite.AllLayers).Pix[:3] {
			if off := int(got) - want[i]; off < -1 || off > 1 {
				t.Errorf("mode %d gives %d in channel %d, want %v", mode, got, i, want)
			}
		}
	}
}

var grouped = [][]byte{
	frame(0,
		layer("half", 1, 1, 0, 0, 128), layer("red", 1, 0, 1, 0, 255), layer("green", 1, 0, 1, 0, 255),
		layer("hidden", 0, 1, 0, 0, 255), layer("blue", 1, 0, 1, 0, 255), layer("traced", 65, 0, 0, 0, 255),
		dot(1, 0, red), dot(2, 0, green), dot(4, 0, blue), dot(5, 0, white)),
	frame(30, dot(1, 1, red), chunk(0x2020, uint32(1), "step"), chunk(0x2005, 2, 0, 0, uint8(255), 1, 0, zeros(5), 0)),
}

func TestGroupsHiddenLayersAndZIndex(t *testing.T) {
	plain := parse(t, sprite(1, grouped...))
	composed := parse(t, sprite(3, grouped...))
	for what, c := range map[string]struct {
		pixels *image.NRGBA
		want   color.NRGBA
	}{
		"the visible layers":      {draw(t, plain, 0, aseprite.AllLayers), green},
		"a group with an opacity": {draw(t, composed, 0, aseprite.AllLayers), color.NRGBA{G: 255, A: 128}},
		"a hidden group alone":    {draw(t, composed, 0, 3), blue},
		"a raised cel":            {draw(t, plain, 1, aseprite.AllLayers), red},
		"a linked cel":            {draw(t, plain, 1, 2), green},
	} {
		if got := c.pixels.NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", what, got, c.want)
		}
	}
	first, second := plain.Frames[0], plain.Frames[1]
	if first.Duration != 70*time.Millisecond || second.Duration != 30*time.Millisecond || second.Notes()[0] != "step" {
		t.Errorf("the frames are %+v", plain.Frames)
	}
}

func tileMap(cell uint32) []byte {
	tiles := deflate(zeros(16), red, green, blue, white)
	return sprite(1, frame(0,
		chunk(0x2023, uint32(0), uint32(6), uint32(2), 2, 2, zeros(16), "set", uint32(len(tiles)), tiles),
		layer("map", 1, 2, 0, 0, 255),
		chunk(0x2005, 0, 0, 0, uint8(255), 3, 0, zeros(5), 1, 1, 32,
			[]uint32{1<<29 - 1, 1 << 31, 1 << 30, 1 << 29}, zeros(10), deflate(cell))))
}

func TestFlippedTiles(t *testing.T) {
	for flips, want := range map[uint32][]color.NRGBA{
		0:             {red, green, blue, white},
		1 << 31:       {green, red, white, blue},
		1 << 30:       {blue, white, red, green},
		1<<31 | 1<<29: {blue, red, white, green}, // a quarter turn clockwise
	} {
		if got := draw(t, parse(t, tileMap(1|flips)), 0, aseprite.AllLayers).Pix; !bytes.Equal(got, pack(want)) {
			t.Errorf("flips %#x give %v", flips, got)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	whole := sprite(1, grouped...)
	for end := range len(whole) {
		if _, err := aseprite.Parse(whole[:end]); err == nil {
			t.Fatalf("the first %d bytes of %d are accepted", end, len(whole))
		}
	}
	huge := sprite(1,
		frame(0, layer("a", 1, 0, 0, 0, 255), chunk(0x2005, 0, 0, 0, uint8(255), 2, 0, zeros(5), 60000, 60000)))
	if _, err := aseprite.Parse(huge); err == nil || !strings.Contains(err.Error(), "more than") {
		t.Errorf("a huge cel gives %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sprite(3, grouped...))
	f.Add(tileMap(1))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := aseprite.Parse(data)
		if err != nil || file.Size.X*file.Size.Y > 1<<16 {
			return
		}
		for i := range file.Frames {
			if pixels, err := file.Draw(i, aseprite.AllLayers); err == nil && pixels.Rect.Size() != file.Size {
				t.Errorf("a frame of %v is %v", file.Size, pixels.Rect)
			}
		}
	})
}
