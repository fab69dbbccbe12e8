// Package particles plays sparks, smoke and dust that TOML files describe.
//
//	sparks := particles.Use(g)
//	sparks.Burst(t, "fx/sparks.toml", at.Position)
//	t.SpawnLocal(game.At(0, 0), particles.New(t, "fx/fire.toml"))
//
// docs/particles.md is the manual.
package particles

import (
	"github.com/ogkernel/ogkernel/internal/asset/effectfile"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Emitter gives off particles from the entity's place and in its direction.
// They stay in the world as it moves on, and go when it is despawned.
type Emitter struct {
	Effect  asset.Emitter
	Burst   int32 `og:"min=0" doc:"Particles to add at once. The next step clears it."`
	Off     bool  `doc:"It makes no more; those alive play out."`
	Despawn bool  `doc:"The entity goes once the effect has stopped and its last particle has died."`

	started bool // the effect has begun: the file's burst is out, and age counts
	age     float64
	owed    float32            // the fraction of a particle that is due
	last    geom.Vec3          // where it was a tick ago
	jumps   uint32             // the Transform's count of teleports, a tick ago
	random  game.Random        // zero until the first particle is due
	motes   world.List[motion] // one for each of the entity's drawn.Particles
	oneOff  bool               // it is a Burst's, so it must come to an end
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
		game.LoadWith[asset.Emitter](g, effectfile.Effects)
		g.System("og.particles", system(g, game.OnlyShared()), game.Last(), game.AtLoad())
		g.Late("og.particles.bursts", m.spawnBursts, game.Last())
		g.Late("og.particles.local", system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Burst plays an effect once at a point, on a local entity that then goes. One that has a rate and no duration
// flows for as long as its longest life. Any system may call it.
func (m *Module) Burst(t *game.Tick, path string, at geom.Vec3) {
	m.bursts.Send(t, burst{Effect: game.Asset[asset.Emitter](t, path), At: at})
}

func (m *Module) spawnBursts(t *game.Tick) {
	for b := range m.bursts.All() {
		emitter := Emitter{Effect: b.Effect, Despawn: true, oneOff: true}
		t.SpawnLocal(game.Transform{Position: b.At}, emitter, drawn.Particles{})
	}
}
