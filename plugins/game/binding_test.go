package game_test

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func TestAnalogBindings(t *testing.T) {
	var got string
	run := gametest.New(t, func(g *game.Game) {
		g.Axis("brake", game.LeftTrigger())
		g.Axis("gas", game.RightTrigger().WithDeadZone(0.5))
		g.Axis("climb", game.PadAxis(input.AxisRightY))
		g.Vector("look", game.MouseMotion())
		g.Late("read", func(t *game.Tick) {
			got = ""
			for _, name := range []string{"brake", "gas", "climb", "look"} {
				action, _ := g.Action(name)
				got += fmt.Sprintf("%.2f ", action.Vector(t))
			}
			d := t.Devices()
			got += fmt.Sprint(d.Pads[0].Button(input.PadX), d.Pointers[0].Button(input.ButtonRight))
		})
	}, gametest.Options{})
	run.Input(input.Event{
		Kind:     input.KindGamepad,
		Buttons:  input.PadButtons(0).With(input.PadX),
		Axes:     [4]float32{3: -1},
		Triggers: [2]float32{0.6, 0.6},
	})
	run.Input(input.Event{Kind: input.KindPointer, Action: input.Move, X: 30, Y: 40})
	run.Input(input.Event{Kind: input.KindPointer, Action: input.Down, X: 30, Y: 40, Button: input.ButtonRight})
	run.Step(1)
	equal(t, "the input", got, "{0.50 0.00} {0.20 0.00} {1.00 0.00} {30.00 -40.00} {true true false} {true true false}")
}

func TestClosingTheWindowQuitsUnlessHandled(t *testing.T) {
	for _, handled := range []bool{false, true} {
		asked := false
		run := gametest.New(t, func(g *game.Game) {
			if handled {
				g.OnClose(func(*game.Tick) { asked = true })
			}
		}, gametest.Options{})
		run.Input(input.Event{Kind: input.KindWindow, Action: input.Close})
		equal(t, "quit and asked", [2]bool{run.Quit, asked}, [2]bool{!handled, handled})
	}
}
