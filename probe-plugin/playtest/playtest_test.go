package playtest

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The tests that play real games are in the folder above.

const wholeFile = `
commands = "0:quit"
seed = 0
store = "keep"
set = { game.tick_rate = 30, plugins.net.config = { mode = "rollback" } }
[room]
players = 2
[[then]]
commands = "1:quit"
clock = 5
`

func TestParse(t *testing.T) {
	p, err := parse("tests/first steps.toml", []byte(wholeFile))
	want := Settings{"game.tick_rate=30", `plugins.net.config.mode="rollback"`}
	if err != nil || p.Name != "first steps" || *p.Seed != 0 || *p.Then[0].Clock != 5 || !slices.Equal(p.Set, want) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestAllOfAFilesErrorsComeWithTheirLines(t *testing.T) {
	_, err := parse("a.toml", []byte("commands = \"2:a;1:b\"\nsize = \"big\"\nset = [\"seed\"]\nruns = 2\n[room]\nplayers = 17"))
	var lines []int
	for _, e := range fault.List(err) {
		lines = append(lines, e.Line)
	}
	if slices.Sort(lines); !slices.Equal(lines, []int{1, 2, 3, 4, 6}) {
		t.Errorf("got %v", err)
	}
	if _, err := parse("a.toml", []byte("version = 2\nnovelty = 1")); fault.Code(err) != "playtest-version" {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(wholeFile))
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
		[]byte("RIFF"), uint32(36 + 2*len(samples)), []byte("WAVEfmt "), uint32(16), []uint16{1, 2}, []uint32{8000, 32000}, []uint16{4, 16},
		[]byte("data"), uint32(2 * len(samples)), samples,
	} {
		if err := binary.Write(&wav, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	got, err := measure(wav.Bytes())
	if err != nil || got.Rate != 8000 || got.Frames != 800 || got.Peak != 0.5 || math.Abs(got.RMS-0.5/math.Sqrt2) > 1e-4 {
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
