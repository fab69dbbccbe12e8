package tomledit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"
)

// layouts has every way in which TOML lets a table be written.
const layouts = `# The file.

version = 1

# About a.
[things.a."og.Spot"] # beside a
at = [1, 2.50] # two numbers
  name = 'x'

[things.b]
# About its size.
Box.size = [
  1.0, # wide
  2.0
]
Box.tint = "#ff0000"
Lid = { open = true, hinge.side = "left" }

[things]
c = { Box = { size = [3, 4] } }
d.Box.text = """
two "lines""""

[[things.e.Wave.all]]
count = 1 # easy
[[things.e.Wave.all]]
count = 2
[things.e.Wave.all.boss]
big = true

# The end.
`

func parse(t rapid.TB, text string) *Document {
	t.Helper()
	d, err := Parse("test.toml", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return d
}

// decoded is what another parser makes of a text.
func decoded(t rapid.TB, text string) any {
	t.Helper()
	values := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return plain(values)
}

func steps(path string) []string { return strings.Split(path, "/") }

func TestAChangeTouchesOnlyItsOwnText(t *testing.T) {
	set := func(path string, value any) func(*Document) { return func(d *Document) { d.Set(steps(path), value) } }
	remove := func(path string) func(*Document) { return func(d *Document) { d.Remove(steps(path)...) } }
	for name, c := range map[string]struct {
		change   func(*Document)
		old, new string
	}{
		"one number":   {set("things/a/og.Spot/at", []any{7.0, 2.5}), "[1, 2.50]", "[7.0, 2.50]"},
		"a new key":    {set("things/a/og.Spot/on", true), "'x'\n", "'x'\n  on = true\n"},
		"a dotted key": {set("things/b/Box/n", int64(3)), "\"#ff0000\"\n", "\"#ff0000\"\nBox.n = 3\n"},
		"an inline key": {
			set("things/b/Lid/hinge/top", "<é>"), `"left" }`, `"left", hinge.top = "<é>" }`},
		"a longer array":  {set("things/b/Box/size", []any{1.0, 2.0, 3.0}), "  2.0\n", "  2.0,\n  3.0,\n"},
		"a shorter array": {set("things/b/Box/size", []any{1.0}), "  2.0\n", ""},
		"an implied table": {
			set("things/a/parent", "b"), "# About a.\n", "# About a.\n[things.a]\nparent = \"b\"\n\n"},
		"fewer tables": {set("things/e/Wave/all", []any{map[string]any{"count": int64(1)}}),
			"[[things.e.Wave.all]]\ncount = 2\n[things.e.Wave.all.boss]\nbig = true\n", ""},
		"a table and its comments": {remove("things/a"),
			"# About a.\n[things.a.\"og.Spot\"] # beside a\nat = [1, 2.50] # two numbers\n  name = 'x'\n\n", ""},
		"the first line": {remove("version"), "version = 1\n\n", ""},
		"an inline item": {remove("things/b/Lid/open"), "open = true, ", ""},
		"a new name": {
			func(d *Document) { d.Rename(steps("things/a"), "a b") }, "[things.a.", `[things."a b".`},
		"a copy": {func(d *Document) { d.Copy(steps("things/z"), d, steps("things/a")) }, "'x'\n",
			"'x'\n\n# About a.\n[things.z.\"og.Spot\"] # beside a\nat = [1, 2.50] # two numbers\n  name = 'x'\n"},
	} {
		for _, asSaved := range []func(string) string{
			func(text string) string { return text },
			func(text string) string {
				return byteOrderMark + strings.TrimSuffix(strings.ReplaceAll(text, "\n", "\r\n"), "\r\n")
			},
		} {
			d := parse(t, asSaved(layouts))
			c.change(d)
			if want := asSaved(strings.Replace(layouts, c.old, c.new, 1)); d.String() != want {
				t.Errorf("%s gave\n%q, want\n%q", name, d, want)
			}
		}
	}
}

var (
	names  = rapid.SampledFrom([]string{"a", "b", "Box", "og.Spot", "new one", "size", "7"})
	leaves = rapid.SampledFrom([]any{
		true, int64(3), 0.5, "a \"b\"\n", []any{}, []any{1.0, 2.0}, []any{1.0, 2.0, 3.0}, map[string]any{},
		map[string]any{"a": 1.0}, []any{map[string]any{"count": int64(2)}},
		[]any{map[string]any{"count": int64(1)}, map[string]any{}, map[string]any{"b": true}},
	})
)

// change makes a random change to a document, and the same one to the plain values that it should then hold.
func change(t *rapid.T, d *Document, model map[string]any) {
	path, table := []string{}, model
	for len(table) > 0 && (len(path) == 0 || rapid.IntRange(0, 3).Draw(t, "deeper") > 0) {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(table))).Draw(t, "table")
		inner, isTable := table[name].(map[string]any)
		if !isTable {
			break
		}
		path, table = append(path, name), inner
	}
	known := rapid.SampledFrom(append(slices.Sorted(maps.Keys(table)), "a")).Draw(t, "known")
	fresh := names.Draw(t, "fresh")
	movable := table[known] != nil && table[fresh] == nil
	switch op := rapid.IntRange(0, 5).Draw(t, "op"); {
	case op == 0:
		d.Remove(child(path, known)...)
		d.Ensure(path...)
		delete(table, known)
	case op == 1 && movable:
		d.Rename(child(path, known), fresh)
		table[fresh] = table[known]
		delete(table, known)
	case op == 2 && movable:
		d.Copy(child(path, fresh), d, child(path, known))
		table[fresh] = decode(format(table[known]))
	case op == 3 && table[fresh] == nil:
		d.Ensure(child(path, fresh)...)
		table[fresh] = map[string]any{}
	default:
		name := rapid.SampledFrom([]string{known, fresh}).Draw(t, "name")
		value := leaves.Draw(t, "value")
		d.Set(child(path, name), value)
		table[name] = decode(format(value))
	}
}

