package room_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func step(t *testing.T, run *gametest.Run, seats ...plugins.Seat) {
	t.Helper()
	if err := run.Try(plugins.Step{Turn: &plugins.Turn{Seats: seats}}); err != nil {
		t.Fatal(err)
	}
}

func wait(t *testing.T, run *gametest.Run, frames int) {
	t.Helper()
	shared := run.World.NetHash()
	for range frames {
		if _, err := run.Apply(contract.EditWait, nil); err != nil {
			t.Fatal(err)
		}
	}
	if run.World.NetHash() != shared {
		t.Fatal("waiting changed the shared world")
	}
}

var own = plugins.Seat{State: plugins.SeatOwn}

type Ping struct{ N int32 }

func TestEverySystemSeesEveryEventOnceHoweverLongTheStepWaits(t *testing.T) {
	var sent []int32
	seen := map[string][]int32{}
	sending, listening := true, false
	run := gametest.New(t, func(g *game.Game) {
		g.Online()
		pings := game.Event[Ping](g)
		send := func(t *game.Tick) {
			if sending {
				sent = append(sent, int32(len(sent)))
				pings.Send(t, Ping{sent[len(sent)-1]})
			}
		}
		hear := func(name string) func(*game.Tick) {
			return func(*game.Tick) {
				for ping := range pings.All() {
					seen[name] = append(seen[name], ping.N)
				}
			}
		}
		g.Input("early", hear("early"))
		g.Input("from input", send)
		g.System("from the step", send)
		g.Late("now and then", hear("now and then"), game.Every(3))
		g.Late("at last", hear("at last"), game.If(func(*game.Tick) bool { return listening }))
		g.Late("from late", send)
		g.Late("late", hear("late"))
	}, gametest.Options{})
	for _, frames := range []int{0, 1, 0, 5, 2, 0, 0, 7} {
		step(t, run, own)
		wait(t, run, frames)
	}
	sending, listening = false, true
	wait(t, run, 4)
	for _, name := range []string{"early", "now and then", "at last", "late"} {
		if diff := cmp.Diff(sent, slices.Sorted(slices.Values(seen[name]))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestTheStepGetsTheSameInputWhetherOrNotItWaited(t *testing.T) {
	play := func(frames int) (steps []string) {
		run := gametest.New(t, func(g *game.Game) {
			g.Online()
			move, look := g.Vector("move", game.Arrows()), g.Vector("look", game.MouseMotion())
			jump := g.Button("jump", game.Keys(input.Space))
			buys := game.OneShot[Ping](g)
			g.Input("shop", func(t *game.Tick) {
				if jump.Pressed(t) {
					buys.Send(t, Ping{1})
				}
			})
			g.System("note", func(t *game.Tick) {
				note := fmt.Sprint(move.Vector(t), look.Vector(t), jump.Pressed(t), jump.Down(t), jump.Released(t))
				for range buys.All(t) {
					note += " buys"
				}
				steps = append(steps, note)
			})
		}, gametest.Options{})
		for _, events := range [][]input.Event{
			{{Kind: input.KindKey, Key: input.ArrowRight, Action: input.Press}},
			{{Kind: input.KindKey, Key: input.Space, Action: input.Press}},
			{{Kind: input.KindPointer, Action: input.Move, DeltaX: 3}},
			{{Kind: input.KindKey, Key: input.Space, Action: input.Down}},
			{{Kind: input.KindKey, Key: input.Space, Action: input.Up}},
			nil,
		} {
			for _, event := range events {
				run.Input(event)
			}
			wait(t, run, frames)
			step(t, run, own)
		}
		return steps
	}
	for _, frames := range []int{1, 2, 9} {
		if diff := cmp.Diff(play(0), play(frames)); diff != "" {
			t.Errorf("with %d frames of waiting before each: %s", frames, diff)
		}
	}
}

func TestAGameThatIsNotOnlineStandsStill(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Late("camera", func(*game.Tick) { t.Error("a late system ran, and it may write shared state") })
	}, gametest.Options{})
	if _, err := run.Apply(contract.EditWait, nil); err == nil {
		t.Error("it did not refuse")
	}
}

func TestAPlayerWhoIsAwayHasNotLeft(t *testing.T) {
	var got []game.Player
	run := gametest.New(t, func(g *game.Game) {
		g.Online()
		g.System("note", func(t *game.Tick) { got = append(got, t.Player(1)) })
	}, gametest.Options{})
	states := []plugins.SeatState{plugins.SeatActual, plugins.SeatAway, plugins.SeatActual, plugins.SeatAbsent}
	for _, state := range states {
		step(t, run, own, plugins.Seat{State: state})
	}
	want := []game.Player{{Present: true, Joined: true}, {Present: true, Away: true}, {Present: true}, {Left: true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARollbacksJumpIsSpreadOverTheNextFrames(t *testing.T) {
	var shown []float32
	run := gametest.New(t, func(g *game.Game) {
		g.Online()
		dash := g.Button("dash")
		g.Start(func(t *game.Tick) { t.Spawn(t.Named("ship"), game.At(0, 0)) })
		g.System("dash", func(t *game.Tick) {
			if dash.Of(1).Pressed(t) {
				game.Get[game.Transform](t, t.Find("ship")).Position.X += 100
			}
		})
		g.Late("look", func(t *game.Tick) { shown = append(shown, t.Shown(t.Find("ship")).X) })
	}, gametest.Options{Settings: plugins.Settings{Paced: true}})
	guess := plugins.Seat{State: plugins.SeatPredicted}
	step(t, run, own, guess)
	before := run.Snapshot()
	step(t, run, own, guess)
	run.Restore(before)
	truth := []plugins.Seat{{State: plugins.SeatActual}, {State: plugins.SeatActual}}
	truth[1].Record = input.Entry{Pressed: true}.Append(nil)
	if err := run.Try(plugins.Step{Turn: &plugins.Turn{Seats: truth}, StepOnly: true, Again: true}); err != nil {
		t.Fatal(err)
	}
	for range 11 {
		step(t, run, own, guess)
	}
	want := []float32{0, 0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100}
	if diff := cmp.Diff(want, shown, cmpopts.EquateApprox(0, 0.01)); diff != "" {
		t.Error(diff)
	}
}
