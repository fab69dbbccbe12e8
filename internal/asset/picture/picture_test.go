package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// frames decodes all of a file, by way of its pages.
func frames(t *testing.T, data []byte) (file *picture.File, all []*image.NRGBA) {
	t.Helper()
	file, err := picture.Open("p", data, "")
	if err != nil {
		t.Fatal(err)
	}
	for i := range file.Durations {
		page, box := file.Locate(i)
		pixels, err := file.View(picture.PageView(page))
		if err != nil || pixels.Rect.Size() != file.ViewSize(picture.PageView(page)) {
			t.Fatalf("page %d: %v", page, err)
		}
		frame := pixels.SubImage(box).(*image.NRGBA)
		frame.Rect = frame.Rect.Sub(box.Min)
		all = append(all, frame)
	}
	return file, all
}

// letters spells pixels by their strongest channel, or "." if they are clear. Each is a square of some side.
func letters(pixels *image.NRGBA, side int) (text string) {
	for y := side / 2; y < pixels.Rect.Dy(); y += side {
		for x := side / 2; x < pixels.Rect.Dx(); x += side {
			switch c := pixels.NRGBAAt(x, y); {
			case c.A == 0:
				text += "."
			case min(c.R, c.G, c.B) > 200:
				text += "W"
			default:
				text += string("RGB"[slices.Index([]uint8{c.R, c.G, c.B}, max(c.R, c.G, c.B))])
			}
		}
		text += " "
	}
	return text[:len(text)-1]
}

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCorpus(t *testing.T) {
	corpustest.Each(t, "picture", func(t *testing.T, row corpustest.Row) {
		data, _ := fs.ReadFile(row.FS, row.Path) // Open refuses nothing at all
		file, all := frames(t, data)
		row.Has(t, "%dx%d; %d frames", file.Size.X, file.Size.Y, len(all))
		var clear, alpha int
		var sums [3]float64
		for i := range file.Size.X * file.Size.Y {
			c := all[0].NRGBAAt(i%file.Size.X, i/file.Size.X)
			alpha += int(c.A)
			if c.A == 0 {
				clear++
				continue
			}
			sums = [3]float64{sums[0] + float64(c.R), sums[1] + float64(c.G), sums[2] + float64(c.B)}
		}
		row.Has(t, "frame 0 has %d clear pixels, alpha sum %d", clear, alpha)
		switch means := row.Find(`mean RGB (\S+) (\S+) (\S+)`); {
		case means != nil:
			for i, text := range means[0] {
				want, _ := strconv.ParseFloat(text, 64)
				if got := sums[i] / float64(file.Size.X*file.Size.Y-clear); math.Abs(got-want) > 0.3 {
					t.Errorf("channel %d has a mean of %.1f, want %v", i, got, want)
				}
			}
		case len(all) == 1:
			row.Has(t, "CRC %s", corpustest.CRC(all[0]))
		default:
			row.Has(t, "CRC %s, last frame %s", corpustest.CRC(all[0]), corpustest.CRC(all[len(all)-1]))
			if first, second := file.Durations[0].Milliseconds(), file.Durations[1].Milliseconds(); first == second {
				row.Has(t, "%d ms each", first)
			} else {
				row.Has(t, "durations [%d, %d] ms", first, second)
			}
		}
	})
}

func TestWebP(t *testing.T) {
	_, flat := frames(t, fixture(t, "lossy.webp")) // of (200, 40, 30), half opaque
	for i, want := range []int{200, 40, 30, 128} {
		if off := int(flat[0].Pix[i]) - want; off < -3 || off > 3 {
			t.Errorf("the colour is %v", flat[0].Pix[:4])
		}
	}
	file, moving := frames(t, fixture(t, "moving.webp"))
	if len(moving) != 3 || letters(moving[1], 4) != ".... .R.. .... ...." || file.Durations[1] != 50*time.Millisecond {
		t.Errorf("of %d frames, the second is %s for %v", len(moving), letters(moving[1], 4), file.Durations[1])
	}
}

var rgbw = color.Palette{
	color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}, color.White,
	color.Transparent,
}

func animatedGIF(t testing.TB) []byte {
	patch := func(x int, pixels ...uint8) *image.Paletted {
		return &image.Paletted{
			Pix:     pixels,
			Stride:  len(pixels),
			Rect:    image.Rect(x, 0, x+len(pixels), 1),
			Palette: rgbw,
		}
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image:     []*image.Paletted{patch(0, 0, 0, 0), patch(1, 1, 4), patch(2, 2), patch(0, 3)},
		Disposal:  []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, 0},
		Delay:     []int{5, 0, 5, 5},
		LoopCount: 2,
	})
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestGIFDisposals(t *testing.T) {
	data := animatedGIF(t)
	file, all := frames(t, data[:len(data)-1]) // files often lack their trailer
	for i, want := range []string{"RRR", "RGR", "RRB", "WR."} {
		if got := letters(all[i], 1); got != want {
			t.Errorf("frame %d is %s, want %s", i, got, want)
		}
	}
	if file.Plays != 3 || file.Durations[0] != 50*time.Millisecond || file.Durations[1] != 100*time.Millisecond {
		t.Errorf("it plays %d times, with %v", file.Plays, file.Durations)
	}
}

