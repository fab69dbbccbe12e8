package main

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/game/stream"
	"github.com/ogkernel/ogkernel/plugins/game/terrain"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Scatter strews a model over its cell when that streams in, the same way each time.
type Scatter struct {
	Model asset.Model
	Tries int32 `og:"min=0,max=2000" doc:"Those that land in water, on the path or on a cliff are dropped."`
	Kind  Kind
}

// Kind is how a scattered thing behaves.
type Kind uint8

// The kinds.
const (
	Cover   Kind = iota // seen only from near, and walked through
	Tree                // keeps out of clearings, and its trunk is solid
	Boulder             // solid as it is drawn
)

// EnumNames gives the kinds' names in scenes.
func (Kind) EnumNames() []string { return []string{"cover", "tree", "boulder"} }

// Plant marks what was scattered.
type Plant struct{}

const treeLine = 19 // metres

func declareWoods(g *game.Game) {
	land, streamer := terrain.Use(g), stream.Use(g)
	scatters, paint := game.Query1[Scatter](g), g.Image("paint.png")
	sow := func(t *game.Tick) {
		for e, s := range scatters.All() {
			cell, size := t.Placement(e).Translation(), game.Read[stream.Grid](t, t.Find("woods")).Size
			r := game.NewRandom(uint64(s.Model) + uint64(int64(cell.X*1009+cell.Z)))
			for range s.Tries {
				spot, ok := land.At(t, cell.X+size*r.Range(-0.5, 0.5), cell.Z+size*r.Range(-0.5, 0.5))
				at := game.Transform{
					Position: spot.Point.Sub(cell), Rotation: geom.QuatEuler(0, r.Range(0, 2*geom.Pi), 0),
					Scale: game.V3(1, r.Range(0.9, 1.2), 1).Scale(r.Range(0.7, 1.3)),
				}
				if ok && s.thrives(t, paint, spot) {
					s.plant(t, e, at, spot.Normal)
				}
			}
			game.Remove[Scatter](t, e)
		}
	}
	g.Start(func(t *game.Tick) {
		streamer.Settle(t)
		sow(t)
	})
	g.System("sow", sow)
}

func (s *Scatter) thrives(t *game.Tick, paint asset.Image, spot terrain.Spot) bool {
	picture := game.Load(t, asset.Images, paint)
	if picture == nil {
		return false
	}
	const perMetre = 2
	middle := picture.Rect.Size().Div(2)
	painted := picture.NRGBAAt(middle.X+int(spot.Point.X*perMetre), middle.Y+int(spot.Point.Z*perMetre))
	path, clearing := painted.R > 30, painted.B > 100
	fertile := spot.Point.Y > sea+0.8 && spot.Point.Y < treeLine && spot.Normal.Y > 0.8
	return fertile && !path && (s.Kind == Cover || !clearing)
}

func (s *Scatter) plant(t *game.Tick, parent game.Entity, at game.Transform, up game.Vec3) {
	look, child := scene.Model{Asset: s.Model, NoShadow: s.Kind == Cover}, game.Parent{Entity: parent}
	switch s.Kind {
	case Tree:
		t.Spawn(at, look, child, Plant{}, physics3d.Capsule(0.3, 7))
	case Boulder:
		t.Spawn(at, look, child, Plant{}, physics3d.Mesh(s.Model))
	default:
		at.Rotation = geom.QuatBetween(game.V3(0, 1, 0), up).Mul(at.Rotation)
		t.Spawn(at, look, child, Plant{}, scene.Detail{Levels: [3]scene.DetailLevel{{Distance: 34}}})
	}
}
