package physics

import (
	"bytes"
	"fmt"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/physics"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// result is one engine's run of a scene. The times are of a step.
type result struct {
	cpu, wall time.Duration
	end       []pose
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// play is a scene in a game of ours. Its steps are whole ticks, through the kernel's loop.
type play struct {
	*gametest.Run
	entities []game.Entity
}

// start makes a game of a scene, and takes the first step, which no engine's time includes.
func start(tb testing.TB, s *scene, lanes int) *play {
	p := &play{}
	var ground bytes.Buffer
	for _, t := range s.triangles {
		for _, v := range t {
			fmt.Fprintln(&ground, "v", v.X, v.Y, v.Z)
		}
		fmt.Fprintln(&ground, "f -3 -2 -1")
	}
	setup := p.inPlane
	if s.inSpace {
		setup = p.inSpace
	}
	p.Run = gametest.New(tb, func(g *game.Game) { setup(g, s) }, gametest.Options{
		Settings: plugins.Settings{Lanes: lanes},
		Assets:   fstest.MapFS{"ground.obj": {Data: ground.Bytes()}},
		Memory:   512 << 20,
		Deaf:     true,
	})
	p.Step(1)
	return p
}

func (p *play) time(steps int) (r result) {
	cpu, wall := cpuTime(), time.Now()
	p.Step(steps)
	r.cpu, r.wall = (cpuTime()-cpu)/time.Duration(steps), time.Since(wall)/time.Duration(steps)
	p.Do(func(t *game.Tick) {
		for _, e := range p.entities {
			at := game.Read[game.Transform](t, e)
			r.end = append(r.end, pose{at.Position, at.Rotation})
		}
	})
	return r
}

func (p *play) inPlane(g *game.Game, s *scene) {
	phys := physics.Use(g)
	g.Start(func(t *game.Tick) {
		*phys.Settings.Get() = physics.Settings{Gravity: geom.V2(0, -s.gravity), Meter: 1, Substeps: substeps}
		for _, b := range s.bodies {
			e := t.Spawn(game.Transform{Position: b.position})
			if b.density > 0 {
				t.Add(e, physics.Body{Sleepless: !s.sleeps, Compound: len(b.shapes) > 1})
			}
			for i, sh := range b.shapes {
				collider := physics.Box(sh.size.X, sh.size.Y).At(sh.offset.X, sh.offset.Y)
				if sh.form == ball {
					collider = physics.Circle(sh.size.X)
				}
				collider.Friction, collider.Density = s.friction, b.density
				if b.ghost {
					collider.Ignores = 1
				}
				if i == 0 {
					t.Add(e, collider)
				} else {
					t.Spawn(game.At(0, 0), collider, game.Parent{Entity: e})
				}
			}
			p.entities = append(p.entities, e)
		}
		for _, j := range s.joints {
			anchor := s.bodies[j.a].local(j.at).XY()
			t.Spawn(physics.Joint{
				Body: p.entities[j.a], Other: p.entities[j.b], Anchor: anchor, Speed: j.speed, MaxForce: j.torque,
			})
		}
	})
}

func (p *play) inSpace(g *game.Game, s *scene) {
	phys := physics3d.Use(g)
	g.Start(func(t *game.Tick) {
		*phys.Settings.Get() = physics3d.Settings{Gravity: geom.V3(0, -s.gravity, 0), Substeps: substeps}
		spawn := func(at pose, collider physics3d.Collider, density float32) game.Entity {
			collider.Friction, collider.Bounce, collider.Density = s.friction, s.bounce, density
			return t.Spawn(game.Transform{Position: at.position, Rotation: at.rotation}, collider)
		}
		if s.triangles != nil {
			spawn(pose{}, physics3d.Mesh(game.Asset[asset.Model](t, "ground.obj")), 0)
		}
		for _, b := range s.bodies {
			e := spawn(b.pose, colliderOf(t, b.shapes[0]), b.density)
			if b.density > 0 {
				t.Add(e, physics3d.Body{Sleepless: !s.sleeps, Damping: s.damping, SpinDamping: s.damping})
			}
			p.entities = append(p.entities, e)
		}
		for _, j := range s.joints {
			t.Add(p.entities[j.a], physics3d.Joint{
				Kind: physics3d.Ball, Other: p.entities[j.b], Anchor: s.bodies[j.a].local(j.at), Axis: geom.V3(0, 1, 0),
				Cone: cone, Limited: true, Min: -twist, Max: twist, Hertz: springHertz, DampingRatio: springDamped,
			})
		}
	})
}

func colliderOf(t *game.Tick, sh shape) physics3d.Collider {
	switch sh.form {
	case ball:
		return physics3d.Sphere(sh.size.X)
	case capsule:
		return physics3d.Capsule(sh.size.X, sh.size.Y+2*sh.size.X)
	case pyramid:
		return physics3d.Hull(t, pyramidCorners...)
	}
	return physics3d.Box(sh.size.X, sh.size.Y, sh.size.Z)
}
