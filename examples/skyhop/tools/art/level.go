package main

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"text/template"
)

// A plan draws a level in characters:
//
//	#  ground    =  plank     ^  spikes    P  the start   F  the flag   C  a lantern
//	o  coin      b  beetle    w  bee       L  a lift, which travels along - or |
//	T  oak       K  cherry    B  bush      s  sign        f  fence
//
//go:embed plans templates
var files embed.FS

var templates = template.Must(template.ParseFS(files, "templates/*"))

// level is what the map's template needs.
type level struct {
	Weather, Tint  string
	Width, Height  int
	Scenery, Solid grid
	Objects        []object
	counts         map[string]int // of the named objects, by class
}

type object struct {
	ID          int
	Name, Class string
	X, Y        int            // pixels
	Properties  map[string]int // in tiles, with Y up
}

// grid holds Tiled's numbers for tiles, which start at 1.
type grid [][]int

func newGrid(width, height int) grid {
	g := make(grid, height)
	for y := range g {
		g[y] = make([]int, width)
	}
	return g
}

// put stands a stamp with the middle of its bottom row at x, y.
func (g grid) put(s stamp, x, y int) {
	for row := range s.height {
		for column := range s.width {
			g[y-s.height+1+row][x-(s.width-1)/2+column] = 1 + s.first + row*tileColumns + column
		}
	}
}

// CSV is the grid as a TMX file holds it.
func (g grid) CSV() string {
	var rows []string
	for _, row := range g {
		var cells []string
		for _, id := range row {
			cells = append(cells, strconv.Itoa(id))
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return strings.Join(rows, ",\n")
}

type plan []string

func (p plan) at(x, y int) byte {
	if y < 0 || y >= len(p) || x < 0 || x >= len(p[y]) {
		return ' '
	}
	return p[y][x]
}

// runLength counts the cells beyond x, y, stepping by dx, dy, for which ok holds.
func runLength(x, y, dx, dy int, ok func(x, y int) bool) (n int) {
	for ok(x+(n+1)*dx, y+(n+1)*dy) {
		n++
	}
	return n
}

func (p plan) is(c byte) func(x, y int) bool { return func(x, y int) bool { return p.at(x, y) == c } }

func layOut(number int, w weather) (level, error) {
	text, err := files.ReadFile(fmt.Sprintf("plans/%d.txt", number))
	if err != nil {
		return level{}, err
	}
	p := plan(strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"))
	l := level{Weather: w.name, Tint: w.tint, Height: len(p), counts: map[string]int{}}
	for _, row := range p {
		l.Width = max(l.Width, len(row))
	}
	l.Scenery = newGrid(l.Width, l.Height)
	l.Solid = newGrid(l.Width, l.Height)
	random := rand.New(rand.NewPCG(uint64(number), 5))
	for y := range l.Height {
		for x := range l.Width {
			l.grow(p, x, y, random)
		}
	}
	for x := range l.Width {
		for y := range l.Height {
			if c := p.at(x, y); strings.IndexByte("^PFCbTKBsf", c) >= 0 && p.at(x, y+1) != '#' {
				return l, fmt.Errorf("plans/%d.txt:%d:%d: %c has no ground under it", number, y+1, x+1, c)
			}
			l.place(p, x, y, random)
		}
	}
	return l, nil
}

// grow scatters small plants on top of the ground and under it.
func (l *level) grow(p plan, x, y int, random *rand.Rand) {
	var choices []int
	switch {
	case strings.IndexByte("#^FCPo", p.at(x, y)) >= 0:
	case p.at(x, y+1) == '#':
		choices = []int{tuft, tuft, tuft, daisies, daisies, tulips, mushroom, rock}
	case p.at(x-1, y-1) == '#' && p.at(x, y-1) == '#' && p.at(x+1, y-1) == '#':
		choices = []int{vine, roots}
	}
	if len(choices) > 0 && random.IntN(10) < 6 {
		l.Scenery[y][x] = 1 + choices[random.IntN(len(choices))]
	}
}

func (l *level) place(p plan, x, y int, random *rand.Rand) {
	// Things stand at the bottom of their cell, or float in its middle.
	add := func(class string, down int, properties map[string]int) {
		name := ""
		if properties != nil { // what moves is numbered from the left, for playtests to watch
			l.counts[class]++
			name = fmt.Sprint(class, l.counts[class])
		}
		l.Objects = append(l.Objects, object{
			ID:         len(l.Objects) + 1,
			Name:       name,
			Class:      class,
			X:          x*tile + tile/2,
			Y:          y*tile + down,
			Properties: properties,
		})
	}
	floor := func(x, y int) bool { return p.at(x, y+1) == '#' && strings.IndexByte("#^C", p.at(x, y)) < 0 }
	switch c := p.at(x, y); c {
	case '#':
		bare := 0
		for side, next := range []byte{p.at(x, y-1), p.at(x+1, y), p.at(x, y+1), p.at(x-1, y)} {
			if next != '#' {
				bare |= 1 << side
			}
		}
		l.Solid[y][x] = 1 + bare + random.IntN(groundVariants)*tileColumns
	case '=':
		l.Solid[y][x] = 1 + plankMiddle
		if p.at(x-1, y) != '=' {
			l.Solid[y][x] = 1 + plankLeft
		} else if p.at(x+1, y) != '=' {
			l.Solid[y][x] = 1 + plankRight
		}
	case '^':
		l.Scenery[y][x] = 1 + spikes
		add("spikes", tile, nil)
	case 'T', 'K', 'B', 's', 'f':
		stamps := map[byte]stamp{'T': oak, 'K': cherry, 'B': bush, 's': {sign, 1, 1}, 'f': {fence, 1, 1}}
		l.Scenery.put(stamps[c], x, y)
	case 'P', 'F', 'C':
		add(map[byte]string{'P': "start", 'F': "flag", 'C': "lantern"}[c], tile, nil)
	case 'o':
		add("coin", tile/2, nil)
	case 'b':
		left := min(runLength(x, y, -1, 0, floor), 2)
		right := min(runLength(x, y, 1, 0, floor), 2)
		x -= left
		add("beetle", tile, map[string]int{"right": left + right})
	case 'w':
		add("bee", tile/2, map[string]int{"up": 2})
	case 'L':
		right := max(runLength(x, y, 1, 0, p.is('-'))-1, 0)
		up := runLength(x, y, 0, -1, p.is('|'))
		add("lift", 0, map[string]int{"right": right, "up": up})
	}
}

// writeLevels writes the tileset's description and the maps.
func writeLevels(out folder) error {
	write := func(name, template string, data any) error {
		var text strings.Builder
		if err := templates.ExecuteTemplate(&text, template, data); err != nil {
			return err
		}
		return out.write("levels/"+name, []byte(text.String()))
	}
	for i, w := range []weather{morning, morning, sunset, night} { // the first is the title's
		l, err := layOut(i, w)
		if err == nil {
			err = write(fmt.Sprintf("%d.tmx", i), "level.tmx", l)
		}
		if err != nil {
			return err
		}
	}
	return write("tiles.tsx", "tiles.tsx", struct {
		Ground int
		Planks []int
	}{groundVariants * tileColumns, []int{plankLeft, plankMiddle, plankRight}})
}
