// Package orbit is a third-person camera: it circles an entity as the player looks round, and keeps out of walls.
//
//	orbit.Use(g)
//	t.SpawnLocal(game.At3(0, 0, 0), game.Camera{Fov: 55}, orbit.Camera{Target: hero})
//
// It moves in the late phase. docs/cameras.md is the manual.
package orbit

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Camera is the component og.OrbitCamera. Its entity has no parent.
type Camera struct {
	_        struct{} `og:"name=og.OrbitCamera"`
	Target   game.Entity
	Offset   game.Vec3        `og:"default=[0,1.5,0]" doc:"Of the point that it looks at, from the target."`
	Distance float32          `og:"tunable,min=0,default=5,unit=m"`
	Yaw      float32          `og:"unit=rad" doc:"At zero it looks along -Z."`
	Pitch    float32          `og:"default=0.3,unit=rad" doc:"How far it looks down."`
	MinPitch float32          `og:"min=-1.57,max=1.57,default=-0.6,unit=rad"`
	MaxPitch float32          `og:"min=-1.57,max=1.57,default=1.3,unit=rad"`
	Lag      float32          `og:"tunable,min=0,default=0.08,unit=s" doc:"Time in which it closes half of a gap."`
	Radius   float32          `og:"min=0,default=0.3,unit=m" doc:"How far it keeps from walls."`
	Layers   physics3d.Layers `og:"default=5" doc:"What it keeps out of: scenery and terrains. Never dynamic bodies."`

	started   bool
	teleports uint32
	seen      game.Entity
	focus     game.Vec3 // it trails the target
	boom      float32   // the distance that there is room for
}

// recovery is the seconds in which the camera goes half of the way back out, once a wall has passed.
const recovery = 0.3

// Module is a game's orbiting cameras.
type Module struct {
	look    *camera.LookAction
	physics *physics3d.Module
	cameras *world.Query2[game.Transform, Camera]
	headed  *world.Query1[Camera]
}

// Use adds orbiting cameras to a game, and with them [camera.Look] and [physics3d.Use]. In an online game they must
// be local entities.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{
			look:    camera.Look(g),
			physics: physics3d.Use(g),
			cameras: game.Query2[game.Transform, Camera](g),
			headed:  game.Query1[Camera](g, game.ReadOnly()),
		}
		g.Late("og.orbit", m.run, game.Last(), game.AtLoad())
		return m
	})
}

// Heading turns a stick's tilt into a level direction of the world, so that up is away from the first orbiting
// camera. Where that is local, so is the answer.
func (m *Module) Heading(tilt game.Vec2) game.Vec3 {
	direction := game.V3(tilt.X, 0, -tilt.Y)
	if _, c := m.headed.First(); c != nil {
		return geom.QuatEuler(0, c.Yaw, 0).Rotate(direction)
	}
	return direction
}

func (m *Module) run(t *game.Tick) {
	for at, c := range m.cameras.All() {
		target := game.Read[game.Transform](t, c.Target)
		if target == nil {
			continue
		}
		turn := m.look.Turn(t)
		c.Yaw = geom.WrapAngle(c.Yaw - turn.X)
		c.Pitch = geom.Clamp(c.Pitch-turn.Y, c.MinPitch, c.MaxPitch)
		at.Rotation = geom.QuatEuler(-c.Pitch, c.Yaw, 0)

		aim := t.Placement(c.Target).Translation().Add(c.Offset)
		if !c.started || c.seen == c.Target && c.teleports != target.Teleports {
			c.focus, c.boom = aim, c.Distance
			at.Teleport(aim)
		}
		c.started, c.seen, c.teleports = true, c.Target, target.Teleports
		c.focus = c.focus.Lerp(aim, geom.Damp(c.Lag, t.RealDt))
		pivot := m.reach(t, c, aim, c.focus) // trailing may have cut a corner

		wanted := min(geom.Lerp(c.boom, c.Distance, geom.Damp(recovery, t.RealDt)), c.Distance)
		at.Position = m.reach(t, c, pivot, pivot.Add(at.Rotation.Rotate(game.V3(0, 0, wanted))))
		c.boom = at.Position.Dist(pivot)
	}
}

// reach is as far as a camera can go from one point towards another.
func (m *Module) reach(t *game.Tick, c *Camera, from, to game.Vec3) game.Vec3 {
	if c.Layers == 0 {
		return to
	}
	walls := physics3d.Filter{Layers: c.Layers, Except: c.Target, Fixed: true}
	if hit, ok := m.physics.Cast(t, physics3d.Sphere(c.Radius), game.Transform{Position: from}, to, walls); ok {
		return from.MoveToward(to, hit.Distance)
	}
	return to
}
