package game_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type Buy struct {
	Item int32 `og:"min=0,max=9"`
	Note game.Text
}

// A panel is a game that writes down, for each step, what its players did.
type panel struct {
	*gametest.Run
	jump, pause, walk, aim game.Action
	buy                    game.OneShots[Buy]
	menuOpen               bool
	steps                  []string
}

func newPanel(t testing.TB, players int) *panel {
	p := new(panel)
	p.Run = gametest.New(t, func(g *game.Game) {
		g.Players(players)
		p.jump = g.Button("jump", game.Keys(input.Space, input.KeyZ), game.PadButtons(input.PadA),
			game.Keys(input.Enter).For(1))
		p.pause = g.Button("pause", game.Keys(input.Escape)).Ungated()
		p.walk = g.Vector("walk", game.Arrows(), game.LeftStick())
		p.aim = g.Vector("aim", game.Aim())
		p.buy = game.OneShot[Buy](g)
		g.Input("menu", func(t *game.Tick) { t.GateInput("the shop is open") }, game.First(),
			game.If(func(*game.Tick) bool { return p.menuOpen }))
		g.System("note", p.note)
	}, gametest.Options{})
	return p
}

// note writes, for each seat: P, D and R for a jump pressed, down and released, ! for pause, and purchases.
func (p *panel) note(t *game.Tick) {
	var seats []string
	for n, player := range t.Players() {
		var marks string
		jump := p.jump.Of(n)
		for i, on := range []bool{
			jump.Pressed(t), jump.Down(t), jump.Released(t), p.pause.Of(n).Pressed(t), player.Left,
		} {
			if on {
				marks += "PDR!L"[i : i+1]
			}
		}
		for from, buy := range p.buy.All(t) {
			if from == n {
				marks += fmt.Sprint("$", buy.Item, buy.Note.In(t))
			}
		}
		seats = append(seats, marks)
	}
	p.steps = append(p.steps, strings.Join(seats, "|"))
}

func (p *panel) expect(t *testing.T, steps ...string) {
	t.Helper()
	p.steps = nil
	p.Step(len(steps))
	if !slices.Equal(p.steps, steps) {
		t.Errorf("the steps saw %q, want %q", p.steps, steps)
	}
}

func (p *panel) vector(a game.Action) (v game.Vec2) {
	p.Step(1)
	p.Do(func(t *game.Tick) { v = a.Vector(t) })
	return v
}

func TestEachPressIsSeenExactlyOnce(t *testing.T) {
	p := newPanel(t, 1)
	p.Key(input.Space, input.Down) // a tap between two ticks
	p.Key(input.Space, input.Up)
	p.expect(t, "PDR", "", "")

	p.Key(input.Space, input.Down) // a press before a frame of three ticks
	p.expect(t, "PD", "D", "D")
	p.Input(input.Event{Kind: input.KindKey, Key: input.Space, Action: input.Down, Repeat: true})
	p.Key(input.KeyZ, input.Down) // a second key for the same action
	p.expect(t, "D")
	p.Input(input.Event{Kind: input.KindWindow, Action: input.Blur})
	p.expect(t, "R", "")

	p.Key(input.Space, input.Press)
	p.expect(t, "PD")
	p.Key(input.Space, input.Press)
	p.expect(t, "PDR", "R", "")
}

func TestAnUnpluggedPadLetsGoAndKeepsItsPlayer(t *testing.T) {
	p := newPanel(t, 2)
	a := input.PadButtons(0).With(input.PadA)
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 0, Buttons: a})
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 1})
	p.expect(t, "PD|", "D|")
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 0, Disconnected: true, Buttons: a})
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 1, Buttons: a})
	p.expect(t, "R|PD", "|D")
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 0, Buttons: a})
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 1})
	p.expect(t, "PD|R")
	p.Key(input.Enter, input.Down)
	p.expect(t, "D|PD")
}

