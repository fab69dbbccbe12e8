package tmx_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/asset/tmx"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// The corpus lists each map in a table row, with counts that were read from the file.
var (
	mapRow = regexp.MustCompile(
		"(?m)^\\| `tiled/([^`]+)`.*orthogonal (\\d+)x(\\d+) of (\\d+)x(\\d+) px.*?; tilesets (\\d+);(.*)$")
	tileFacts  = regexp.MustCompile(`'([^']+)' \([^)]*\) (\d+) tiles, gid sum (\d+)(?:, (\d+) flipped)?`)
	thingFacts = regexp.MustCompile(`'([^']+)' (\d+) objects(?:, (\d+) flipped)?(?:, (\d+) from templates)?`)
	animFacts  = regexp.MustCompile(`tileset '([^']+)' tile (\d+) animates ([\d:ms ]+)`)
)

func TestCorpus(t *testing.T) {
	corpus := plugintest.Corpus(t)
	sources, err := os.ReadFile(filepath.Join(corpus, "assets", "SOURCES.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := mapRow.FindAllStringSubmatch(string(sources), -1)
	if want := strings.Count(string(sources), "\n| `tiled/"); len(rows) != want || want == 0 {
		t.Fatalf("understood %d rows of %d", len(rows), want)
	}
	for _, row := range rows {
		t.Run(row[1], func(t *testing.T) {
			m, err := tmx.Load(os.DirFS(filepath.Join(corpus, "assets", "tiled")), row[1])
			if err != nil {
				t.Fatal(err)
			}
			expect(t, "sizes", row[2:6], m.Width, m.Height, m.TileWidth, m.TileHeight)
			checkLayers(t, m, row[7])
			checkAnimations(t, m, row[7])
		})
	}
}

func checkLayers(t *testing.T, m *mapdata.Map, facts string) {
	var tiles, objects int
	for _, fact := range tileFacts.FindAllStringSubmatch(facts, -1) {
		var cells, sum, flipped int
		for _, gid := range m.Layer(fact[1]).Cells() {
			cells++
			sum += int(mapdata.Bare(gid))
			flipped += count(gid&mapdata.Flags != 0)
		}
		expect(t, fact[0], fact[2:], cells, sum, flipped)
		tiles += cells
	}
	for _, fact := range thingFacts.FindAllStringSubmatch(facts, -1) {
		layer := m.Layer(fact[1])
		var flipped, templated int
		for _, o := range layer.Objects {
			flipped += count(o.GID&mapdata.Flags != 0)
			templated += count(o.Template != "")
		}
		expect(t, fact[0], fact[2:], len(layer.Objects), flipped, templated)
		objects += len(layer.Objects)
	}
	if gotTiles, gotObjects := m.Counts(); gotTiles != tiles || gotObjects != objects {
		t.Errorf("counts are %d and %d, want %d and %d", gotTiles, gotObjects, tiles, objects)
	}
}

func checkAnimations(t *testing.T, m *mapdata.Map, facts string) {
	for _, fact := range animFacts.FindAllStringSubmatch(facts, -1) {
		id, _ := strconv.Atoi(fact[2])
		matches := func(tile *mapdata.Tile) bool {
			if tile == nil || tile.ID != id {
				return false
			}
			var frames []string
			for _, frame := range tile.Animation {
				frames = append(frames, strconv.Itoa(frame.Tile.ID)+":"+frame.Duration.String())
			}
			return strings.Join(frames, " ") == strings.TrimSpace(fact[3])
		}
		if !slices.ContainsFunc(m.Tiles, matches) {
			t.Errorf("no %s", fact[0])
		}
	}
}

// expect compares numbers with their text, in which a zero is left out.
func expect(t *testing.T, what string, want []string, got ...int) {
	t.Helper()
	for i, text := range want {
		if n, _ := strconv.Atoi(text); n != got[i] {
			t.Errorf("%s: got %v, want %v", what, got, want)
			return
		}
	}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
