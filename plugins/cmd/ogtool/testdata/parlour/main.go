// Parlour is the smallest game that asks everything of a bundle. It shows red on blue, plays each sound among its
// assets in turn, makes its world grow, and fails when Space is pressed.
package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/input"
)

const ticksPerSound = 150

// Ballast takes room.
type Ballast struct{ Words [1024]uint32 }

// reportMemory is given an address in the world.
var reportMemory = func(unsafe.Pointer) {}

func main() {
	files, _ := os.ReadDir(cmp.Or(os.Getenv("PARLOUR_ASSETS"), "assets"))
	files = slices.DeleteFunc(files, func(f os.DirEntry) bool { return filepath.Ext(f.Name()) == ".txt" })
	game.Main(func(g *game.Game) {
		snd := audio.Use(g)
		game.Component[Ballast](g)
		fail := g.Button("fail", game.Keys(input.Space))
		g.Start(func(t *game.Tick) {
			t.Spawn(game.At(0, 0), game.Sprite{Size: game.V2(40, 40), Color: game.Hex(0xff0000)})
			t.Window().Background = game.Hex(0x0000ff)
			t.Window().Title = t.Text("Parlour")
		})
		g.System("play", func(t *game.Tick) {
			if t.Tick() == 1 {
				for range 1000 {
					t.Spawn(Ballast{})
				}
				reportMemory(unsafe.Pointer(t.Window()))
			}
			if turn := int(t.Tick() / ticksPerSound); t.Tick()%ticksPerSound == 10 && turn < len(files) {
				snd.Play(t, game.Asset[audio.Sound](t, files[turn].Name()), audio.Options{})
			}
			if fail.Pressed(t) {
				panic(fmt.Sprint("the chandelier fell at tick ", t.Tick()))
			}
		})
	})
}