func TestVectors(t *testing.T) {
	p := newPanel(t, 1)
	near := func(what string, got, want game.Vec2) {
		t.Helper()
		if got.Dist(want) > 1e-3 {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 2, Axes: [4]float32{0.1, 0.1}})
	near("a stick inside its dead zone", p.vector(p.walk), game.Vec2{})
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 2, Axes: [4]float32{0, -0.6}})
	near("a stick half way from its dead zone to the top", p.vector(p.walk), game.V2(0, 0.5))
	p.Input(input.Event{Kind: input.KindGamepad, Pad: 2})
	p.Key(input.ArrowRight, input.Down)
	p.Key(input.ArrowDown, input.Down)
	near("a diagonal", p.vector(p.walk), game.V2(math.Sqrt2/2, -math.Sqrt2/2))

	p.Do(func(t *game.Tick) { t.SpawnLocal(game.At(100, 0), game.Camera{Height: 72}) })
	p.Input(input.Event{Kind: input.KindPointer, Action: input.Move, X: 1280, Y: 0})
	near("the top right corner", p.vector(p.aim), game.V2(164, 36))
	must(t, p.Action("aim", [2]float32{7, 8}))
	near("an injected aim", p.vector(p.aim), game.V2(7, 8))
}

func TestAMenuGatesActions(t *testing.T) {
	p := newPanel(t, 1)
	p.Key(input.Space, input.Down)
	p.expect(t, "PD")
	p.menuOpen = true
	p.Key(input.Escape, input.Press)
	p.expect(t, "R!", "")
	err := p.Action("jump", true)
	if fault.Code(err) != inspect.CodeInputGated || !strings.Contains(err.Error(), "the shop is open") {
		t.Errorf("a gated action: %v", err)
	}
	p.menuOpen = false
	p.expect(t, "D") // still held from before, which is no new press
}

func TestInjectedActionsAndRebinding(t *testing.T) {
	p := newPanel(t, 1)
	must(t, p.Action("jump", true))
	p.expect(t, "PD", "D")
	must(t, p.Action("jump", false))
	p.expect(t, "R")
	wantError(t, p.Action("jmp", true), "action-unknown", "jump")
	wantError(t, p.Action("walk", 3), "[x, y]")

	p.Do(func(t *game.Tick) { p.jump.Rebind(t, game.Keys(input.KeyJ)) })
	p.Key(input.Space, input.Press)
	p.expect(t, "")
	p.Key(input.KeyJ, input.Press)
	p.expect(t, "PD", "R")
	p.Do(func(t *game.Tick) { p.jump.Rebind(t, nil) })
	p.Key(input.Space, input.Press)
	p.expect(t, "PD")
}

func TestDeviceEventsKeepTheirOrder(t *testing.T) {
	var seen []string
	run := gametest.New(t, func(g *game.Game) {
		g.Late("note", func(t *game.Tick) {
			for e := range t.DeviceEvents() {
				seen = append(seen, fmt.Sprint(t.Tick(), " ", e.Kind, " ", e.Action, e.Text, e.Key))
			}
		})
	}, gametest.Options{})
	run.Key(input.KeyA, input.Press)
	run.Input(input.Event{Kind: input.KindText, Text: "é"})
	run.Step(3)
	equal(t, "events", strings.Join(seen, ","), "1 key downKeyA,1 text é,2 key upKeyA")
	run.Input(input.Event{Kind: input.KindWindow, Action: input.Close})
	equal(t, "quit", run.Quit, true)
}

func turn(seats ...plugins.Seat) plugins.Step { return plugins.Step{Turn: &plugins.Turn{Seats: seats}} }

