package tomlfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const sample = `# a = 1
title = """two
lines ] "quoted\"""""   # comment

[entities.zed."og.Transform"]
position = [1.0, # x
  2.0]
[entities.abe]
inline = { a.b = 'x#y', c = [ {d = 4} ] }

[[tracks]]
field = "first"
[[tracks]]
field = "second"   # kept
[tracks.more]
n = 7
`

func TestPlaces(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		f, err := tomlfile.Parse("s.toml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for path, want := range map[string]string{
			"entities/zed/og.Transform/position/1": "7:2.0",
			"entities/abe/inline/a/b":              "9:'x#y'",
			"entities/abe/inline/c/0/d":            "9:4",
			"tracks/0/field":                       `12:"first"`,
			"tracks/1/field":                       `14:"second"`,
			"tracks/1/more":                        "15:[tracks.more]\nn = 7",
		} {
			p, _ := f.Place(strings.Split(path, "/")...)
			if got := fmt.Sprintf("%d:%s", p.Line, strings.ReplaceAll(text[p.Start:p.End], "\r", "")); got != want {
				t.Errorf("%s is at %q, want %q", path, got, want)
			}
		}
		got := f.Keys(f.Values["entities"].(map[string]any), "entities")
		if !slices.Equal(got, []string{"zed", "abe"}) {
			t.Errorf("keys in order %v, want zed, abe", got)
		}
	}
}

func TestDecodeReportsEveryFault(t *testing.T) {
	type vec struct{ X, Y float32 }
	v := struct {
		TickRate uint8 `toml:"tick_rate"`
		UVSet    int
		At, Size vec
		Kept     string
	}{Kept: "default"}
	file, err := tomlfile.Parse("g.toml", []byte("tick_rat = 1\nuvSet = 2\nat = [1, 2.5]\nsize = [1]\ntick_rate = 300\n"))
	if err != nil {
		t.Fatal(err)
	}
	err = file.Decode(file.Values, &v)
	var got []string
	for _, e := range fault.List(err) {
		got = append(got, fmt.Sprint(e.Line, " ", e.Code))
	}
	if want := []string{"1 toml-unknown-key", "4 toml-type", "5 toml-type"}; !slices.Equal(got, want) {
		t.Errorf("faults %v, want %v", got, want)
	}
	if !strings.Contains(err.Error(), "did you mean tick_rate?") {
		t.Errorf("no suggestion in %v", err)
	}
	if v.UVSet != 2 || v.At != (vec{1, 2.5}) || v.Kept != "default" {
		t.Errorf("decoded %+v", v)
	}
}

func TestRefusals(t *testing.T) {
	for text, code := range map[string]string{
		"a = " + strings.Repeat("[", 1<<20):   "toml-too-deep",
		strings.Repeat("a.", 1<<10) + "b = 1": "toml-too-deep",
		"\xff\xfea\x00=\x001\x00":             "toml-syntax",
		strings.Repeat(" ", 16<<20+1):         "toml-too-large",
	} {
		if _, err := tomlfile.Parse("f", []byte(text)); fault.Code(err) != code {
			t.Errorf("%.20q gave %v, want %s", text, err, code)
		}
	}
}

// FuzzParse checks that the two libraries agree on what is TOML, and that the text at the place of each
// value that is no table reads as that value.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("a = [[1, [ ]], # ]\n [{b = 1979-05-27 07:32:00Z},],]\n[[ c . 'd' ]]\n\"\\u00e9\" = -inf")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := tomlfile.Parse("f", []byte(text))
		if err != nil {
			var values map[string]any
			_, other := toml.Decode(text, &values)
			if fault.Code(err) == "toml-syntax" && other == nil && utf8.ValidString(text) {
				t.Fatalf("only one library refuses it: %v", err)
			}
			return
		}
		var check func(path []string, value any)
		check = func(path []string, value any) {
			switch value := value.(type) {
			case map[string]any:
				for key, member := range value {
					check(append(slices.Clip(path), key), member)
				}
			case []map[string]any:
			default:
				place, _ := file.Place(path...)
				alone, err := tomlfile.Parse("f", []byte("v = "+text[place.Start:place.End]))
				if err != nil || fmt.Sprint(alone.Values["v"]) != fmt.Sprint(value) {
					t.Fatalf("%q is %v, and its place holds %q", path, value, text[place.Start:place.End])
				}
			}
		}
		check(nil, file.Values)
	})
}
