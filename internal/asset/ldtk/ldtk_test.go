package ldtk_test

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/corpustest"
	"github.com/ogkernel/ogkernel/internal/asset/ldtk"
	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// files has the project in testdata as "maps/cave.LDTK", with some of its text replaced.
func files(t testing.TB, replacements ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, name := range []string{"cave.ldtk", "cave.png", "cave/Pit.ldtkl"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if name == "cave.ldtk" {
			name = "cave.LDTK"
			data = []byte("\ufeff" + strings.NewReplacer(append(replacements, "\n", "\r\n")...).Replace(string(data)))
		}
		fsys["maps/"+name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

func load(t *testing.T, fsys fs.FS, path string) *mapdata.Map {
	t.Helper()
	m, err := ldtk.Load(fsys, path)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestACellHasItsValueAndItsStackOfTiles(t *testing.T) {
	m := load(t, files(t), "maps/cave.LDTK")
	ground := m.Layer("Ground")
	rock := m.Tile(ground.At(0, 1))
	plank := m.Tile(ground.At(1, 1))
	ps := rock.Properties
	if rock.Class != "rock" || ps.Int("value", 0) != 1 || !ps.Bool("Mossy", false) || ps.String("data", "") != "echo" {
		t.Errorf("the rock is %+v", rock)
	}
	moss := rock.Stamps[1] // flipped, and moved over the plank, which came before it
	if moss.Place.Origin != geom.V2(10, 0) || moss.Place.X.X != -8 || moss.Color.A != 0.25 ||
		moss.Depth <= plank.Stamps[0].Depth {
		t.Errorf("the moss is %+v, over %+v", moss, plank.Stamps[0])
	}
	water := m.Tile(ground.At(2, 1))
	if !ps.Bool("solid", false) || !plank.Properties.Bool("oneWay", false) || !water.Properties.Bool("trigger", false) {
		t.Errorf("the cells collide as %v, %v and %v", ps, plank.Properties, water.Properties)
	}
	vines := m.Layer("Vines")
	if vines.At(5, 0) == 0 || vines.Properties.Int("layer", 0) != 1 || vines.Index < ground.Index {
		t.Errorf("the vines are %+v", vines)
	}
}

func TestLevelsAreLaidOutOrStandAlone(t *testing.T) {
	several := []string{
		`"levels": [`, `"worlds": [{"identifier": "Deep", "worldLayout": "LinearVertical", "levels": [`,
		`"layerInstances": null}]`, `"layerInstances": null}]}]`,
	}
	for _, c := range []struct {
		part         string
		replacements []string
		bounds       geom.Rect
		rock         image.Point // the pit's
	}{
		{"", nil, geom.RectXYWH(-16, 0, 40, 24), image.Pt(-1, 2)},
		{"", []string{"Free", "LinearHorizontal"}, geom.RectXYWH(0, 0, 40, 16), image.Pt(4, 0)},
		{"#Pit", nil, geom.RectXYWH(0, 0, 16, 8), image.Pt(1, 0)},
		{"#Deep", several, geom.RectXYWH(0, 0, 24, 24), image.Pt(1, 2)},
		{"#Deep.Pit", several, geom.RectXYWH(0, 0, 16, 8), image.Pt(1, 0)},
	} {
		m := load(t, files(t, c.replacements...), "maps/cave.LDTK"+c.part)
		rock := m.Tile(m.Layer("Ground").At(c.rock.X, c.rock.Y))
		if m.Bounds() != c.bounds || rock == nil || rock.Stamps[0].Picture != nil || m.TileWidth != 8 {
			t.Errorf("%q with %q is in %v, with the rock %+v", c.part, c.replacements, m.Bounds(), rock)
		}
	}
}

func TestALevelAloneHasItsFieldsAndNamesOtherLevels(t *testing.T) {
	m := load(t, files(t), "maps/cave.LDTK#Hall")
	bat := m.ObjectNamed("Bruce")
	door := bat.Properties.Members("opens")[0]
	if m.Properties.String("music", "") != "music/hall.ogg" || door.Value != "0" ||
		door.Members.String("level", "") != "Pit" {
		t.Errorf("the level has %v, and the bat opens %v", m.Properties, door)
	}
	_, set := bat.Properties.Get("loot")
	if set || bat.Position != geom.V2(4, 4) || !bat.Properties.Bool("flies", false) {
		t.Errorf("the bat is %+v", bat)
	}
}

func TestFaults(t *testing.T) {
	for want, replacement := range map[string][]string{
		"ldtk-version":                          {"1.5.3", "0.9.3"},
		"5 values for 3x2 cells":                {"[0, 0, 0, 1", "[0, 0, 1"},
		"tileset 7 is used, but not defined":    {`"uid": 7`, `"uid": 9`},
		"(level Pit of maps/cave.LDTK)":         {"Pit.ldtkl", "Pot.ldtkl"},
		"(the picture of tileset Cave in maps/": {"cave.png", "cove.png"},
		"ldtk-too-large":                        {`"worldX": -16`, `"worldX": -2000000000`},
		"cells of 0 pixels":                     {`"gridSize": 4`, `"gridSize": 0`},
	} {
		_, err := ldtk.Load(files(t, replacement...), "maps/cave.LDTK")
		if fault.Code(err) == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
	if _, err := ldtk.Load(files(t), "maps/cave.LDTK#Hal"); !strings.Contains(fmt.Sprint(err), "did you mean Hall") {
		t.Errorf("a misspelt level gives %v", err)
	}
}

func TestCorpus(t *testing.T) {
	corpustest.Each(t, "ldtk", func(t *testing.T, row corpustest.Row) {
		m := load(t, row.FS, row.Path)
		var stamps, ids, flipped, values int
		for _, layer := range m.Layers {
			for _, gid := range layer.Cells() {
				tile := m.Tile(gid)
				values += min(tile.Properties.Int("value", 0), 1)
				for _, stamp := range tile.Stamps {
					if stamp.Picture == nil {
						continue
					}
					side := stamp.Source.Dx()
					stamps++
					ids += stamp.Source.Min.Y/side*((stamp.Picture.Size.X+side-1)/side) + stamp.Source.Min.X/side
					if stamp.Place.X.X < 0 || stamp.Place.Y.Y < 0 {
						flipped++
					}
				}
			}
		}
		tiles, entities := m.Counts()
		row.Has(t, "%d levels; %d tiles; %d entities; id sum %d; %d flipped",
			len(m.Levels), stamps, entities, ids, flipped)
		row.Has(t, "%d tiles", tiles)
		row.Has(t, "%d non-zero IntGrid cells", values)
		row.Has(t, "first level %s %vx%v px", m.Levels[0].Name, m.Levels[0].Size.X, m.Levels[0].Size.Y)
		classes := map[string]int{}
		for o := range m.Objects() {
			classes[o.Class]++
		}
		for class, count := range classes {
			row.Has(t, "%s %d", class, count)
		}
	})
}

func FuzzLoad(f *testing.F) {
	fsys := files(f)
	f.Add(fsys["maps/cave.LDTK"].Data, fsys["maps/cave/Pit.ldtkl"].Data)
	f.Fuzz(func(t *testing.T, project, level []byte) {
		fsys["maps/cave.LDTK"].Data = project
		fsys["maps/cave/Pit.ldtkl"].Data = level
		m, err := ldtk.Load(fsys, "maps/cave.LDTK")
		if err != nil {
			if fault.Code(err) == "" {
				t.Errorf("not a fault: %v", err)
			}
			return
		}
		for _, layer := range m.Layers {
			for at, gid := range layer.Cells() {
				if m.Tile(gid) == nil || !at.In(layer.Bounds) {
					t.Errorf("cell %v holds %d", at, gid)
				}
			}
		}
	})
}