// bmp is 2x2 pixels. Table is what lies between the header and the pixels: masks or a palette.
func bmp(height int32, bits uint16, compression uint32, table, pixels []byte) []byte {
	file := []byte("BM")
	for _, field := range []any{
		[3]uint32{2: uint32(54 + len(table))}, []int32{40, 2, height}, []uint16{1, bits}, [6]uint32{compression}, table,
		pixels,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field)
	}
	return file
}

func bmps() map[string][]byte {
	palette := []byte{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0}
	return map[string][]byte{
		"24 bits":          bmp(2, 24, 0, nil, []byte{255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0}),
		"32 bits top down": bmp(-2, 32, 0, nil, palette),
		"5-5-5":            bmp(2, 16, 0, nil, []byte{0x1f, 0, 0xff, 0x7f, 0, 0x7c, 0xe0, 0x03}),
		"5-6-5": bmp(2, 16, 3, []byte{0, 0xf8, 0, 0, 0xe0, 0x07, 0, 0, 0x1f, 0, 0, 0},
			[]byte{0x1f, 0, 0xff, 0xff, 0, 0xf8, 0xe0, 0x07}),
		"4 bits":         bmp(2, 4, 0, palette, []byte{0x23, 0, 0, 0, 0x01, 0, 0, 0}),
		"runs of 4 bits": bmp(2, 4, 2, palette, []byte{2, 0x23, 0, 0, 2, 0x01, 0, 1}),
		"runs of 8 bits": bmp(2, 8, 1, palette, []byte{0, 3, 2, 3, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1}),
	}
}

func TestEveryFormOfBMP(t *testing.T) {
	for form, data := range bmps() {
		if _, all := frames(t, data); letters(all[0], 1) != "RG BW" {
			t.Errorf("%s gives %v", form, all[0].Pix)
		}
	}
}

// withExif is a JPEG stored as RGB over WRG, in squares of 16 pixels.
func withExif(t testing.TB, order binary.ByteOrder, orientation uint16) []byte {
	stored := image.NewPaletted(image.Rect(0, 0, 48, 32), rgbw)
	for i := range stored.Pix {
		stored.Pix[i] = uint8(i%48/16+i/48/16*3) % 4
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, stored, nil); err != nil {
		t.Fatal(err)
	}
	exif := []byte("\xff\xe1\x00\x1eExif\x00\x00MM")
	if order == binary.LittleEndian {
		copy(exif[10:], "II")
	}
	for _, field := range []any{uint16(42), uint32(8), []uint16{1, 0x0112, 3}, uint32(1), []uint16{orientation, 0}} {
		exif, _ = binary.Append(exif, order, field)
	}
	return slices.Insert(file.Bytes(), 2, exif...)
}

// Exif names each orientation by the sides on which the stored top row and left column are shown.
func TestEveryOrientationOfAJPEG(t *testing.T) {
	for i, want := range []string{
		"RGB WRG", "BGR GRW", "GRW BGR", "WRG RGB", "RW GR BG", "WR RG GB", "GB RG WR", "BG GR RW", "RGB WRG",
	} {
		for _, order := range []binary.ByteOrder{binary.BigEndian, binary.LittleEndian} {
			if _, all := frames(t, withExif(t, order, uint16(i+1))); letters(all[0], 16) != want {
				t.Errorf("orientation %d shows %s, want %s", i+1, letters(all[0], 16), want)
			}
		}
	}
}

func TestLongAnimationsTakeSeveralPages(t *testing.T) {
	data := animatedGIF(t)
	copy(data[6:], []byte{0, 0x10, 0, 0x08}) // 4096x2048
	file, err := picture.Open("p", data, "")
	if err != nil {
		t.Fatal(err)
	}
	page, box := file.Locate(3)
	pixels, err := file.Page(page)
	if err != nil || page != 1 || box.Min != image.Pt(0, 2048) || pixels.NRGBAAt(1, 2048).R != 255 {
		t.Errorf("the last frame is at %v of page %d: %v", box, page, err)
	}
	copy(data[6:], []byte{1, 0x20})
	if _, err := picture.Open("p", data, ""); fault.Code(err) != "image-size" {
		t.Errorf("a picture that is too wide gives %v", err)
	}
}

func TestRefs(t *testing.T) {
	for path, want := range map[string]picture.Ref{
		"C#/tile#1.png":            {File: "C#/tile#1.png"},
		"a.ASEPRITE#Hat #2":        {File: "a.ASEPRITE", Layer: "Hat #2"},
		"a.ase#Hat##3":             {File: "a.ase", Layer: "Hat", View: "3"},
		"#1 packed.webp##turned":   {File: "#1 packed.webp", View: picture.Turned},
		"no extension at all##0.5": {File: "no extension at all##0.5"},
	} {
		if got := picture.ParseRef(path); got != want || got.String() != path {
			t.Errorf("%s is %+v", path, got)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(animatedGIF(f))
	f.Add(fixture(f, "lossy.webp"))
	f.Add(fixture(f, "moving.webp"))
	f.Add(withExif(f, binary.BigEndian, 6))
	for _, data := range bmps() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := picture.Open("p", data, "")
		if err == nil && file.Size.X*file.Size.Y*len(file.Durations) <= 1<<16 {
			_, err = file.Page(0)
		}
		if err != nil && fault.Code(err) == "" {
			t.Errorf("not a fault: %v", err)
		}
	})
}