func TestRandomChangesGiveTheValuesMeant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, model := parse(t, layouts), decoded(t, layouts).(map[string]any)
		for range rapid.IntRange(1, 12).Draw(t, "changes") {
			change(t, d, model)
			if got := decoded(t, d.String()); !Equal(got, model) || !Equal(d.Value(), model) {
				t.Fatalf("the text\n%s\nis read as %s,\nwant %s", d, format(d.Value()), format(model))
			}
		}
	})
}

func TestMergingKeepsBothSidesAndFindsClashes(t *testing.T) {
	mine := parse(t, layouts)
	mine.Set(steps("things/a/og.Spot/at/0"), 9.0)
	mine.Set(steps("things/b/Box/tint"), "#00ff00")
	mine.Copy(steps("things/z"), mine, steps("things/a"))
	mine.Remove("things", "c")
	theirs := strings.NewReplacer("2.50", "4.0", "#ff0000", "#0000ff", "# easy", "# gentle").Replace(layouts)
	for mineWins, tint := range map[bool]string{true: "#00ff00", false: "#0000ff"} {
		merged := parse(t, theirs)
		clashes := fmt.Sprint(merged.Merge(parse(t, layouts), mine, mineWins))
		if want := `[{things.b.Box.tint "#00ff00" "#0000ff"}]`; clashes != want {
			t.Errorf("the clashes are %s, want %s", clashes, want)
		}
		for _, part := range []string{"at = [9.0, 4.0]", tint, "# gentle", `[things.z."og.Spot"] # beside a`} {
			if !strings.Contains(merged.String(), part) || merged.Has("things", "c") {
				t.Errorf("want %s, and no c, in\n%s", part, merged)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(layouts)
	f.Add("a = 1979-05-27 07:32:00Z # c\r\n[ b . 'c' ]\n\"\\u00e9\" = [ [ ] , { } ]")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Parse("fuzz.toml", text)
		if err != nil {
			return
		}
		d.Value()
		if d.String() != text {
			t.Errorf("it came back as %q", d)
		}
	})
}
