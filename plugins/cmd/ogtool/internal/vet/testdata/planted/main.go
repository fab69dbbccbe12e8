// Each line that vet must flag ends with the code that it must give.
package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	clock "time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/vet/testdata/planted/helper"
	"github.com/ogkernel/ogkernel/plugins/game"
)

var (
	counter int
	prices  = map[string]int{"hat": 3}
	began   = clock.Now() // vet-wall-time
	logged  = clock.Now()
	dice    = rand.New(rand.NewPCG(1, 2))
	hits    atomic.Int32
	board   scoreboard
)

type scoreboard struct{ best [3]int }

func (s *scoreboard) record(n int) { s.best[0] = n }
func (s *scoreboard) top() int     { return s.best[0] }

type brain interface{ think() float64 }

type chaser struct{}

func (chaser) think() float64 { return math.Tanh(1) } // vet-unportable-math

func main() {
	println(logged.Unix(), rand.Int())
	game.Main(func(g *game.Game) {
		counter = 1
		for name := range prices { // vet-map-order
			println(name)
		}
		frames, scratch := 0, []int{}
		g.System("literal", func(*game.Tick) {
			frames++ // vet-hidden-state
			scratch = append(scratch[:0], frames)
			local := 0
			func() { local++ }()
		})
		game.BootData(g, "time", func(plugins.Settings) (int64, error) { return clock.Now().Unix(), nil }, nil)
		g.System("named", named)
	})
}

func named(*game.Tick) {
	counter++                         // vet-hidden-state
	prices["hat"] = 4                 // vet-hidden-state
	delete(prices, "hat")             // vet-hidden-state
	helper.Score += 2                 // vet-hidden-state
	hits.Add(1)                       // vet-hidden-state
	board.record(1)                   // vet-hidden-state
	_ = rand.Float64()                // vet-global-random
	_ = dice.IntN(6)                  // vet-global-random
	_ = helper.Falloff(2)             // vet-unportable-math
	_ = maps.Values(prices)           // vet-map-order
	go deep(2)                        // vet-goroutine
	new(sync.WaitGroup).Go(func() {}) // vet-goroutine
	_ = brain(chaser{}).think()

	_, _, _ = began, board.top(), hits.Load()
	_, _ = slices.Sorted(maps.Keys(prices)), helper.Length(math.Sin(1), 2)
	_ = rand.New(rand.NewPCG(3, 4)).Int()
	//og:ok the sum does not depend on the order
	for _, price := range prices {
		println(price)
	}
}

func deep[T int | int64](n T) {
	if exp := math.Exp; n > 0 { // vet-unportable-math
		println(exp(1), clock.Since(began)) // vet-wall-time
		deep(n - 1)
	}
}

type unit struct {
	HP int32 `og:"default=10"`
}

func pointers(g *game.Game) {
	units, all := game.Component[unit](g), game.Query1[unit](g)
	var kept *unit
	g.System("pointers", func(t *game.Tick) {
		e := t.Find("rat")
		kept = units.Get(e) // vet-hidden-state
		rat := units.Read(e)
		rat.HP--                     // vet-read-only
		game.Read[unit](t, e).HP = 1 // vet-read-only
		if rat.HP == 0 {
			t.Despawn(e)
			println(rat.HP) // vet-stale-pointer
			return
		}
		for range all.All() {
			t.Despawn(e)
			println(rat.HP, kept.HP)
		}
		hero := units.Get(t.Find("hero"))
		t.Add(e, game.At(0, 0))
		println(hero.HP)
		t.Despawn(t.Find("ghost"))
		println(hero.HP) // vet-stale-pointer
		rat = units.Read(e)
		var next unit
		if rat.HP > 1 {
			next.HP = rat.HP - 2
		}
		t.Spawn(next) // vet-zero
	})
}
