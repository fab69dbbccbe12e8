// Command hello is the smallest game of Ebitengine's tour.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

type game struct{}

func (game) Update() error              { return nil }
func (game) Draw(screen *ebiten.Image)  { ebitenutil.DebugPrint(screen, "Hello, World!") }
func (game) Layout(int, int) (int, int) { return 320, 240 }

func main() {
	if err := ebiten.RunGame(game{}); err != nil {
		log.Fatal(err)
	}
}
