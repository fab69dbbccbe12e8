package tmx_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/asset/tmx"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The atlas has a margin of 1 and spacing of 2 round 3x2 tiles of 16 pixels.
const tileset = `<tileset name="ground" tilewidth="16" tileheight="16" margin="1" spacing="2">
 <image source="../art/atlas.png" width="54" height="36"/>
 <tile id="1" type="coin"><properties><property name="worth" type="int" value="5"/></properties>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation>
  <objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
</tileset>`

func files(name, text string) fstest.MapFS {
	return fstest.MapFS{
		name:              {Data: []byte(text)},
		"sets/ground.tsx": {Data: []byte(tileset)},
		"art/atlas.png":   {},
		"maps/atlas.png":  {},
		"things/coin.tj": {Data: []byte(
			`{"type": "template", "tileset": {"firstgid": 11, "source": "../sets/ground.tsx"},
			"object": {"gid": 12, "name": "gold", "width": 8, "height": 8,
			"properties": [{"name": "spin", "type": "bool", "value": true}]}}`)},
	}
}

func inTMX(attributes, layers string) string {
	if !strings.Contains(attributes, "orientation") {
		attributes += ` orientation="orthogonal"`
	}
	return "\ufeff<?xml version=\"1.0\"?>\r\n" + `<map width="2" height="2" tilewidth="16" tileheight="16" ` +
		attributes + ">\r\n" +
		`<editorsettings><export target="x"/></editorsettings><tileset firstgid="1" source="..\sets\ground.tsx"/>` +
		"\r\n" + layers + "</map>"
}

func inJSON(layers string) string {
	return `{"type": "map", "orientation": "orthogonal", "infinite": true,
		"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "source": "../sets/ground.tsx"}], "layers": [` + layers + `]}`
}

