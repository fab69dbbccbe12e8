package font

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	opentype "github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
)

// The orders, from left to right, follow from Unicode's bidirectional algorithm.
func TestNumbersWithinRightToLeftText(t *testing.T) {
	library := systemFont(t, "truetype/dejavu/DejaVuSans.ttf", nil)
	for text, want := range map[string]string{
		"a אב 12 גד b":     "a דג 12 בא b",
		"a אב 12 b":        "a 12 בא b",
		"אב 12 גד":         "דג 12 בא",
		"אב 1.5% xy 7 גד":  "דג xy 7 1.5% בא",
		"a بت ١٢ جد b":     "a دج ١٢ تب b",
		"a אב 1 גד 2 הו b": "a וה 2 דג 1 בא b",
	} {
		cells := slices.Clone(library.Layout(text, Options{Font: "f"}).cells)
		slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.leading+a.trailing, b.leading+b.trailing) })
		got := ""
		for _, c := range cells {
			got += text[c.start:c.end]
		}
		if got != want {
			t.Errorf("%+q is set as %+q, want %+q", text, got, want)
		}
	}
}

func TestThaiWrapsBetweenWords(t *testing.T) {
	library := systemFont(t, "truetype/tlwg/Loma.ttf", nil)
	for _, marked := range []string{
		"แมว|กิน|ปลา|และ|สุนัข|วิ่ง|ใน|สวน", "กด|ปุ่ม|เพื่อ|เริ่ม|เกม|ใหม่", "เด็กๆ|ไป|โรงเรียน|ทุก|วัน",
	} {
		text := strings.ReplaceAll(marked, "|", "")
		for width := float32(100); width < 200; width += 7 {
			got := library.Layout(text, Options{Font: "f", Size: 24, Width: width})
			want := library.Layout(strings.ReplaceAll(marked, "|", "\u200b"),
				Options{Font: "f", Size: 24, Width: width})
			if !slices.EqualFunc(got.Lines, want.Lines, func(a, b Line) bool { return near(a.Width, b.Width, 1) }) {
				t.Errorf("%s in %v wraps as %+v, want %+v", marked, width, got.Lines, want.Lines)
			}
		}
	}
}

func middle(pixels *image.NRGBA) color.NRGBA {
	return pixels.NRGBAAt(pixels.Rect.Dx()/2, pixels.Rect.Dy()/2)
}

func TestEmojiHaveTheirColoursAndLeaveDigitsAlone(t *testing.T) {
	library := systemFont(t, "truetype/noto/NotoColorEmoji.ttf", nil)
	var atlas Atlas
	quads := atlas.Append(nil, library.Layout("🔴 1👩‍🚀1️⃣", Options{Font: "f", Size: 40}), 1)
	if len(quads) != 4 || quads[0].Color == nil || quads[1].Color != nil || quads[2].Color == nil ||
		quads[3].Color == nil {
		t.Fatalf("the quads are %+v", quads)
	}
	if c := middle(quads[0].Color); c.R < 200 || c.G > 100 || c.A != 255 || !near(quads[0].Width, 50, 3) {
		t.Errorf("the red circle is %v, and %v wide", c, quads[0].Width)
	}
}

// withLayers returns Go Regular with a COLR table, by which "x" is a red full block under a blue "I".
func withLayers(t *testing.T) []byte {
	loader, err := ot.NewLoader(bytes.NewReader(goregular.TTF))
	face, failure := opentype.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	id := func(r rune) uint16 {
		gid, _ := face.NominalGlyph(r)
		return uint16(gid)
	}
	table := func(tag string, words ...uint16) ot.Table {
		data, _ := binary.Append(nil, binary.BigEndian, words)
		return ot.Table{Tag: ot.MustNewTag(tag), Content: data}
	}
	tables := []ot.Table{
		table("COLR", 0, 1, 0, 14, 0, 20, 2, id('x'), 0, 2, id('█'), 0, id('I'), 1),
		table("CPAL", 0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x00ff),
	}
	for _, tag := range loader.Tables() {
		data, _ := loader.RawTable(tag)
		tables = append(tables, ot.Table{Tag: tag, Content: data})
	}
	slices.SortFunc(tables, func(a, b ot.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return ot.WriteTTF(tables)
}

func TestLayeredGlyphs(t *testing.T) {
	library := NewLibrary(fstest.MapFS{"f": {Data: withLayers(t)}}, func(err error) { t.Error(err) })
	var atlas Atlas
	quads := atlas.Append(nil, library.Layout("xy", Options{Font: "f", Size: 100}), 1)
	if len(quads) != 2 || quads[0].Color == nil || quads[1].Color != nil {
		t.Fatalf("the quads are %+v", quads)
	}
	pixels := quads[0].Color
	stem := pixels.NRGBAAt(21, pixels.Rect.Dy()/2)
	beside := pixels.NRGBAAt(60, pixels.Rect.Dy()/2)
	if stem != (color.NRGBA{B: 255, A: 255}) || beside != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("the stem is %v, and beside it is %v", stem, beside)
	}
}

// bitmapLibrary has a font "f" whose "A" is 4x4 pixels, of which the left half has a colour.
func bitmapLibrary(left, right color.NRGBA, more string) *Library {
	page := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		page.SetNRGBA(i%4, i/4, []color.NRGBA{left, right}[i%4/2])
	}
	var file bytes.Buffer
	_ = png.Encode(&file, page)
	return NewLibrary(fstest.MapFS{"p.png": {Data: file.Bytes()}, "f": {Data: []byte("info size=8\n" +
		"common lineHeight=8 base=6\npage id=0 file=p.png\n" +
		"char id=65 width=4 height=4 xoffset=1 yoffset=2 xadvance=6\n" +
		"kerning first=65 second=65 amount=-1\n" + more)}}, nil)
}

func TestBitmapFonts(t *testing.T) {
	white := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	black := color.NRGBA{A: 255}
	var atlas Atlas
	quads := atlas.Append(nil, bitmapLibrary(white, color.NRGBA{}, "").Layout("AAb", Options{Font: "f", Size: 16}), 1)
	baseline := round((20 + capHeight*16) / 2)
	want := Quad{X: 12, Y: baseline - 8, Width: 8, Height: 8, Source: image.Rect(0, 0, 4, 4), Offset: 1, Page: "p.png"}
	if len(quads) != 3 || quads[1] != want || quads[2].Page != "" {
		t.Errorf("the quads are %+v", quads)
	}
	for kind, more := range map[string]string{"white on black": "", "distances": "distanceField distanceRange=2"} {
		quads = atlas.Append(nil, bitmapLibrary(white, black, more).Layout("A", Options{Font: "f", Size: 80}), 1)
		if covered := ink(&atlas, quads[0].Source); quads[0].Page != "" || !near(covered, 20*40, 10) {
			t.Errorf("%s covers %v pixels", kind, covered)
		}
	}
}

func TestCorpusOfBitmapFontsMeasures(t *testing.T) {
	corpustest.Each(t, "fnt", func(t *testing.T, row corpustest.Row) {
		_, size, err := Describe(row.FS, row.Path)
		if err != nil {
			t.Fatal(err)
		}
		text := row.Find(`advance of "(.*)"`)[0][0]
		layout := NewLibrary(row.FS, nil).Layout(text, Options{Font: row.Path, Size: float32(size)})
		row.Has(t, "advance of %q %v", text, round(layout.Width))
	})
}
