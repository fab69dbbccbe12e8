package tmx_test

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/asset/tmx"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// oldJSON is as Tiled 1.0 and 1.1 saved a map.
const oldJSON = `{"version": 1, "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
"properties": {"next": "2.json", "lives": 3}, "propertytypes": {"next": "file", "lives": "int"},
"tilesets": [{"firstgid": 1, "image": "atlas.png", "imagewidth": 192, "imageheight": 16, "tilewidth": 16,
  "tileheight": 16, "properties": {},
  "tiles": {"10": {"type": "lava", "animation": [{"tileid": 2, "duration": 50}]}, "2": {"terrain": [0, 0, 0, 0]}},
  "tileproperties": {"10": {"hurts": true}, "3": {"cost": 2}}, "tilepropertytypes": {"3": {"cost": "int"}}}],
"layers": [{"type": "objectgroup", "properties": {"layer": 1},
  "objects": [{"id": 1, "gid": 11, "properties": {"speed": 2.5}, "propertytypes": {"speed": "float"}}]}]}`

func TestJSONOfTheFirstVersions(t *testing.T) {
	m := load(t, oldJSON)
	want := mapdata.Properties{
		{Name: "lives", Type: "int", Value: "3"}, {Name: "next", Type: "file", Value: "maps/2.json"},
	}
	if !reflect.DeepEqual(m.Properties, want) || m.Layers[0].Properties.Int("layer", 0) != 1 {
		t.Errorf("the map has %v, and its layer %v", m.Properties, m.Layers[0].Properties)
	}
	if m.Tile(4).Properties.Int("cost", 0) != 2 || m.Tile(11).Animation[0].Tile.ID != 2 {
		t.Errorf("the tiles are %+v and %+v", m.Tile(4), m.Tile(11))
	}
	o := m.Layers[0].Objects[0]
	if o.Class != "lava" || !o.Properties.Bool("hurts", false) || o.Properties.Float("speed", 0) != 2.5 {
		t.Errorf("the object is %+v", o)
	}
}

func TestAGrownPictureIsCutInItsRealColumns(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 72, 36))); err != nil {
		t.Fatal(err)
	}
	fsys := files("maps/m.tmx", inTMX("", ""))
	fsys["art/atlas.png"].Data = picture.Bytes()
	m, err := tmx.Load(fsys, "maps/m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	if m.Tile(4).Source.Min != image.Pt(55, 1) || m.Tile(8).Source.Min != image.Pt(55, 19) {
		t.Errorf("the fourth tile is at %v", m.Tile(4).Source)
	}
}

// Tiled halves what the flat side leaves of a cell in whole pixels: 15x16 with a side of 7 steps by 14 and 11.
func TestOddHexagonsLoseAPixel(t *testing.T) {
	grid := mapdata.Grid{Orientation: mapdata.Hexagonal, TileWidth: 15, TileHeight: 16, HexSide: 7}
	if got := grid.Cell(10, 11).Min; got != geom.V2(147, 121) {
		t.Errorf("in staggered rows, the cell is at %v", got)
	}
	grid = mapdata.Grid{Orientation: mapdata.Hexagonal, TileWidth: 16, TileHeight: 15, HexSide: 7, StaggerX: true}
	if got := grid.Cell(11, 10); got.Min != geom.V2(121, 147) || grid.CellAt(got.Center()) != image.Pt(11, 10) {
		t.Errorf("in staggered columns, the cell is at %v", got)
	}
}

func TestListsModesAndOpacityAgreeInBothForms(t *testing.T) {
	for _, text := range []string{
		inTMX("", `<objectgroup mode="multiply"><object opacity="0.25"><properties><property name="loot" type="list">
			<item value="rope"/><item type="file" value="a.png"/><item type="list"><item type="int" value="7"/></item>
			<item type="class"><properties><property name="hp" type="float" value="2"/></properties></item>
			</property></properties></object></objectgroup>`),
		inJSON(`{"type": "objectgroup", "mode": "multiply", "objects": [{"opacity": 0.25, "properties": [
			{"name": "loot", "type": "list", "value": [{"type": "string", "value": "rope"},
			{"type": "file", "value": "a.png"}, {"type": "list", "value": [{"type": "int", "value": 7}]},
			{"type": "class", "value": {"hp": 2}}]}]}]}`),
	} {
		layer := load(t, text).Layers[0]
		want := mapdata.Properties{
			{Name: "0", Type: "string", Value: "rope"},
			{Name: "1", Type: "file", Value: "maps/a.png"},
			{Name: "2", Type: "list", Members: mapdata.Properties{{Name: "0", Type: "int", Value: "7"}}},
			{Name: "3", Type: "class", Members: mapdata.Properties{{Name: "hp", Type: "float", Value: "2"}}},
		}
		o := layer.Objects[0]
		got := o.Properties.Members("loot")
		if !reflect.DeepEqual(got, want) || o.Opacity != 0.25 || layer.Blend != "multiply" {
			t.Errorf("got %+v, an opacity of %v and the mode %q", got, o.Opacity, layer.Blend)
		}
	}
}

func TestClassesTakeTheirDefaultsFromTheProject(t *testing.T) {
	fsys := files("maps/m.tmx", inJSON(`{"type": "objectgroup", "objects": [{"type": "Bat", "properties": [
		{"name": "stats", "type": "class", "propertytype": "Stats", "value": {"cry": "bat.wav"}}]}]}`))
	fsys["Game.tiled-project"] = &fstest.MapFile{Data: []byte(`{"propertyTypes": [
		{"name": "Bat", "members": [{"name": "flies", "type": "bool", "value": true},
			{"name": "again", "type": "class", "propertyType": "Bat", "value": {}},
			{"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 4}}]},
		{"name": "Stats", "members": [{"name": "hp", "type": "int", "value": 10},
			{"name": "speed", "type": "float", "value": 1.5}, {"name": "cry", "type": "file", "value": ""}]}]}`)}
	m, err := tmx.Load(fsys, "maps/m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	ps := m.Layers[0].Objects[0].Properties
	stats := ps.Members("stats")
	if !ps.Bool("flies", false) || stats.Int("hp", 0) != 4 || stats.Float("speed", 0) != 1.5 ||
		stats.String("cry", "") != "maps/bat.wav" {
		t.Errorf("the properties are %+v", ps)
	}
}

// In an isometric tileset, the collision editor's square of the grid's height is the diamond at the tile's foot.
func TestCollisionShapesOfAnIsometricTileset(t *testing.T) {
	fsys := files("maps/m.tmx", inTMX(`orientation="isometric"`, ""))
	set := strings.Replace(tileset, "<image", `<grid orientation="isometric" width="16" height="8"/><image`, 1)
	set = strings.Replace(set, `x="0" y="16"><polygon points="0,0 16,0 16,-16"/>`, `width="8" height="8">`, 1)
	fsys["sets/ground.tsx"].Data = []byte(set)
	m, err := tmx.Load(fsys, "maps/m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	want := []geom.Vec2{{X: 8, Y: 8}, {X: 16, Y: 12}, {X: 8, Y: 16}, {X: 0, Y: 12}}
	if got := m.Tile(2).Collision[0].Outline(); !reflect.DeepEqual(got, want) {
		t.Errorf("the corners are %v", got)
	}
}
