package renderer_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func tmx(width, height, side int, body string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d"
		tilewidth="%d" tileheight="%[3]d">%s</map>`,
		width, height, side, body)
}

func csvLayer(attributes string, width, height int, cells string) string {
	return fmt.Sprintf(`<layer %s width="%d" height="%d"><data encoding="csv">%s</data></layer>`,
		attributes, width, height, cells)
}

func TestTilesUnderEveryFlip(t *testing.T) {
	const across, over, diagonal = 1 << 31, 1 << 30, 1 << 29
	const tileset = `<tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="1" columns="1">
		<image source="t.png" width="2" height="2"/></tileset>`
	e := newEasel(t, 2, 2)
	for flags, want := range map[uint32]string{
		0: "RG/BY", across: "GR/YB", over: "BY/RG", across | over: "YB/GR",
		diagonal: "RB/GY", diagonal | across: "BR/YG", diagonal | over: "GY/RB", diagonal | across | over: "YG/BR",
	} {
		layers := map[string]string{"cell": csvLayer("", 1, 1, fmt.Sprint(flags+1))}
		if flags&diagonal == 0 {
			layers["object"] = fmt.Sprintf(
				`<objectgroup><object id="1" gid="%d" x="0" y="2" width="2" height="2"/></objectgroup>`, flags+1)
		}
		for kind, layer := range layers {
			e.empty(1 << 20)
			e.picture("t.png", "RG", "BY")
			name := fmt.Sprintf("%s-%x.tmx", kind, flags)
			e.Spawn(scene.At(-1, 1), scene.Tilemap{Map: e.tilemap(name, tmx(1, 1, 2, tileset+layer))})
			e.expect(name, strings.Split(want, "/")...)
		}
	}
}

func TestTilesetPictureIsFoundBesideItsTileset(t *testing.T) {
	e := newEasel(t, 1, 1)
	e.picture("maps/t.png", "R")
	e.picture("sets/t.png", "G")
	e.tilemap("sets/t.tsx",
		`<tileset tilewidth="1" tileheight="1" tilecount="1" columns="1">
			<image source="t.png" width="1" height="1"/></tileset>`)
	e.Spawn(scene.At(-0.5, 0.5), scene.Tilemap{
		Map: e.tilemap("maps/m.tmx",
			tmx(1, 1, 1, `<tileset firstgid="1" source="../sets/t.tsx"/>`+csvLayer("", 1, 1, "1"))),
	})
	e.expect("the tile", "G")
}

func TestTextObjectsAreWrittenInTheirBoxes(t *testing.T) {
	e := newEasel(t, 200, 200)
	for name, c := range map[string]struct {
		object, text string
		within       image.Rectangle
	}{
		"plain":   {"", "", image.Rect(20, 40, 45, 60)},
		"centred": {"", `halign="center" valign="center" bold="1"`, image.Rect(56, 60, 84, 80)},
		"corner":  {"", `halign="right" valign="bottom" wrap="1"`, image.Rect(95, 80, 120, 100)},
		"turned":  {`rotation="90"`, "", image.Rect(0, 40, 20, 65)},
		"marker":  {`class="sign"`, "", image.Rectangle{}},
	} {
		e.empty(1 << 20)
		e.Spawn(scene.At(-100, 100), scene.Tilemap{Map: e.tilemap(name+".tmx", tmx(10, 10, 20,
			`<objectgroup><object id="1" x="20" y="40" width="100" height="60" `+c.object+`><text color="#ff0000" `+
				c.text+`>HH</text></object></objectgroup>`))})
		ink := boxOf(e.draw(), func(c color.RGBA) bool { return c.R > 128 && c.G == 0 })
		if !ink.In(c.within) || ink.Dx() < c.within.Dx()/2 || ink.Dy() < c.within.Dy()/2 {
			t.Errorf("%s: the text is at %v, want most of %v", name, ink, c.within)
		}
	}
}

func TestNoSeamsAndNoBleeding(t *testing.T) {
	e := newEasel(t, 48, 48)
	e.window.Get().Background = geom.RGB(1, 0, 1)
	e.picture("t.png", "MMMMMM", "MGGGGM", "MGGGGM", "MGGGGM", "MGGGGM", "MMMMMM")
	level := e.tilemap("m.tmx", tmx(40, 40, 4,
		`<tileset firstgid="1" tilewidth="4" tileheight="4" margin="1" tilecount="1" columns="1">
			<image source="t.png" width="6" height="6"/></tileset>`+
			csvLayer("", 40, 40, strings.Repeat("1,", 1599)+"1")))
	e.Spawn(scene.At(-64, 64), scene.Tilemap{Map: level}) // four chunks meet at the origin
	camera := e.Spawn(scene.At(0, 0), scene.Camera{})
	for _, filter := range []scene.Filter{scene.FilterNearest, scene.FilterLinear} {
		e.window.Get().Filter = filter
		for _, zoom := range []float32{1, 1.37, 3} {
			for step := range 22 {
				at := scene.At(float32(step%11)/10/zoom, float32(step%11)/10/zoom)
				at.SetAngle(0.3 * float32(step/11))
				e.Add(camera, at, scene.Camera{Height: 48 / zoom})
				stray := boxOf(e.draw(), func(c color.RGBA) bool { return c != color.RGBA(inks['G']) })
				if !stray.Empty() {
					t.Fatalf("filter %d, zoom %v, step %d: not green within %v", filter, zoom, step, stray)
				}
			}
		}
	}
}

const strip = `<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="4" columns="4">
	<image source="t.png" trans="ff00ff" width="4" height="1"/>
	<tile id="2"><animation><frame tileid="2" duration="500"/><frame tileid="0" duration="500"/></animation>
		</tile></tileset>`

func TestEditsAnimationAndColourKey(t *testing.T) {
	e := newEasel(t, 4, 1)
	e.picture("t.png", "RGBM")
	level := e.tilemap("m.tmx", tmx(4, 1, 1, strip+csvLayer("", 4, 1, "1,2,3,4")))
	entity := e.Spawn(scene.At(-2, 0.5), scene.Tilemap{Map: level})
	e.expect("at first", "RGB.")
	e.SetTick(30)
	e.expect("half a second on", "RGR.")
	e.Add(entity, scene.At(-1, 0.5), scene.Tilemap{Map: level, Edits: world.NewList(e.World,
		scene.TileEdit{X: 0, Tile: 1}, scene.TileEdit{X: 0}, scene.TileEdit{X: -1, Tile: 2})})
	e.expect("edited, outside the map too", "G.GR")
}

func TestParallaxForegroundAndRepeatingImage(t *testing.T) {
	e := newEasel(t, 6, 1)
	e.picture("t.png", "RGBM")
	e.picture("sky.png", "W.")
	level := e.tilemap("m.tmx", tmx(1, 1, 1, strip+
		`<imagelayer repeatx="1"><image source="sky.png" width="2" height="1"/></imagelayer>`+
		csvLayer(`parallaxx="0.5"`, 1, 1, "1")+
		`<layer width="1" height="1"><properties><property name="layer" type="int" value="1"/></properties>
			<data encoding="csv">2</data></layer>`))
	e.Spawn(scene.At(0, 0.5), scene.Tilemap{Map: level})
	e.Spawn(scene.At(0, 0), scene.Sprite{Size: geom.V2(2, 1), Color: geom.RGB(1, 1, 0)})
	e.Spawn(scene.At(2, 0), scene.Camera{})
	e.expect("from two pixels to the right", "YGRW.W")
}
