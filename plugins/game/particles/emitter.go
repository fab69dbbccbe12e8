package particles

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/effectfile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// tolerance makes a second 60 ticks, though 1/60 is not exact.
const tolerance = 1e-5

func system(g *game.Game, side game.Filter) func(*game.Tick) {
	added := game.Query1[Emitter](g, side, game.Without[drawn.Particles]())
	emitters := game.Query2[Emitter, drawn.Particles](g, side)
	return func(t *game.Tick) {
		if added.Len() > 0 {
			added.AddAll(drawn.Particles{})
		}
		for e, row := range emitters.Rows() {
			em, shown := row.Get()
			fx := game.Load(t, effectfile.Effects, em.Effect)
			if fx != nil {
				setLook(t, fx, shown)
				em.moveParticles(t, fx, shown)
				if t.Dt != 0 {
					em.emit(t, e, fx, shown)
				}
			}
			if em.Despawn && (fx == nil || em.finished(fx)) {
				t.Despawn(e)
			}
		}
	}
}

func setLook(t *game.Tick, fx *effectfile.Effect, shown *drawn.Particles) {
	shown.Image = t.Image(fx.Image)
	shown.Source = fx.Source
	shown.Layer = fx.Layer
	shown.Blend = fx.BlendMode()
	shown.Filter = scene.FilterDefault
	if fx.Smooth {
		shown.Filter = scene.FilterLinear
	}
}

// flowing reports whether the effect's rate applies.
func (em *Emitter) flowing(fx *effectfile.Effect) bool {
	duration := fx.Duration
	if em.oneOff {
		duration = cmp.Or(duration, fx.Life[1])
	}
	return !em.Off && fx.Rate > 0 && (duration == 0 || em.age < float64(duration)-tolerance)
}

func (em *Emitter) seeded() bool { return em.random != game.Random{} }

// finished reports whether it has played, and has nothing left to show.
func (em *Emitter) finished(fx *effectfile.Effect) bool {
	return em.seeded() && em.Count() == 0 && !em.flowing(fx)
}

// moveParticles ages the particles by a tick, and drops those that die.
func (em *Emitter) moveParticles(t *game.Tick, fx *effectfile.Effect, shown *drawn.Particles) {
	particles := shown.Items.Resize(t, em.Count())
	motions := em.motes.Items(t)
	alive := 0
	for i := range motions {
		if move(fx, &particles[i], &motions[i], t.Dt) {
			particles[alive] = particles[i]
			motions[alive] = motions[i]
			alive++
		}
	}
	shown.Items.Resize(t, alive)
	em.motes.Resize(t, alive)
}

// emit adds the particles that are due in this tick.
func (em *Emitter) emit(t *game.Tick, e game.Entity, fx *effectfile.Effect, shown *drawn.Particles) {
	place := t.Placement(e)
	position := place.Translation()
	jumps := em.jumps
	if at := game.Read[game.Transform](t, e); at != nil {
		em.jumps = at.Teleports
	}
	if !em.started || jumps != em.jumps {
		em.last = position
	}
	if !em.started && !em.Off {
		em.started = true
		em.Burst += int32(fx.Burst)
	}
	if !em.seeded() && (em.started || em.Burst > 0) {
		em.random = game.NewRandom(t.Rand().Uint64())
	}

	flow := 0
	if em.flowing(fx) {
		em.owed += fx.Rate * t.Dt
		flow = geom.FloorInt(em.owed + 1e-4)
		em.owed -= float32(flow)
	}
	alive := em.Count()
	room := max(fx.Max-alive, 0)
	born := min(flow+max(int(em.Burst), 0), room)
	shown.Items.Resize(t, alive+born)
	motions := em.motes.Resize(t, alive+born)[alive:]
	particles := shown.Items.Items(t)[alive:] // after both have grown, which can move them
	for i := range born {
		// A flow is spread through the tick, and along the emitter's move, or it would come in clumps.
		var share float32
		if i < flow {
			share = geom.Clamp((float32(flow-1-i)+em.owed)/(fx.Rate*t.Dt), 0, 1)
		}
		p := &particles[i]
		*p, motions[i] = newParticle(fx, &em.random, &place)
		p.Position = p.Position.AddScaled(em.last.Sub(position), share)
		move(fx, p, &motions[i], share*t.Dt)
	}

	em.Burst = 0
	em.last = position
	if em.started {
		em.age += float64(t.Dt)
	}
}
