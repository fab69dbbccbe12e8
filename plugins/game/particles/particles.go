// Package particles plays sparks, smoke and dust that TOML files describe.
//
//	sparks := particles.Use(g)
//	sparks.Burst(t, "fx/sparks.toml", at.Position)
//	t.SpawnLocal(game.At(0, 0), particles.New(t, "fx/fire.toml"))
//
// docs/particles.md is the manual.
package particles

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Emitter gives off particles from the entity's place and in its direction.
// They stay in the world as it moves on, and go when it is despawned.
type Emitter struct {
	Effect  asset.Emitter
	Burst   int32 `og:"min=0" doc:"Particles to add at once. The next step clears it."`
	Off     bool  `doc:"It makes no more; those alive play out."`
	Despawn bool  `doc:"The entity goes once the effect has stopped and its last particle has died."`

	started bool
	age     float64
	owed    float32   // the fraction of a particle that is due
	last    geom.Vec3 // where it was a tick ago
	jumps   uint32
	random  game.Random
	motes   world.List[mote] // one for each of the entity's drawn.Particles
}

// mote is what a particle needs beyond what is drawn.
type mote struct {
	Velocity               geom.Vec3
	Age, Life, Scale, Spin float32
}

// New is an emitter of the effect in a file.
func New(from game.Library, path string) Emitter {
	return Emitter{Effect: game.Asset[asset.Emitter](from, path)}
}

// Count is the number of particles alive.
func (em *Emitter) Count() int { return em.motes.Len() }

// burst is the event that takes a one-off effect from any system to this player's screen.
type burst struct {
	_      struct{} `og:"name=og.ParticleBurst"`
	Effect asset.Emitter
	At     geom.Vec3
}

// Module is a game's particles.
type Module struct{ bursts game.Events[burst] }

// Use adds particles to a game. They move after the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{game.Event[burst](g)}
		game.LoadWith[asset.Emitter](g, effects)
		g.System("og.particles", system(g, game.OnlyShared()), game.Last(), game.AtLoad())
		g.Late("og.particles.bursts", m.spawnBursts, game.Last())
		g.Late("og.particles.local", system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Burst plays an effect once at a point, on a local entity that then goes. Any system may call it.
func (m *Module) Burst(t *game.Tick, path string, at geom.Vec3) {
	m.bursts.Send(t, burst{Effect: game.Asset[asset.Emitter](t, path), At: at})
}

func (m *Module) spawnBursts(t *game.Tick) {
	for b := range m.bursts.All() {
		t.SpawnLocal(game.Transform{Position: b.At}, Emitter{Effect: b.Effect, Despawn: true}, drawn.Particles{})
	}
}

func system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Emitter](g, side, game.Without[drawn.Particles]())
	emitters := game.Query2[Emitter, drawn.Particles](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(drawn.Particles{})
		}
		for e, row := range emitters.Rows() {
			em, cloud := row.Get()
			fx := game.Load(t, effects, em.Effect)
			if fx != nil {
				em.run(t, e, fx, cloud)
			}
			if em.Despawn && (fx == nil || em.started && em.Count() == 0 && !em.flowing(fx)) {
				t.Despawn(e)
			}
		}
	}
}

func (em *Emitter) flowing(fx *effect) bool {
	return !em.Off && fx.Rate > 0 && (fx.Duration == 0 || em.age < float64(fx.Duration)-1e-5)
}

