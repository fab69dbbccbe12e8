package playtest

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The tests that play real games are in the folder above.

// The file is of a released format, and is never to be changed.
func TestFormat1(t *testing.T) {
	got, err := Load("testdata/format1.toml")
	want := []Playtest{{
		Name: "every key", File: "testdata/format1.toml", Commands: "0:key_down:Space; 1:expect:event:Jumped",
		Setup:  []string{"level:1"},
		Set:    []string{"game.tick_rate=30", `plugins.net.config.mode="rollback"`},
		Locale: "pt-BR", Seed: new(uint64(0)), Size: "320x200", Runs: 1, Clock: new(int64(77)), Store: "keep",
		Room: &Room{Players: 2, Commands: []string{"", "1:quit"}, Name: "den", Ticks: 90},
		Then: []Relaunch{{Commands: "1:expect:state:record==1", Clock: new(int64(5))}},
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := parse("a.toml", []byte("version = 2\nnovelty = 1")); fault.Code(err) != "playtest-version" {
		t.Errorf("a newer version: %v", err)
	}
}

func TestNamesComeFromTheFile(t *testing.T) {
	p, err := parse("tests/first steps.toml", []byte("commands = '0:quit'\nfrom = 'bug.ogreplay'\nset = ['a=1']"))
	if err != nil || p.Name != "first steps" || p.start() != filepath.Join("tests", "bug.ogreplay") ||
		p.Set[0] != "a=1" {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestAllOfAFilesErrorsComeWithTheirLines(t *testing.T) {
	_, err := parse("a.toml", []byte("commands = \"2:a;1:b\"\nsize = \"big\"\nset = [\"seed\"]\n"+
		"runs = 2\n[room]\nplayers = 17"))
	var lines []int
	for _, e := range fault.List(err) {
		lines = append(lines, e.Line)
	}
	slices.Sort(lines)
	if !slices.Equal(lines, []int{1, 2, 3, 4, 6}) {
		t.Errorf("got %v", err)
	}
	_, err = parse("a.toml", []byte("commands = '0:quit'\nsetup = ['expect:nonsense']"))
	if fault.Code(err) != "expect-malformed" {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	whole, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := parse("a.toml", data); err == nil && p.commandsAt(0) == "" {
			t.Fatal("a playtest without a script is accepted")
		}
	})
}

func TestMeasureASine(t *testing.T) {
	samples := make([]int16, 2*800)
	for i := range samples {
		samples[i] = int16(math.Round(16384 * math.Sin(2*math.Pi*float64(i/2)/80)))
	}
	var wav bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), uint32(36 + 2*len(samples)), []byte("WAVEfmt "), uint32(16), []uint16{1, 2},
		[]uint32{8000, 32000}, []uint16{4, 16},
		[]byte("data"), uint32(2 * len(samples)), samples,
	} {
		if err := binary.Write(&wav, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	got, err := measure(wav.Bytes())
	if err != nil || got.Rate != 8000 || got.Frames != 800 || got.Peak != 0.5 ||
		math.Abs(got.RMS-0.5/math.Sqrt2) > 1e-4 {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := measure(wav.Bytes()[:30]); err == nil {
		t.Error("a cut-off file is measured")
	}
}

func TestOnlyAPlaytestsFolderIsEmptied(t *testing.T) {
	for name, refused := range map[string]bool{"hero.png": true, scriptName: false} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		err := emptyFolder(filepath.Dir(path))
		if _, gone := os.Stat(path); (err != nil) != refused || (gone == nil) != refused {
			t.Errorf("with %s: %v, %v", name, err, gone)
		}
	}
}
