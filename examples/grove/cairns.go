package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/terrain"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Cairn becomes a heap of things for the fox to knock over.
type Cairn struct {
	Rows  int32       `og:"min=1,max=10"`
	Model asset.Model `doc:"Left out, crates."`
}

// Loose marks one of those things.
type Loose struct{}

const crate = 0.55 // metres

func declareCairns(g *game.Game) {
	land := terrain.Use(g)
	cairns := game.Query2[game.Transform, Cairn](g)
	g.Start(func(t *game.Tick) {
		for at, cairn := range cairns.All() {
			cairn.build(t, land, at.Position)
		}
	})

	loose := game.Query2[game.Transform, physics3d.Body](g, game.With[Loose](), game.ReadOnly())
	g.System("float", func(t *game.Tick) {
		for e, row := range loose.Rows() {
			if depth := sea + crate/2 - row.A.Position.Y; depth > 0 {
				body := game.Get[physics3d.Body](t, e)
				body.GravityScale = 1 - 2*min(depth/crate, 1)
				body.Damping, body.SpinDamping = 2, 2
			}
		}
	})
}

func (c *Cairn) build(t *game.Tick, land *terrain.Module, centre game.Vec3) {
	for row := range c.Rows {
		for i := range c.Rows - row {
			x := centre.X + 1.1*crate*(float32(i)+float32(row+1-c.Rows)/2)
			at := game.At3(x, land.Height(t, x, centre.Z)+(crate+0.02)*(float32(row)+0.55), centre.Z)
			at.Rotation = geom.QuatEuler(0, t.Rand().Range(-0.15, 0.15), 0)
			body := physics3d.Body{Mass: 4}
			if c.Model != 0 {
				at.Scale = game.V3(0.3, 0.3, 0.3)
				t.Spawn(at, Loose{}, body, scene.Model{Asset: c.Model}, physics3d.HullOf(c.Model))
				continue
			}
			color := geom.HSV(t.Rand().Range(0.06, 0.09), 0.65, t.Rand().Range(0.6, 0.8))
			mesh := scene.Mesh{Size: game.V3(crate, crate, crate)}
			t.Spawn(at, Loose{}, body, mesh, scene.Material{Color: color}, physics3d.Box(crate, crate, crate))
		}
	}
}
