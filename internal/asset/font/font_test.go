package font

import (
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

func near(a, b, tolerance float32) bool { return math.Abs(float64(a-b)) <= float64(tolerance) }

func collect(codes *[]string) func(error) {
	return func(err error) { *codes = append(*codes, fault.Code(err)) }
}

// systemFont gives a library one of Debian's fonts, as "f".
func systemFont(t testing.TB, path string, warn func(error)) *Library {
	data, err := os.ReadFile("/usr/share/fonts/" + path)
	if err != nil {
		t.Skipf("needs a system font: %v", err)
	}
	return NewLibrary(fstest.MapFS{"f": {Data: data}}, warn)
}

func TestWidthAgreesWithAnotherFontReader(t *testing.T) {
	const text = "Héllo wörld"
	other, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	var want float32
	for _, r := range text {
		id, _ := other.GlyphIndex(nil, r)
		advance, _ := other.GlyphAdvance(nil, id, fixed.I(2048), xfont.HintingNone)
		want += float32(advance) / 64 / 2048
	}
	for _, size := range []float32{0.5, 13.5, 100} {
		if got := NewLibrary(nil, nil).Layout(text, Options{Size: size}).Width; !near(got, want*size, size/200) {
			t.Errorf("size %v: width %v, want %v", size, got, want*size)
		}
	}
}

func TestWrapsAndAligns(t *testing.T) {
	const text = "one two three\r\n\nfour" // Go Mono's characters are 0.6 em wide
	l := NewLibrary(nil, nil).Layout(text, Options{Font: Mono, Size: 10, Width: 50, Align: Right, LineHeight: 2})
	var lines []string
	for _, line := range l.Lines {
		lines = append(lines, text[line.Start:line.End])
	}
	if want := []string{"one two ", "three", "", "four"}; !slices.Equal(lines, want) {
		t.Fatalf("lines %q, want %q", lines, want)
	}
	if !near(l.Width, 42, 0.1) || l.Height != 80 || !near(l.Lines[1].X, 20, 0.1) {
		t.Errorf("%v x %v with the second line at %v, want 42 x 80 and 20", l.Width, l.Height, l.Lines[1].X)
	}
}

func TestTextFitsTheWidthThatItMeasured(t *testing.T) {
	library := NewLibrary(nil, nil)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-zéW.]{1,9}( [a-zéW.]{1,9}){0,6}`).Draw(t, "text")
		o := Options{Size: rapid.Float32Range(0.1, 90).Draw(t, "size")}
		o.Width = library.Layout(text, o).Width
		l := library.Layout(text, o)
		if len(l.Lines) != 1 {
			t.Fatalf("%d lines", len(l.Lines))
		}
		for offset := range text + "." {
			if got := l.Offset(l.Caret(offset)); got != offset {
				t.Fatalf("the caret at %d is found at %d", offset, got)
			}
		}
	})
}

func TestLinesCoverAnyText(t *testing.T) {
	library := NewLibrary(nil, nil)
	awkward := rapid.RuneFrom(
		[]rune(" \t\u00ad\u0301\u200b\u200d\u200f\u2028\u2029\u202b\u202c\u202e\u2067\u2069(1aשلاक्ि字"))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.ReplaceAll(rapid.StringOf(rapid.OneOf(awkward, rapid.Rune())).Draw(t, "text"), "\n", "")
		end := 0
		for _, line := range library.Layout(text+".", Options{
			Width: rapid.Float32Range(0, 99).Draw(t, "width"),
		}).Lines {
			if line.Start != end {
				t.Fatalf("a line starts at %d, after one that ends at %d", line.Start, end)
			}
			end = line.End
		}
		if end != len(text)+1 {
			t.Fatalf("the lines end at %d of %d", end, len(text)+1)
		}
	})
}

func TestRightToLeftFallback(t *testing.T) {
	var warnings []string
	library := systemFont(t, "truetype/dejavu/DejaVuSans.ttf", collect(&warnings))
	const text = "שלום abc"
	l := library.Layout(text, Options{Font: "regular, f", Width: 200})
	x := func(s string) float32 { x, _ := l.Caret(strings.Index(text, s)); return x }
	if !near(x("ש"), 200, 0.01) || x("ל") >= x("ש") || x("a") >= x("b") || x("c") >= x("ם") {
		t.Errorf("carets: ש %v ל %v ם %v a %v b %v c %v", x("ש"), x("ל"), x("ם"), x("a"), x("b"), x("c"))
	}
	if spans := slices.Collect(l.Spans(0, strings.Index(text, "b"))); len(spans) != 2 {
		t.Errorf("a selection across the change of direction is %v, want two spans", spans)
	}
	// Lam and alef must join into one glyph.
	if n := len(library.Layout("لا", Options{Font: "f"}).glyphs); n != 1 || len(warnings) > 0 {
		t.Errorf("lam-alef is %d glyphs; warnings %v", n, warnings)
	}
}

func TestBadFontsWarnOnceAndFallBack(t *testing.T) {
	var warnings []string
	files := fstest.MapFS{"Ma Police.TTF": {Data: gomono.TTF[:500]}}
	library := NewLibrary(files, collect(&warnings))
	o := Options{Font: "Ma Police.TTF, gone.otf"}
	for _, text := range []string{"i字", "字i"} {
		if got, want := library.Layout(text, o).Width, library.Layout(text, Options{}).Width; got != want {
			t.Errorf("width %v, want the built-in font's %v", got, want)
		}
	}
	if want := []string{"font-invalid", "font-missing", "font-missing-glyph"}; !slices.Equal(warnings, want) {
		t.Errorf("warnings %v, want %v", warnings, want)
	}
	if n := len(fault.List(library.Check(o.Font))); n != 2 {
		t.Errorf("Check found %d faults, want 2", n)
	}
	if quads := new(Atlas).Append(nil, library.Layout("字", o), 1); len(quads) != 1 {
		t.Errorf("a missing glyph draws %d quads, want its box", len(quads))
	}
	files["Ma Police.TTF"].Data = gomono.TTF
	library.Forget("Ma Police.TTF")
	if got := library.Layout("i", o).Width; !near(got, 0.6*16, 0.01) {
		t.Errorf("after mending the file, width %v, want Go Mono's 9.6", got)
	}
}

func ink(a *Atlas, r image.Rectangle) (sum float32) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			sum += float32(a.Image().AlphaAt(x, y).A) / 255
		}
	}
	return sum
}

// A full block is a rectangle, so its ink is its area.
func TestAtlasReusesPagesWithoutLosingAFramesGlyphs(t *testing.T) {
	library := NewLibrary(nil, nil)
	atlas := new(Atlas)
	other, _ := sfnt.Parse(gomono.TTF)
	id, _ := other.GlyphIndex(nil, '█')
	box, _, _ := other.GlyphBounds(nil, id, fixed.I(2048), xfont.HintingNone)
	area := float32(box.Max.X-box.Min.X) * float32(box.Max.Y-box.Min.Y) / (2048 * 64) / (2048 * 64)
	for size := float32(40); size <= MaxGlyphPixels; size += 2 { // several atlases' worth in all
		atlas.NextFrame()
		quads := atlas.Append(nil, library.Layout("█ABCDEFGHIJKLMNOPQRSTUVWXYZ", Options{Font: Mono, Size: size}), 1)
		if len(quads) != 27 {
			t.Fatalf("size %v: %d quads, want 27", size, len(quads))
		}
		if got, want := ink(atlas, quads[0].Source), area*size*size; !near(got, want, want/100) {
			t.Fatalf("size %v: the block covers %v pixels, want %v", size, got, want)
		}
	}
	if n := len(atlas.slots); n >= 27*40 {
		t.Errorf("%d glyphs are kept: none were dropped", n)
	}
}

func TestAChangingScoreLevelsOff(t *testing.T) {
	library := NewLibrary(nil, nil)
	atlas := new(Atlas)
	var quads []Quad
	for tick := range 10_000 {
		atlas.NextFrame()
		quads = atlas.Append(quads[:0], library.Layout(fmt.Sprint("Score ", tick*37), Options{}), 1)
	}
	if n, most := len(atlas.slots), len("Score0123456789")*phases; n > most {
		t.Errorf("%d glyph pictures, want at most %d", n, most)
	}
	if n := len(library.layouts.young) + len(library.layouts.old); n > 5000 {
		t.Errorf("%d layouts are kept", n)
	}
	again := func() { quads = atlas.Append(quads[:0], library.Layout("Score 0", Options{}), 1) }
	if n := testing.AllocsPerRun(10, again); n != 0 {
		t.Errorf("unchanged text allocates %v times", n)
	}
}

// BenchmarkColdMenu opens 2,000 glyphs, 1,000 of them distinct ideographs, with
// the fonts read, as a theme's are at the start, and nothing else cached. The
// ratio is to a frame of 33 ms.
func BenchmarkColdMenu(b *testing.B) {
	files := systemFont(b, "truetype/droid/DroidSansFallbackFull.ttf", nil).assets
	var rows []string
	for row := range 50 {
		text := []rune("Élan à côté Ñandú ß\U0001F9FF")
		for i := range 20 {
			text = append(text, rune(0x4E00+row*20+i))
		}
		rows = append(rows, string(text))
	}
	for b.Loop() {
		b.StopTimer()
		library := NewLibrary(files, nil)
		atlas := new(Atlas)
		library.Layout("", Options{Font: "regular, f"})
		runtime.GC()
		b.StartTimer()
		for _, row := range rows {
			atlas.Append(nil, library.Layout(row, Options{Font: "regular, f", Size: 20}), 1)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/0.033, "frames")
}

func FuzzLayout(f *testing.F) {
	f.Add("a b\nשלום \u202e x\xff e\u0301\u2028\r\n", float32(20))
	f.Add("C0\u2029x\u0085\u2067ب\u200d\u00ad\u2069क्षि\ufe0f", float32(1))
	library := NewLibrary(nil, nil)
	f.Fuzz(func(t *testing.T, text string, width float32) {
		l := library.Layout(text, Options{Width: width})
		for line := range l.Lines {
			offset := l.Offset(width/2, line)
			if offset > len(text) || utf8.ValidString(text) && !utf8.ValidString(text[:offset]) {
				t.Fatalf("offset %d is not between characters", offset)
			}
		}
	})
}
