package ui

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// bare removes the default spacing, so that the numbers below can be checked by
// hand. Go Mono's characters are 0.6 em wide.
const bare = `
screen = {padding = 0, gap = 0, font = "mono", fontSize = 10, lineHeight = 2}
row = {gap = 0, align = "start"}
column = {gap = 0}
list = {gap = 0, padding = 0}
`

func (f *Frame) block(id string, width, height float32) { f.ID(id).Size(width, height).Row(func() {}) }

func TestGrowSharesSpareRoomByWeightWithinLimits(t *testing.T) {
	r := newRig(t, bare+`
outer = {width = "50%", padding = [5, 10], gap = 10, align = "center"}
twice = {grow = 2}
capped = {grow = 5, maxWidth = 30, alignSelf = "end"}
`, func(f *Frame) {
		f.With("outer").ID("outer").Row(func() {
			f.block("fixed", 50, 40)
			f.With("grow").block("once", 0, 20)
			f.With("twice").block("twice", 0, 20)
			f.With("capped").block("capped", 0, 10)
		})
	})
	// 400 less 20 of padding, 30 of gaps, 50 and 30 leaves 270.
	r.wantBox("outer", 0, 0, 400, 50)
	r.wantBox("once", 70, 15, 90, 20)
	r.wantBox("twice", 170, 15, 180, 20)
	r.wantBox("capped", 360, 35, 30, 10)
}

func TestSizeOutranksTheThemesLimits(t *testing.T) {
	r := newRig(t, bare, func(f *Frame) {
		f.Size(40, 6).Meter("small", 1, 0, 2) // at least 180 wide in the theme
		f.Size(0, 6).Meter("thin", 1, 0, 2)
		f.Size(100, 500).List("tall", func() {}) // at most 320 tall
	})
	r.wantBox("small", 0, 0, 40, 6)
	r.wantBox("thin", 0, 6, 180, 6)
	r.wantBox("tall", 0, 12, 100, 500)
}

func TestJustifyWrapAndAnchor(t *testing.T) {
	r := newRig(t, bare+`
spread = {justify = "between", wrap = true, gap = 10}
corner = {anchor = [1, 1], margin = 5}
`, func(f *Frame) {
		f.With("spread").ID("row").Size(250, 0).Row(func() {
			for _, height := range []float32{20, 30, 20} {
				f.block("b", 100, height)
			}
		})
		f.With("corner").block("corner", 40, 20)
		f.At(geom.V2(300, 200)).block("pinned", 40, 20)
	})
	r.wantBox("row", 0, 0, 250, 60)
	r.wantBox("b-2", 150, 0, 100, 30)
	r.wantBox("b-3", 0, 40, 100, 20)
	r.wantBox("corner", 755, 575, 40, 20)
	r.wantBox("pinned", 280, 190, 40, 20)
}

func TestTextWrapsAndListsYield(t *testing.T) {
	r := newRig(t, bare, func(f *Frame) {
		f.Size(100, 200).Column(func() {
			f.Row(func() {
				f.block("side", 35, 5)
				f.Label("one two three four five") // 10 characters fit a line
			})
			f.List("list", func() { f.block("tall", 0, 900) })
		})
	})
	r.wantBox("label", 35, 0, 65, 60)
	r.wantBox("list", 0, 60, 100, 140)
	r.wantBox("tall", 0, 60, 100, 900)
}

func TestThemeScalesToTheSurface(t *testing.T) {
	r := newRig(t, "height = 300\n"+bare+"gapped = {margin = 5}", func(f *Frame) {
		f.With("gapped").block("b", 40, 20)
	})
	r.wantBox("b", 10, 10, 80, 40)
}

func TestChildrenStayInsideTheirParentAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		choices := rapid.SliceOfN(rapid.IntRange(0, 99), 1, 24).Draw(t, "choices")
		var declare func(f *Frame, rest []int)
		declare = func(f *Frame, rest []int) {
			for len(rest) > 0 {
				n := rest[0]
				inside := rest[1 : 1+min(rest[0]%5, len(rest)-1)]
				rest = rest[1+len(inside):]
				f.With([]string{"", "grow"}[n%2]).ID("n")
				switch {
				case len(inside) == 0:
					f.Size(float32(n/4), float32(n%13)).Row(func() {})
				case n%3 == 0:
					f.Row(func() { declare(f, inside) })
				default:
					f.Column(func() { declare(f, inside) })
				}
			}
		}
		r := newRig(t, bare, func(f *Frame) { declare(f, choices) })
		for i, e := range r.tree() {
			box := geom.RectXYWH(e.X, e.Y, e.Width, e.Height)
			for _, other := range r.tree()[:i] {
				theirs := geom.RectXYWH(other.X, other.Y, other.Width, other.Height)
				if other.ID == e.Parent && !box.Empty() && theirs.Intersect(box) != box {
					t.Fatalf("%s %v sticks out of %v", e.ID, box, theirs)
				}
				if other.Parent == e.Parent && !theirs.Intersect(box).Empty() {
					t.Fatalf("%s %v overlaps %s %v", e.ID, box, other.ID, theirs)
				}
			}
		}
	})
}

