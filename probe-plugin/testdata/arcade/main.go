// Arcade is small games of several kinds, for the explorer to play. The first argument chooses one, and the others
// name the faults to plant in it.
package main

import (
	"os"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/game"
)

var games = map[string]func(*game.Game){
	"cellar": cellar, "crates": crates, "lamps": lamps, "ledges": ledges, "market": market, "plates": plates,
	"turret": turret,
}

func main() { game.Main(games[os.Args[1]]) }

func planted(fault string) bool { return slices.Contains(os.Args[2:], fault) }

// plan is a level drawn in letters. Its first row is the top, and a letter is one unit wide.
type plan []string

func (p plan) at(point game.Vec2) byte {
	column, row := int(point.X+1000.5)-1000, len(p)-1-(int(point.Y+1000.5)-1000)
	if row < 0 || row >= len(p) || column < 0 || column >= len(p[row]) {
		return ' '
	}
	return p[row][column]
}

func (p plan) all(letter byte) (points []game.Vec2) {
	for row, line := range p {
		for column := range line {
			if line[column] == letter {
				points = append(points, game.V2(float32(column), float32(len(p)-1-row)))
			}
		}
	}
	return points
}

func (p plan) without(letter byte) (changed plan) {
	for _, line := range p {
		changed = append(changed, strings.ReplaceAll(line, string(letter), " "))
	}
	return changed
}

// show spawns a camera, and a square for each of some letters.
func (p plan) show(t *game.Tick, letters string) {
	width, height := float32(len(p[0])), float32(len(p))
	t.Spawn(game.At(width/2-0.5, height/2-0.5), game.Camera{Height: max(height, width*9/16) + 2})
	for _, letter := range []byte(letters) {
		for _, at := range p.all(letter) {
			t.Spawn(game.At(at.X, at.Y), game.Box(1, 1, game.Hex(0x405070+uint32(letter-'#')*0x050301)))
		}
	}
}

func (p plan) spawnHero(t *game.Tick, name string, letter byte) game.Entity {
	at := p.all(letter)[0]
	return t.Spawn(t.Named(name), game.At(at.X, at.Y), game.Circle(0.4, game.Hex(0xffcc00)))
}

// slide moves along each axis that is free.
func slide(at *game.Transform, by game.Vec2, blocked func(game.Vec2) bool) {
	for _, part := range []game.Vec2{{X: by.X}, {Y: by.Y}} {
		if !blocked(at.XY().Add(part)) {
			at.Move(part)
		}
	}
}
