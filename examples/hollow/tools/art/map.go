package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

//go:embed plan.txt
var planText string

const villageWidth = 41 // cells; the barrow lies to the right of it

// object is what a letter of the plan stands for.
type object struct {
	class, name string
	properties  string // one, as name=value
}

var objects = map[byte]object{
	'@': {"spot", "home", ""}, '1': {"spot", "outside", ""}, '2': {"spot", "inside", ""},
	'D': {"mouth", "", "Door.to=inside"}, 'U': {"stairs", "", "Door.to=outside"},
	'M': {"maren", "maren", ""}, 'O': {"tobb", "tobb", ""}, 'P': {"pip", "pip", ""},
	'H': {"house", "", ""}, 'I': {"blue-house", "", ""}, 'J': {"blue-house", "", ""}, 'S': {"stall", "", ""},
	'B': {"beacon", "beacon", ""}, 'A': {"altar", "altar", ""}, '?': {"sign", "", ""},
	'G': {"gate", "gate", "Talker.node=Gate"}, 'X': {"gate", "iron-gate", "Talker.node=IronGate"},
	'K': {"chest", "west-chest", "Talker.node=WestChest"}, 'Q': {"chest", "east-chest", "Talker.node=EastChest"},
	'T': {"tree", "", ""}, 'L': {"lamp", "", ""}, 'Z': {"brazier", "", ""},
	'b': {"barrel", "", ""}, 'p': {"pot", "", ""}, 'q': {"pot", "", ""},
	's': {"shade", "", ""}, 'g': {"slime", "", ""}, 'W': {"warden", "warden", ""},
}

// tileProperties are those of each ground that has any, as Tiled saves them.
var tileProperties = map[byte]string{
	'F': solid, 'C': solid, '#': solid, '=': solid + seeThrough, '~': solid + seeThrough,
	'w': `<property name="cost" type="float" value="3"/>`,
}

const (
	solid      = `<property name="solid" type="bool" value="true"/>`
	seeThrough = `<property name="opaque" type="bool" value="false"/>`
)

type plan []string

// ground is the letter of the ground in a cell, or in the nearest one of the plan.
func (p plan) ground(x, y int) byte {
	row := p[min(max(y, 0), len(p)-1)]
	x = min(max(x, 0), len(row)-1)
	switch letter := row[x]; {
	case grounds[letter] != nil:
		return letter
	case letter == 'D':
		return ':'
	case x >= villageWidth:
		return '_'
	case strings.IndexByte("o:", row[x-1]) >= 0 && row[x-1] == row[x+1]:
		return row[x-1]
	}
	return '.'
}

func (p plan) patch(x, y int) patch {
	const joined = ":oC" // paths run into the square, and up to the cliff
	own := patch{ground: p.ground(x, y), variant: int(4 * noise(x, y, 7))}
	for i := range 9 {
		other := p.ground(x+i%3-1, y+i/3-1)
		own.same[i/3][i%3] = other == own.ground || own.ground == '#' && x+i%3-1 < villageWidth ||
			own.ground != 'C' && strings.IndexByte(joined, own.ground) >= 0 && strings.IndexByte(joined, other) >= 0 ||
			own.ground == 'F' && (other == 'C' || other == '#')
	}
	return own
}

// makeMap writes an ordinary Tiled map, with a tileset of the tiles that it needs.
func makeMap(out files) {
	p := plan(strings.Fields(planText))
	var set tileset
	var rows []string
	for y, row := range p {
		var cells []string
		for x := range row {
			cells = append(cells, strconv.Itoa(set.add(p.patch(x, y))))
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	set.write(out)
	out["map/hollow.tmx"] = fmt.Appendf(nil, mapFormat, len(p[0]), len(p), strings.Join(rows, ",\n"), p.objects())
}

const mapFormat = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="%[1]d" height="%[2]d" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="ground" width="%[1]d" height="%[2]d">
  <data encoding="csv">
%[3]s
</data>
 </layer>
 <objectgroup id="2" name="things">
%[4]s </objectgroup>
</map>
`

func (p plan) objects() string {
	var text strings.Builder
	id := 0
	write := func(o object, x, y, width, height int) {
		id++
		fmt.Fprintf(&text, `  <object id="%d" name="%s" type="%s" x="%d" y="%d"`, id, o.name, o.class, x, y)
		if width > 0 {
			fmt.Fprintf(&text, ` width="%d" height="%d"/>`+"\n", width*tileSize, height*tileSize)
			return
		}
		text.WriteString(">")
		if name, value, ok := strings.Cut(o.properties, "="); ok {
			fmt.Fprintf(&text, `<properties><property name="%s" value="%s"/></properties>`, name, value)
		}
		text.WriteString("<point/></object>\n")
	}
	write(object{class: "village", name: "village"}, 0, 0, villageWidth, len(p))
	const barrowLeft = villageWidth + 1 // clear of the forest's branches
	write(object{class: "barrow", name: "barrow"}, barrowLeft*tileSize, 0, len(p[0])-barrowLeft, len(p))
	for y, row := range p {
		for x, letter := range []byte(row) {
			px, py := x*tileSize+tileSize/2, y*tileSize+tileSize/2
			if o, ok := objects[letter]; ok {
				write(o, px, py, 0, 0)
			} else if letter == 'F' && y%2 == 0 && (x+y/2)%2 == 0 {
				write(object{class: "forest"}, px+int(10*noise(x, y, 1))-5, py+int(8*noise(x, y, 2))-2, 0, 0)
			}
		}
	}
	return text.String()
}

// tileset is the different tiles of the map.
type tileset struct {
	tiles   []canvas
	grounds []byte
}

// add returns the GID of a patch's tile.
func (s *tileset) add(p patch) int {
	tile := newCanvas(tileSize, tileSize)
	tile.paint(0, 0, tileSize, tileSize, func(x, y int) ink { return grounds[p.ground](p, x, y) })
	if i := slices.IndexFunc(s.tiles, func(c canvas) bool { return slices.Equal(c.Pix, tile.Pix) }); i >= 0 {
		return i + 1
	}
	s.tiles, s.grounds = append(s.tiles, tile), append(s.grounds, p.ground)
	return len(s.tiles)
}

func (s *tileset) write(out files) {
	const columns = 16
	rows := (len(s.tiles) + columns - 1) / columns
	picture := newCanvas(columns*tileSize, rows*tileSize)
	var tiles strings.Builder
	for i, tile := range s.tiles {
		picture.stamp(tile, i%columns*tileSize, i/columns*tileSize)
		if properties := tileProperties[s.grounds[i]]; properties != "" {
			fmt.Fprintf(&tiles, " <tile id=\"%d\"><properties>%s</properties></tile>\n", i, properties)
		}
	}
	out.picture("map/tiles", picture)
	size := picture.Rect.Size()
	out["map/tiles.tsx"] = fmt.Appendf(nil, tilesetFormat, columns*rows, columns, size.X, size.Y, &tiles)
}

const tilesetFormat = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
 <image source="tiles.png" width="%d" height="%d"/>
%s</tileset>
`
