// Joints is a playground of every kind of 2D joint. Drag anything with the mouse, drive with the arrow keys, and
// press F1 to see what physics sees. It plays in a room too.
//
// The commands pendulum, chain and pile each put an experiment in its place.
package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// View is what every player's camera shows.
type View struct {
	Centre game.Vec2
	Height float32
}

func main() { game.Main(setup) }

func setup(g *game.Game) {
	g.Online()
	phys, view := physics.Use(g), game.Resource[View](g)
	declareControls(g)
	declareExperiments(g)
	g.Start(func(t *game.Tick) {
		t.SpawnLocal(t.Named("camera"), game.At(0, 0), game.Camera{Background: game.Hex(0x171b28)})
		*view.Get() = View{Centre: game.V2(0, 7.5), Height: 22}
		buildPlayground(t)
	})

	overlay := g.Button("overlay", game.Keys(input.F1))
	joints := game.Query1[physics.Joint](g, game.ReadOnly())
	g.Late("show", func(t *game.Tick) {
		camera := t.Find("camera")
		game.Get[game.Transform](t, camera).SetXY(view.Read().Centre)
		game.Get[game.Camera](t, camera).Height = view.Read().Height
		if overlay.Pressed(t) {
			phys.Overlay.Get().Show = !phys.Overlay.Read().Show
		}
		for e, joint := range joints.All() {
			drawLine(t, e, joint)
		}
	}, game.AtLoad())
}

// drawLine shows a joint that runs between two points: a spring as a zigzag, and the others straight.
func drawLine(t *game.Tick, e game.Entity, joint *physics.Joint) {
	if joint.Body != 0 {
		e = joint.Body
	}
	from := t.Placement(e).Point(joint.Anchor.Vec3(0)).XY()
	to := t.Placement(joint.Other).Point(joint.Target.Vec3(0)).XY()
	switch joint.Kind {
	case physics.Distance, physics.Rope, physics.Drag:
		t.Debug().Line(t, from, to, chalk)
	case physics.Spring:
		const coils = 16
		side, last := to.Sub(from).Normalize().Perp().Scale(0.25), from
		for i := 1; i < coils; i++ {
			next := from.Lerp(to, float32(i)/coils).Add(side)
			t.Debug().Line(t, last, next, chalk)
			side, last = side.Neg(), next
		}
		t.Debug().Line(t, last, to, chalk)
	}
}
