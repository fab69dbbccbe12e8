// Package transition is the SDK's module for changing scenes behind a fade, a wipe or a shader.
//
//	transitions := transition.Use(g)
//	...
//	transitions.To(t, "scenes/cave.toml", transition.Fade(0.8))
//
// A transition covers the picture and the UI, loads the scene, and uncovers them. It runs in
// real time, so it goes on while the game is paused.
package transition

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// Style is how a transition looks, and how long it takes.
type Style struct {
	Color game.Color // that covers the picture; black unless changed

	kind    drawn.TransitionKind
	seconds float32
	shader  string
}

func styleOf(kind drawn.TransitionKind, seconds float32) Style {
	return Style{Color: game.Hex(0), kind: kind, seconds: seconds}
}

// Fade fades out and in again, over some seconds in all.
func Fade(seconds float32) Style { return styleOf(drawn.TransitionFade, seconds) }

// Wipe sweeps across from the left.
func Wipe(seconds float32) Style { return styleOf(drawn.TransitionWipe, seconds) }

// Iris closes a circle on the middle, and opens it again.
func Iris(seconds float32) Style { return styleOf(drawn.TransitionIris, seconds) }

// Shader covers the picture with what a GLSL file's surface function makes. Its parameter
// "cover" rises from 0 to 1, and falls again.
func Shader(path string, seconds float32) Style {
	style := styleOf(drawn.TransitionShader, seconds)
	style.shader = path
	return style
}

// Covered is the event of a transition hiding the whole picture.
type Covered struct {
	_ struct{} `og:"name=og.TransitionCovered"`
}

// Module runs a game's transitions.
type Module struct {
	Covered game.Events[Covered]

	state world.Resource[drawn.Transition]
}

// Use returns the game's transition module.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Covered: game.Event[Covered](g), state: game.Resource[drawn.Transition](g)}
		g.System("og.transition", m.step, game.Last(), game.WhilePaused())
		return m
	})
}

// To starts a transition to a scene. With the path "" it loads none, and the game acts on [Covered].
// While the picture is being covered it does nothing, so a system may call it on every tick.
func (m *Module) To(t *game.Tick, scene string, style Style) {
	state := m.state.Get()
	if state.Kind != drawn.TransitionNone && state.Progress < 1 {
		return
	}
	*state = drawn.Transition{
		Shader:   game.Asset[asset.ID](t, style.shader),
		Scene:    game.Asset[asset.ID](t, scene),
		Color:    style.Color,
		Seconds:  style.seconds,
		Progress: min(drawn.Cover(state.Progress), 0.999), // it takes over from one that is uncovering
		Kind:     max(style.kind, drawn.TransitionFade),
	}
}

// Running reports whether any of the picture is covered.
func (m *Module) Running() bool { return m.state.Read().Kind != drawn.TransitionNone }

func (m *Module) step(t *game.Tick) {
	if !m.Running() {
		return
	}
	state := m.state.Get()
	covering := state.Progress < 1
	state.Progress += 2 * t.RealDt / max(state.Seconds, t.RealDt)
	const done = 1 - 1e-4 // allows for the rounding of the steps
	switch {
	case covering && state.Progress >= done:
		state.Progress = 1
		m.Covered.Send(t, Covered{})
		if state.Scene != 0 {
			t.LoadScene(t.Assets().Path(state.Scene))
		}
	case state.Progress >= 1+done:
		*state = drawn.Transition{}
	}
}