func (em *Emitter) run(t *game.Tick, e game.Entity, fx *effect, cloud *drawn.Particles) {
	cloud.Image, cloud.Source, cloud.Layer, cloud.Blend, cloud.Filter = t.Image(fx.Image), fx.Source, fx.Layer, fx.blend, scene.FilterDefault
	if fx.Smooth {
		cloud.Filter = scene.FilterLinear
	}
	items := cloud.Items.Resize(t, em.Count())
	motes, alive := em.motes.Items(t), 0
	for i := range motes {
		if fx.move(&items[i], &motes[i], t.Dt) {
			items[alive], motes[alive] = items[i], motes[i]
			alive++
		}
	}
	if t.Dt == 0 {
		cloud.Items.Resize(t, alive) // one that is shorter lived than a tick is born dead
		em.motes.Resize(t, alive)
		return
	}

	place, jumps := t.Placement(e), em.jumps
	if at := game.Read[game.Transform](t, e); at != nil {
		em.jumps = at.Teleports
	}
	if !em.started || jumps != em.jumps {
		em.last = place.Translation()
	}
	if !em.started && !em.Off {
		em.started, em.random = true, game.NewRandom(t.Rand().Uint64())
		em.Burst += int32(fx.Burst)
	}
	flow := 0
	if em.flowing(fx) {
		em.owed += fx.Rate * t.Dt
		flow = geom.FloorInt(em.owed + 1e-4)
		em.owed -= float32(flow)
	}
	born := geom.Clamp(flow+max(int(em.Burst), 0), 0, max(fx.Max-alive, 0))
	cloud.Items.Resize(t, alive+born)
	motes, items = em.motes.Resize(t, alive+born), cloud.Items.Items(t)
	for i := range born {
		// A flow is spread through the tick, and along the emitter's move, or it would come in clumps.
		var share float32
		if i < flow {
			share = geom.Clamp((float32(flow-1-i)+em.owed)/(fx.Rate*t.Dt), 0, 1)
		}
		p, m := &items[alive+i], &motes[alive+i]
		fx.birth(&em.random, p, m, &place)
		p.Position = p.Position.AddScaled(em.last.Sub(place.Translation()), share)
		fx.move(p, m, share*t.Dt)
	}
	em.age, em.Burst, em.last = em.age+float64(t.Dt), 0, place.Translation()
}

func (b between) draw(r *game.Random) float32 { return r.Range(b[0], b[1]) }

func (fx *effect) birth(r *game.Random, p *drawn.Particle, m *mote, place *geom.Mat4) {
	offset := geom.V3(r.Float()-0.5, r.Float()-0.5, r.Float()-0.5).Mul(fx.Area)
	axis, half := cmp.Or(fx.Direction.Normalize(), geom.V3(0, 1, 0)), geom.Radians(min(fx.Spread, 360))/2
	var heading geom.Vec3
	if fx.Cone {
		offset = offset.AddScaled(onCap(r, -1), fx.Radius*geom.Pow(r.Float(), 1.0/3))
		heading = geom.QuatBetween(geom.V3(0, 0, 1), axis).Rotate(onCap(r, geom.Cos(half)))
	} else {
		offset = offset.AddScaled(r.Direction().Vec3(0), fx.Radius*geom.Sqrt(r.Float()))
		heading = geom.QuatZ(r.Range(-half, half)).Rotate(axis)
	}
	*p = drawn.Particle{Position: place.Point(offset), Angle: geom.Radians(fx.Angle.draw(r))}
	*m = mote{
		Velocity: place.Vector(heading).Scale(fx.Speed.draw(r)),
		Life:     fx.Life.draw(r), Scale: fx.Scale.draw(r), Spin: geom.Radians(fx.Spin.draw(r)),
	}
}

// onCap is a point spread evenly over the part of the unit sphere above a height.
func onCap(r *game.Random, lowest float32) geom.Vec3 {
	z := r.Range(lowest, 1)
	return r.Direction().Scale(geom.Sqrt(max(0, 1-z*z))).Vec3(z)
}

// move ages a particle by dt seconds, and reports whether it still lives.
func (fx *effect) move(p *drawn.Particle, m *mote, dt float32) bool {
	before := m.Velocity
	m.Velocity = before.AddScaled(fx.Gravity, dt).Scale(1 / (1 + fx.Drag*dt))
	p.Moved = before.Add(m.Velocity).Scale(dt / 2)
	p.Position = p.Position.Add(p.Moved)
	if p.Angle += m.Spin * dt; fx.Align {
		p.Angle = m.Velocity.XY().Angle()
	}
	m.Age += dt
	share := min(m.Age/m.Life, 1)
	p.Size, p.Color = m.Scale*fx.sizeAt(share), fx.colorAt(share)
	return m.Age < m.Life-1e-5
}
