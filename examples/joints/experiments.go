package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Readings is what the experiments remember.
type Readings struct {
	Stretch float32 `doc:"The widest gap so far at any hinge of the chain, in links."`
}

// Link marks a link of the chain, which is a metre long.
type Link struct{}

func declareExperiments(g *game.Game) {
	phys := physics.Use(g)
	readings, view := game.Resource[Readings](g), game.Resource[View](g)
	shapes, joints := game.Query1[game.Transform](g, game.OnlyShared()), game.Query1[physics.Joint](g)
	begin := func(centre game.Vec2, height float32) {
		shapes.DespawnAll()
		joints.DespawnAll()
		*readings.Get() = Readings{}
		*view.Get() = View{Centre: centre, Height: height}
	}
	g.Command("pendulum:<metres>", "Let a bob go from 0.1 radians.", func(t *game.Tick, args *game.Args) error {
		length := float32(args.Float(0, 0.01, 1000))
		begin(game.V2(0, -length/2), 1.4*length)
		buildPendulum(t, length)
		return nil
	})
	g.Command("chain:<links>", "Let a chain go from level.", func(t *game.Tick, args *game.Args) error {
		links := args.Int(0, 1, 1000)
		begin(game.V2(0, -0.45*float32(links)), 1.25*float32(links)+2)
		buildChain(t, links)
		phys.Settings.Get().Substeps = uint8(min(max(links/5, 6), 32)) // a longer chain whips harder
		return nil
	})
	g.Command("pile:<bodies>", "Heap bodies on a paddle to turn.", func(t *game.Tick, args *game.Args) error {
		begin(game.V2(0, 9), 22)
		buildPile(t, args.Int(0, 1, 20000))
		return nil
	})

	links := game.Query1[physics.Joint](g, game.With[Link](), game.ReadOnly())
	g.System("measure", func(t *game.Tick) {
		r := readings.Get()
		for e, hinge := range links.All() {
			var end game.Vec3 // the first hangs from the origin
			if hinge.Other != 0 {
				end = t.Placement(hinge.Other).Point(game.V3(0.5, 0, 0))
			}
			r.Stretch = max(r.Stretch, t.Placement(e).Point(game.V3(-0.5, 0, 0)).Dist(end))
		}
	}, game.Last())
	g.Facts(func(t *game.Tick) any {
		var angle float32 // of the pendulum, from straight down
		if bob := game.Read[game.Transform](t, t.Find("bob")); bob != nil {
			angle = geom.Atan2(bob.Position.X, -bob.Position.Y)
		}
		return map[string]float32{"angle": angle, "stretch": readings.Read().Stretch}
	})
}

func buildPendulum(t *game.Tick, length float32) {
	at := game.V2(geom.Sin(0.1), -geom.Cos(0.1)).Scale(length)
	disc(t, at.X, at.Y, length/40, gold, t.Named("bob"), physics.Body{Mass: 1, Sleepless: true},
		physics.Joint{Kind: physics.Distance})
}

func buildChain(t *game.Tick, links int) {
	var last game.Entity
	for i := range links {
		hinge := physics.Joint{Other: last, Anchor: game.V2(-0.5, 0)}
		last = block(t, float32(i)+0.5, 0, 1, 0.25, geom.HSV(float32(i)/float32(links), 0.5, 1),
			Link{}, physics.Body{}, hinge)
	}
}

func buildPile(t *game.Tick, bodies int) {
	const columns = 25
	block(t, 0, -1, 26, 2, slate)
	block(t, -12, 50, 2, 100, slate)
	block(t, 12, 50, 2, 100, slate)
	block(t, 0, 3, 5, 0.5, sky, t.Named("paddle"), physics.Body{Mass: 50},
		physics.Joint{MaxForce: 5000}, Driven{TopSpeed: 2})
	for i := range bodies {
		x := 0.8*float32(i%columns-columns/2) + t.Rand().Range(-0.05, 0.05)
		y, color := 4+0.75*float32(i/columns), geom.HSV(t.Rand().Range(0, 0.2), 0.6, 1)
		if i%2 == 0 {
			block(t, x, y, 0.65, 0.55, color, physics.Body{})
		} else {
			disc(t, x, y, 0.32, color, physics.Body{})
		}
	}
}