func load(t *testing.T, text string) *mapdata.Map {
	t.Helper()
	m, err := tmx.Load(files("maps/é 1.TMX", text), "maps/é 1.TMX")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func packed(gids ...uint32) string {
	var data bytes.Buffer
	w := zlib.NewWriter(&data)
	_ = binary.Write(w, binary.LittleEndian, gids)
	w.Close()
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func TestChunksAgreeInEveryForm(t *testing.T) {
	chunks := func(format, cells, between string) string {
		return fmt.Sprintf(format, -16, -16,
			cells) + between + fmt.Sprintf(format, 0, 0, cells) + between + fmt.Sprintf(format, 32, 0, cells)
	}
	asTMX := func(encoding, cells string) string {
		return inTMX(`infinite="1"`,
			`<layer><data `+encoding+`>`+chunks(`<chunk x="%d" y="%d" width="2" height="2">%s</chunk>`,
				cells, "\n")+`</data></layer>`)
	}
	asJSON := func(encoding, cells string) string {
		return inJSON(`{"type": "tilelayer", ` + encoding + `"chunks": [` +
			chunks(`{"x": %d, "y": %d, "width": 2, "height": 2, "data": %s}`, cells, ",") + `]}`)
	}
	want := map[image.Point]mapdata.GID{{-16, -16}: 1, {-15, -15}: 6, {0, 0}: 1, {1, 1}: 6, {32, 0}: 1, {33, 1}: 6}
	for _, text := range []string{
		asTMX(`encoding="csv"`, "\r\n1,0,\r\n0,6\r\n"),
		asTMX(``, `<tile gid="1"/><tile/><tile/><tile gid="6"/>`),
		asTMX(`encoding="base64" compression="zlib"`, "\n  "+packed(1, 0, 0, 6)+"\n"),
		asJSON(``, `[1, 0, 0, 6]`),
		asJSON(`"encoding": "base64", "compression": "zlib", `, `"`+packed(1, 0, 0, 6)+`"`),
	} {
		m := load(t, text)
		layer := m.Layers[0]
		got := maps.Collect(layer.Cells())
		if !maps.Equal(got, want) || layer.At(-15, -15) != 6 || m.Bounds() != geom.RectXYWH(-256, -256, 800, 288) {
			t.Errorf("got %v within %v from %s", got, m.Bounds(), text)
		}
	}
}

func TestTilesetIsCutAndFoundBesideItself(t *testing.T) {
	m := load(t, inTMX("", ""))
	last := m.Tile(6 | mapdata.FlipX | mapdata.Turn120)
	if last.Source != image.Rect(37, 19, 53, 35) || last.Picture.Path != "art/atlas.png" || m.Tile(7) != nil {
		t.Errorf("the last tile is %+v", last)
	}
	coin := m.Tile(2)
	for ms, id := range map[time.Duration]int{0: 1, 99: 1, 100: 2, 149: 2, 150: 1} {
		if got := coin.At(ms * time.Millisecond).ID; got != id {
			t.Errorf("at %d ms tile %d shows", ms, got)
		}
	}
	shape := coin.Collision[0]
	if shape.Shape != mapdata.Polygon || shape.Space.Point(shape.Points[2]) != geom.V2(16, 0) {
		t.Errorf("the collision shape is %+v", shape)
	}
}

// A tile has quarters AB over CD. Tiled's manual has the diagonal flip first, then X, then Y.
func TestEightFlips(t *testing.T) {
	x := mapdata.FlipX
	y := mapdata.FlipY
	d := mapdata.FlipDiagonal
	for flags, want := range map[mapdata.GID]string{
		0:         "ABCD",
		x:         "BADC",
		y:         "CDAB",
		x | y:     "DCBA",
		d:         "ACBD",
		d | x:     "CADB",
		d | y:     "BDAC",
		d | x | y: "DBCA",
	} {
		m := load(t, inTMX("", fmt.Sprintf(`<objectgroup><object gid="%d" x="16" y="48"/></objectgroup>`, 1|flags)))
		for _, place := range []geom.Affine{m.PlaceTile(1, 2, m.Tile(1), flags), m.Layers[0].Objects[0].TileBox} {
			got := []byte("????")
			for i := range 4 {
				p := place.Point(geom.V2(0.25+0.5*float32(i%2), 0.25+0.5*float32(i/2))).Sub(geom.V2(16, 32))
				got[int(p.X/8)+2*int(p.Y/8)] = "ABCD"[i]
			}
			if string(got) != want {
				t.Errorf("flags %#x show %s, want %s", flags, got, want)
			}
		}
	}
}

func TestOrientations(t *testing.T) {
	for attributes, want := range map[string]geom.Vec2{
		`orientation="oblique" skewx="4" skewy="-2"`:                                    {X: 20, Y: 12},
		`orientation="isometric"`:                                                       {X: 8, Y: 16},
		`orientation="staggered" staggeraxis="y" staggerindex="odd"`:                    {X: 24, Y: 8},
		`orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"`: {X: 12, Y: 16},
	} {
		m := load(t, inTMX(attributes, ""))
		if got := m.Cell(1, 1).Min; got != want {
			t.Errorf("%s: cell (1, 1) is at %v, want %v", attributes, got, want)
		}
		for i := range 25 * 8 {
			cell := image.Pt(i%5-2, i/5%5-2)
			inside := m.Cell(cell.X, cell.Y).Center().AddScaled(geom.Direction(float32(i/25)*geom.Pi/4), 5.5)
			if got := m.CellAt(inside); got != cell {
				t.Fatalf("%s: %v is in cell %v, want %v", attributes, inside, got, cell)
			}
		}
	}
}

const grouped = `<group offsetx="3" opacity="0.5" parallaxx="0.5" visible="0">
 <objectgroup name="things" offsetx="4" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">
  <object id="7" template="../things/coin.tj" x="5" y="6" width="32"><properties>
   <property name="spin" type="bool" value="false"/><property name="next" type="file" value="2.tmx"/>
   <property name="glow" type="color" value="#80102030"/><property name="sign">two
lines</property>
   <property name="stats" type="class"><properties><property name="speed" type="float" value="1.5"/>
    </properties></property>
  </properties></object></objectgroup></group>`

func TestInheritance(t *testing.T) {
	m := load(t, inTMX("", grouped))
	layer := m.Layer("things")
	if layer.Visible || layer.Offset.X != 7 || layer.Parallax != geom.V2(0.25, 1) ||
		layer.Tint != (geom.Color{R: 1, A: 0.25}) {
		t.Errorf("the layer is %+v", layer)
	}
	o := layer.Objects[0]
	if o.Name != "gold" || o.Class != "coin" || o.GID != 2 || o.Size != geom.V2(32, 8) || len(m.Tiles) != 7 {
		t.Errorf("the object is %+v", o)
	}
	ps := o.Properties
	stats, _ := ps.Get("stats")
	if ps.Bool("spin", true) || ps.Int("worth", 0) != 5 || ps.String("next", "") != "maps/2.tmx" ||
		ps.String("sign", "") != "two\nlines" ||
		ps.Color("glow", geom.Color{}).Bytes() != [4]uint8{0x10, 0x20, 0x30, 0x80} ||
		stats.Members.Float("speed", 0) != 1.5 || ps.Int("sign", -1) != -1 {
		t.Errorf("the properties are %+v", ps)
	}
}

func TestFaultsNameThePlace(t *testing.T) {
	layer := func(data string) string { return inTMX("", `<layer name="L" width="2" height="2">`+data+`</layer>`) }
	for _, c := range []struct{ text, want string }{
		{layer(`<data encoding="hex"/>`), `m.tmx:4: tiled-bad-data: layer "L": the encoding "hex"`},
		{layer(`<data encoding="base64" compression="lz4"/>`), `the compression "lz4"`},
		{layer(`<data encoding="csv">1,2,3</data>`), `the 4 cells`},
		{
			layer(`<data encoding="base64" compression="zlib">` + packed(make([]uint32, 1<<16)...) + `</data>`),
			`the 4 cells`,
		},
		{layer(`<data encoding="csv">1,2,3,99</data>`), `cell (1, 1) has tile 99`},
		{layer(`<data>`), `m.tmx:4: tiled-bad-xml`},
		{inTMX("", `<layer width="99999" height="99999"/>`), `tiled-too-large`},
		{inTMX("", strings.Repeat("<group>", 1<<16)), `nest more than`},
		{inTMX("", `<objectgroup><object template="no.tx"/></objectgroup>`), `maps/no.tx: asset-missing`},
		{inTMX(`orientation="round"`, ""), `tiled-orientation`},
		{tileset, `this is a tileset, not a map`},
		{"{\n\"width\": \"wide\"}", `m.tmx:2: asset-bad-json`},
	} {
		_, err := tmx.Load(files("maps/m.tmx", c.text), "maps/m.tmx")
		if fault.Code(err) == "" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %s, got %v", c.want, err)
		}
	}
	fsys := files("maps/m.tmx", inTMX("", ""))
	delete(fsys, "art/atlas.png")
	_, err := tmx.Load(fsys, "maps/m.tmx")
	for _, name := range []string{"maps/m.tmx", "sets/ground.tsx", "art/atlas.png"} {
		if !strings.Contains(fmt.Sprint(err), name) {
			t.Errorf("a missing picture's fault lacks %s: %v", name, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(inTMX("",
		grouped+`<layer width="1" height="1"><data encoding="base64" compression="zlib">`+packed(2)+`</data></layer>`),
		tileset)
	f.Add(inJSON(`{"type": "tilelayer", "chunks": [{"x": -1, "width": 1, "height": 1, "data": [3]}]}`), tileset)
	f.Add(oldJSON, tileset)
	f.Fuzz(func(t *testing.T, text, set string) {
		fsys := files("maps/m.tmx", text)
		fsys["sets/ground.tsx"].Data = []byte(set)
		m, err := tmx.Load(fsys, "maps/m.tmx")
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
