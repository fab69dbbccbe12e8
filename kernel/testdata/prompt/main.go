// This game says when its first tick runs.
package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
)

func main() {
	game.Main(func(g *game.Game) {
		g.System("say", func(*game.Tick) { fmt.Println("ticking") })
	})
}
