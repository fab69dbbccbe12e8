package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type Note struct {
	Number int32
	Copy   game.List[int32]
}

type Order struct{ Number int32 }

// A post is a game whose systems, in every phase and under every kind of skip, send and read numbered notes.
type post struct {
	sent, ordered []int32
	notes, orders map[string][]int32 // as each system saw them
	closed        map[string]bool    // the systems whose condition is false
	pause, quiet  bool
}

func (p *post) setup(online bool) func(*game.Game) {
	p.notes = map[string][]int32{}
	p.orders = map[string][]int32{}
	p.closed = map[string]bool{}
	return func(g *game.Game) {
		if online {
			g.Online()
		}
		notes, orders := game.Event[Note](g), game.OneShot[Order](g)
		add := func(declare func(string, func(*game.Tick), ...game.Option), name string, options ...game.Option) {
			p.notes[name] = nil
			declare(name, func(t *game.Tick) {
				for note := range notes.All() {
					p.notes[name] = append(p.notes[name], note.Copy.Items(t)[0])
				}
				for _, order := range orders.All(t) {
					p.orders[name] = append(p.orders[name], order.Number)
				}
			}, append(options, game.If(func(*game.Tick) bool { return !p.closed[name] }))...)
		}
		add(g.Input, "input", game.Pausable())
		add(g.Input, "input every", game.Every(3))
		add(g.System, "before")
		g.System("send", func(t *game.Tick) {
			t.Pause(p.pause)
			if n := int32(t.Tick()); !p.quiet {
				notes.Send(t, Note{n, game.NewList(t, n)})
				p.sent = append(p.sent, n)
			}
		}, game.WhilePaused())
		add(g.System, "after")
		add(g.System, "every", game.Every(4), game.WhilePaused())
		add(g.Late, "late", game.Pausable())
		add(g.Late, "late every", game.Every(5))
		g.Late("order", func(t *game.Tick) {
			if n := int32(t.Tick()); !p.quiet {
				orders.Send(t, Order{n})
				p.ordered = append(p.ordered, n)
			}
		})
	}
}

func TestASkippedSystemSeesEveryEventAndOneShotOnceAndInOrder(t *testing.T) {
	var mine, theirs post
	online := gametest.New(t, mine.setup(true), gametest.Options{})
	peer := gametest.New(t, theirs.setup(true), gametest.Options{})
	start := online.Snapshot()
	rapid.Check(t, func(t *rapid.T) {
		online.Restore(start)
		peer.Restore(start)
		mine.sent, mine.ordered = nil, nil
		clear(mine.orders)
		names := []string{"input", "input every", "before", "after", "every", "late", "late every"}
		for _, name := range names {
			mine.notes[name] = nil
		}
		for range rapid.IntRange(1, 6).Draw(t, "spells") {
			mine.pause = rapid.Bool().Draw(t, "pause")
			mine.quiet = rapid.Bool().Draw(t, "quiet")
			theirs.pause, theirs.quiet = mine.pause, mine.quiet
			for _, name := range names {
				mine.closed[name] = rapid.Bool().Draw(t, name)
				isLocal := strings.HasPrefix(name, "input") || strings.HasPrefix(name, "late")
				theirs.closed[name] = mine.closed[name] && !isLocal
			}
			ticks := rapid.IntRange(1, 4).Draw(t, "ticks")
			online.Step(ticks)
			peer.Step(ticks)
			online.Restore(online.Snapshot()) // nothing may be kept outside the world
			if online.World.NetHash() != peer.World.NetHash() {
				t.Fatal("the shared world depends on which local systems were skipped")
			}
		}
		mine.pause = false
		mine.quiet = true
		clear(mine.closed)
		online.Step(7)
		for _, name := range names {
			if !slices.Equal(mine.notes[name], mine.sent) || !slices.Equal(mine.orders[name], mine.ordered) {
				t.Fatalf("%s saw %v of %v, and %v of %v",
					name, mine.notes[name], mine.sent, mine.orders[name], mine.ordered)
			}
		}
	})
}

func TestEventsWaitThroughASave(t *testing.T) {
	var p post
	run := gametest.New(t, p.setup(false), gametest.Options{Settings: plugins.Settings{Out: t.TempDir()}})
	p.pause = true
	run.Step(3)
	p.quiet = true
	must(t, run.Command("save_world", "paused"))
	run.Step(1)
	p.pause = false
	run.Step(50)
	p.notes["after"] = nil
	must(t, run.Command("load_world", "paused"))
	run.Step(3)
	equal(t, "the notes after loading", fmt.Sprint(p.notes["after"]), "[0 1 2]")
}

