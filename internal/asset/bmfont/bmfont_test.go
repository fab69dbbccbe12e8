package bmfont_test

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/bmfont"
	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The same font in each form.
var forms = []string{
	"\ufeffinfo face=\"My Font\" size=-8 charset=\r\ncommon\tlineHeight=10 base=7\r\n" +
		"page id=0 file=\"page 0.png\"\r\n" +
		"char id=34 letter=\"\"\" x=1 y=2 width=3 height=4 xoffset=-1 yoffset=5 xadvance=6.0 page=0\r\n" +
		"kerning first=34 second=34 amount=-2\r\n",
	`<?xml version="1.0" encoding="ISO-8859-1"?><font><info size="8"/><common lineHeight="10" base="7"/>
	<pages><page id="0" file="page 0.png"/></pages><chars>
	<char id="34" letter="&" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="5" xadvance="6" chnl="15"/></chars>
	<kernings><kerning first="34" second="34" amount="-2"/></kernings></font>`,
	"BMF\x03\x01\x02\x00\x00\x00\x08\x00\x02\x04\x00\x00\x00\x0a\x00\x07\x00\x03\x0b\x00\x00\x00page 0.png\x00" +
		"\x04\x14\x00\x00\x00\x22\x00\x00\x00\x01\x00\x02\x00\x03\x00\x04\x00\xff\xff\x05\x00\x06\x00\x00\x0f" +
		"\x05\x0a\x00\x00\x00\x22\x00\x00\x00\x22\x00\x00\x00\xfe\xff",
}

func load(text string) (*bmfont.Font, error) {
	var page bytes.Buffer
	_ = png.Encode(&page, image.NewGray(image.Rect(0, 0, 8, 8)))
	return bmfont.Load(fstest.MapFS{"f/a.FNT": {Data: []byte(text)}, "f/page 0.png": {Data: page.Bytes()}}, "f/a.FNT")
}

func TestEveryFormAgrees(t *testing.T) {
	want := &bmfont.Font{
		Size: 8, LineHeight: 10, Base: 7,
		Pages:   map[int]string{0: "f/page 0.png"},
		Kerning: map[[2]rune]int{{'"', '"'}: -2},
		Glyphs: map[rune]bmfont.Glyph{
			'"': {Source: image.Rect(1, 2, 4, 6), Offset: image.Pt(-1, 5), Advance: 6, Channels: bmfont.AllChannels},
		},
	}
	for _, text := range forms {
		if got, err := load(text); err != nil || !reflect.DeepEqual(got, want) || !bmfont.Is([]byte(text)) {
			t.Errorf("got %+v and %v from %q", got, err, text)
		}
	}
}

func TestFaults(t *testing.T) {
	for want, edit := range map[string][2]string{
		`a.FNT:4: font-invalid: not a usable bitmap font: width is "x"`: {"width=3", "width=x"},
		"on pages that it does not list":                                {"page=0", "page=1"},
		"(a page of f/a.FNT)":                                           {"page 0", "page 1"},
	} {
		_, err := load(strings.Replace(forms[0], edit[0], edit[1], 1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestCorpus(t *testing.T) {
	corpustest.Each(t, "fnt", func(t *testing.T, row corpustest.Row) {
		f, err := bmfont.Load(row.FS, row.Path)
		if err != nil {
			t.Fatal(err)
		}
		a := f.Glyphs['A'].Source
		row.Has(t, "%d glyphs", len(f.Glyphs))
		row.Has(t, "%d kerning pairs; %d pages", len(f.Kerning), len(f.Pages))
		row.Has(t, "line height %d, base %d; 'A' at %d,%d %dx%d",
			f.LineHeight, f.Base, a.Min.X, a.Min.Y, a.Dx(), a.Dy())
	})
}

func FuzzLoad(f *testing.F) {
	for _, text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if font, err := load(text); err != nil && fault.Code(err) == "" || err == nil && font.Size < 1 {
			t.Errorf("got %+v and %v", font, err)
		}
	})
}