func TestARecordMeansTheSameOnEveryPeer(t *testing.T) {
	own, peer := newPanel(t, 1), newPanel(t, 1)
	own.Key(input.Space, input.Down)
	own.Key(input.ArrowUp, input.Down)
	own.Key(input.ArrowLeft, input.Down)
	own.Do(func(t *game.Tick) {
		own.buy.Send(t, Buy{3, t.Text("please")})
		own.buy.Send(t, Buy{Item: 10}) // out of range
	})
	must(t, own.Try(turn(plugins.Seat{State: plugins.SeatOwn}, plugins.Seat{State: plugins.SeatActual})))
	first := own.Record
	must(t,
		peer.Try(turn(plugins.Seat{State: plugins.SeatActual, Record: first}, plugins.Seat{State: plugins.SeatActual})))
	equal(t, "netHash", peer.World.NetHash(), own.World.NetHash())

	// The peer guesses the next tick, rightly: the keys stay down, and nothing is bought again.
	must(t, own.Try(turn(plugins.Seat{State: plugins.SeatOwn}, plugins.Seat{})))
	must(t, peer.Try(turn(plugins.Seat{State: plugins.SeatPredicted}, plugins.Seat{})))
	equal(t, "netHash after a prediction", peer.World.NetHash(), own.World.NetHash())
	equal(t, "the predicted record", string(input.Predict(first)), string(own.Record))
	equal(t, "the steps", strings.Join(peer.steps, " "), "PD$3please| D|L")
}

func TestAPeersGarbageIsHarmless(t *testing.T) {
	p := newPanel(t, 1)
	rapid.Check(t, func(t *rapid.T) {
		entry := input.Entry{
			Index: rapid.Uint8Max(5).Draw(t, "index"),
			X:     rapid.Float32().Draw(t, "x"),
			Y:     rapid.Float32().Draw(t, "y"),
		}
		record := append(entry.Append(nil), rapid.SliceOf(rapid.Uint8()).Draw(t, "tail")...)
		if err := p.Try(turn(plugins.Seat{State: plugins.SeatActual, Record: record})); err != nil {
			t.Fatal(err)
		}
		p.Do(func(tick *game.Tick) {
			if speed := p.walk.Vector(tick).Len(); !(speed <= 1.001) {
				t.Errorf("a peer walks at %v", speed)
			}
		})
	})
}

func TestAOneShotFromAnAbsentPlayerIsNamed(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		shots := game.OneShot[Jumped](g)
		g.Input("send", func(t *game.Tick) { shots.From(1).Send(t, Jumped{}) })
	}, gametest.Options{})
	wantError(t, run.Try(plugins.Step{}), "game-limit", "player 1", "input_test.go")
}

func TestOnScreenControlsDriveTheirActionsAndHideUnderAMenu(t *testing.T) {
	var walk game.Action
	var menuOpen bool
	r := gametest.New(t, func(g *game.Game) {
		walk = g.Vector("walk", game.Arrows()).OnScreen("Walk")
		g.Axis("turn", game.WASD()).OnScreen("Turn")
		g.Button("jump", game.Keys(input.Space)).OnScreen("Jump")
		g.Button("pause", game.Keys(input.Escape)).Ungated().OnScreen("II")
		g.Button("cheat", game.Keys(input.KeyC))
		g.Input("menu", func(t *game.Tick) { t.GateInput("a menu is open") }, game.First(),
			game.If(func(*game.Tick) bool { return menuOpen }))
	}, gametest.Options{})

	r.Input(input.Event{Kind: input.KindControl, Path: "walk", X: -1})
	r.Step(2)
	var walking game.Vec2
	r.Do(func(t *game.Tick) { walking = walk.Vector(t) })
	if walking != game.V2(-1, 0) {
		t.Errorf("the stick is left, and the action is %v", walking)
	}

	menuOpen = true
	r.Step(2)
	var shown []string
	for _, effect := range r.Effects {
		var controls []drawn.Control
		if effect.Kind == drawn.EffectControls && json.Unmarshal(effect.Data, &controls) == nil {
			shown = append(shown, fmt.Sprint(controls))
		}
	}
	want := []string{"[{walk Walk stick} {turn Turn arrows} {jump Jump button} {pause II menu}]", "[{pause II menu}]"}
	if !slices.Equal(shown, want) {
		t.Errorf("the screen was told %q, want %q", shown, want)
	}
}
