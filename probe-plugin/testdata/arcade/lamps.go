package main

import (
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// Board is a puzzle with no hero: each button switches its lamp and those beside it.
type Board struct {
	Lit     [12]bool
	Presses int32
}

func lamps(g *game.Game) {
	const columns = 4
	board := game.Resource[Board](g)
	lit := func() (count int) {
		for _, on := range board.Read().Lit {
			if on {
				count++
			}
		}
		return count
	}
	press := func(i int) {
		b := board.Get()
		b.Presses++
		for j := range b.Lit {
			across, down := j%columns-i%columns, j/columns-i/columns
			if across*across+down*down <= 1 {
				b.Lit[j] = !b.Lit[j]
			}
		}
		if planted("eleven") && lit() == 11 && !b.Lit[5] {
			panic("the dark lamp has no picture")
		}
	}
	ui.Use(g, ui.Options{}, func(_ *game.Tick, f *ui.Frame) {
		f.Menu("board", func() {
			for i, on := range board.Read().Lit {
				if f.Button(fmt.Sprint("lamp", i), fmt.Sprint(on)) {
					press(i)
				}
			}
		})
	})
	g.Facts(func(*game.Tick) any {
		b := board.Read()
		twoRows := !slices.Contains(b.Lit[:8], false)
		return map[string]any{"solved": lit() == 12, "twoRows": twoRows, "presses": b.Presses}
	})
}