func TestAMenusEventWaitsForThePausedStep(t *testing.T) {
	heard := 0
	run := gametest.New(t, func(g *game.Game) {
		chosen := game.Event[Order](g)
		g.Start(func(t *game.Tick) { t.Pause(true) })
		g.Late("menu", func(t *game.Tick) {
			if t.Tick() == 2 {
				chosen.Send(t, Order{})
			}
			t.Pause(t.Tick() < 9)
		})
		g.System("play", func(t *game.Tick) {
			heard += len(slices.Collect(chosen.All()))
			if t.Player(0).Joined {
				heard += 10
			}
		})
	}, gametest.Options{})
	run.Step(20)
	equal(t, "one event and one join", heard, 11)
}

func TestEverySeesThePressesBetweenItsTurns(t *testing.T) {
	var seen []string
	run := gametest.New(t, func(g *game.Game) {
		turn := g.Button("turn", game.Keys(input.Space))
		watch := func(name string) func(*game.Tick) {
			return func(t *game.Tick) {
				if turn.Pressed(t) {
					seen = append(seen, fmt.Sprint(name, t.Tick()))
				}
			}
		}
		g.System("snake", watch("snake"), game.Every(8))
		g.System("hero", watch("hero"))
	}, gametest.Options{})
	for _, ticks := range []int{1, 15, 2} { // presses in ticks 1, 16 and, while paused, 18
		run.Step(ticks)
		run.Key(input.Space, input.Press)
	}
	run.Do(func(t *game.Tick) { t.Pause(true) })
	run.Step(2)
	run.Do(func(t *game.Tick) { t.Pause(false) })
	run.Step(20)
	equal(t, "the presses", strings.Join(seen, " "), "hero1 snake8 snake16 hero16")
}

func TestEventsForAConditionThatNeverHoldsAreBounded(t *testing.T) {
	open := false
	seen := 0
	run := gametest.New(t, func(g *game.Game) {
		orders := game.Event[Order](g)
		g.System("send", func(t *game.Tick) {
			for range 100 {
				orders.Send(t, Order{})
			}
		})
		g.System("read", func(*game.Tick) { seen += len(slices.Collect(orders.All())) },
			game.If(func(*game.Tick) bool { return open }))
		g.Late("idle", func(*game.Tick) {}, game.If(func(*game.Tick) bool { return false }))
	}, gametest.Options{Deaf: true})
	run.Step(100)
	size := len(run.Snapshot())
	if n := testing.AllocsPerRun(100, func() { run.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
	equal(t, "the world's size", len(run.Snapshot()), size)
	equal(t, "the log while nothing reads", run.Log(), "")
	open = true
	run.Step(1)
	equal(t, "the events seen", seen, 4096+100+100) // those that waited, the last tick's and this one's
	equal(t, "a warning", strings.Contains(run.Log(), "system read was skipped while too many Order events"), true)
}

func TestSilentCorruptionsNameTheSystem(t *testing.T) {
	type Bag struct{ Items game.List[int32] }
	for want, mistake := range map[string]func(g *game.Game) func(*game.Tick){
		"world-in-lane": func(g *game.Game) func(*game.Tick) {
			return game.InLanes(game.Query1[Bag](g), func(t *game.Tick, _ game.Chunk1[Bag]) { t.Rand().Float() })
		},
		"the Bag of a and the Bag of b share one List": func(*game.Game) func(*game.Tick) {
			return func(t *game.Tick) { *game.Get[Bag](t, t.Find("b")) = *game.Read[Bag](t, t.Find("a")) }
		},
		"world-stale-pointer": func(*game.Game) func(*game.Tick) {
			return func(t *game.Tick) {
				bag := game.Get[Bag](t, t.Find("b"))
				t.Despawn(t.Find("a"))
				bag.Items.Append(t, 1)
			}
		},
	} {
		run := gametest.New(t, func(g *game.Game) {
			game.Component[Bag](g)
			g.Start(func(t *game.Tick) {
				t.Spawn(t.Named("a"), Bag{game.NewList[int32](t, 1)})
				t.Spawn(t.Named("b"), Bag{})
			})
			g.System("culprit", mistake(g))
		}, gametest.Options{})
		wantError(t, run.Try(plugins.Step{}), "culprit", want)
	}
}

func TestAskingForFactsNeverChangesTheWorld(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Facts(func(t *game.Tick) any { return t.Rand().IntN(6) })
	}, gametest.Options{})
	hash := run.Hash()
	must(t, run.Call(inspect.CallFacts.Name, nil, nil))
	equal(t, "the hash", run.Hash(), hash)
	equal(t, "a warning", strings.Contains(run.Log(), "og.LocalRandom"), true)
}