func TestAThemeReportsAllItsFaults(t *testing.T) {
	_, err := parseTheme("t.toml",
		[]byte("\ufeff[button]\r\npading = 3\r\nfill = \"acent\"\r\n[button.focus]\r\nwidth = \"wide\"\r\n"),
		defaultTheme())
	var lines []int
	for _, e := range fault.List(err) {
		lines = append(lines, e.Line)
	}
	slices.Sort(lines)
	if !slices.Equal(lines, []int{2, 3, 5}) {
		t.Fatalf("faults on lines %v, want 2, 3 and 5:\n%v", lines, err)
	}
	_, err = parseTheme("t.toml", []byte("version = 2"), defaultTheme())
	want(t, "the code", fault.Code(err), "theme-version")
}

func TestNamedColoursRestyleTheDefaultTheme(t *testing.T) {
	r := newRig(t, `colors.surface = "#ff000080"`, func(f *Frame) {
		f.With("typo").Panel("p", func() { f.Icon("nope") })
	})
	r.tick()
	want(t, "opaque", r.get("p").Opaque, false)
	want(t, "the warnings", fmt.Sprint(r.warnings), "[ui-unknown-icon ui-unknown-class]")
}

func TestLanguages(t *testing.T) {
	files := fstest.MapFS{
		"strings/en.toml": {Data: []byte(`only = "English"
[hud]
hello = "Hello, {{.Name}}"
coins = {one = "{{.Count}} coin", other = "{{.Count}} coins"}`)},
		"strings/fr.toml": {Data: []byte(`hud.coins = {one = "{{.Count}} pièce", other = "{{.Count}} pièces"}`)},
		"strings/he.toml": {Data: []byte(`version = 1`)},
	}
	r := newRig(t, bare, func(f *Frame) { f.Row(func() { f.block("a", 10, 10); f.block("b", 20, 10) }) })
	f := r.freshFrame(files)
	var err error
	f.words, err = newTranslator(f.assets, []string{"en", "fr", "he"})
	if err == nil {
		err = f.words.load(f.assets)
	}
	want(t, "the error", err, nil)
	want(t, "English for none", f.Plural("hud.coins", 0), "0 coins")
	want(t, "a text with one form", f.Plural("only", 1), "English")
	want(t, "a name", f.T("hud.hello", "Name", "{{.X}} <b>"), "Hello, {{.X}} <b>")
	want(t, "the match for Korean", f.words.match("ko"), 0)
	f.setLanguage(f.words.match("fr-CA"))
	want(t, "French for none", f.Plural("hud.coins", 0), "0 pièce")
	want(t, "what French lacks", f.T("only"), "English")
	want(t, "what all lack", f.T("absent"), "absent")
	want(t, "the warnings", fmt.Sprint(r.warnings), "[strings-missing strings-missing]")

	f.setLanguage(2)
	r.frame = f
	r.tick()
	r.wantBox("a", 790, 0, 10, 10)
	r.wantBox("b", 770, 0, 20, 10)

	_, err = parseTable("de.toml", []byte("a = \"fine\"\nb = \"{{.Name\"\nc = 3"))
	if faults := fault.List(err); len(faults) != 2 || faults[0].Line != 2 || faults[1].Line != 3 {
		t.Errorf("want faults on lines 2 and 3, got %v", err)
	}
}

// BenchmarkTick declares, lays out and paints a list of buttons.
func BenchmarkTick(b *testing.B) {
	for _, count := range []int{10, 100, 1000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			var ids []string
			for i := range count {
				ids = append(ids, strconv.Itoa(i))
			}
			r := newRig(b, "", func(f *Frame) {
				f.Dialog("d", "Title", func() {
					f.List("list", func() {
						for _, id := range ids {
							f.Button(id, id)
						}
					})
				})
			})
			b.ReportAllocs()
			for b.Loop() {
				r.tick()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/widget")
		})
	}
}

func FuzzTheme(f *testing.F) {
	f.Add("height = 1\n[button]\nwidth = \"50%\"\npadding = [1, 2]\nfocus.fill = \"accent\"\ngap = nan\n[list]\n" +
		"anchor = [0, 9]")
	f.Add("height = 90\n[control]\ngap = -4.5\nfontSize = 1e3\ngrow = 1\nwrap = true\nmaxWidth = 0\n[panel]\n" +
		"radius = 9e9\nopacity = 7")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := parseTheme("t", []byte(source), defaultTheme()); err == nil {
			r := newRig(t, source, new(options).declare)
			if _, path := r.world.FindNaN(); path != "" {
				t.Fatalf("%s is NaN", path)
			}
		}
	})
}

func FuzzStrings(f *testing.F) {
	f.Add("a = \"{{.B}}\"\n[c]\none = \"x\"\nother = \"y\"")
	f.Fuzz(func(t *testing.T, source string) {
		if table, err := parseTable("t", []byte(source)); (table == nil) == (err == nil) {
			t.Fatalf("got both or neither of %v and %v", table, err)
		}
	})
}

func TestATransparentColourIsNotInherited(t *testing.T) {
	const theme = "screen.textShadow = '#000000'\nflat.textShadow = '#00000000'"
	for classes, texts := range map[string]int{"": 2, "flat": 1} {
		r := newRig(t, theme, func(f *Frame) { f.With(classes).Label("Hi") })
		want(t, "the count of shapes with class "+classes, r.shown.Read().Shapes.Len(), texts)
	}
}
