// Package tween changes any numeric field smoothly over time.
//
//	tween.Use(g)
//	tween.To(t, door, "og.Transform.position.y", 4).Over(0.5).Eased(ease.OutBack).Start(t)
//
// docs/tweens.md is the manual.
package tween

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Forever is the Plays of a tween that never ends.
const Forever = -1

// Tween moves one field to a value. On an entity of its own it acts on its Target,
// and that entity goes when it ends; with no Target it acts on the entity that has it.
type Tween struct {
	Target game.Entity
	Field  world.Text          `doc:"Such as og.Sprite.color.a, or a resource's. og.Transform.angle turns in 2D."`
	To     world.List[float64] `doc:"One number, or the first parts of a vector or colour."`

	Duration float64 `og:"min=0,unit=s"`
	Delay    float64 `og:"min=0,unit=s"`
	Elapsed  float64 `og:"min=0,unit=s" doc:"Including the delay."`
	Plays    int32   `og:"min=-1,default=1" doc:"How many times it runs; -1 is for ever."`
	Ease     ease.Curve
	Yoyo     bool `doc:"Every second play runs backwards."`
	Relative bool `doc:"To is added to where the field starts."`
	RealTime bool `doc:"It ignores the pause and the time scale, as a menu's should."`
	Despawn  bool `doc:"The entity that it acts on is despawned at the end."`

	started  bool
	own      bool          // its entity was spawned for it
	from     field.Numbers // the field, when the delay ended
	never    bool          // it was asked for no plays, which the default of Plays must not undo
	replaced bool          // a later tween has taken its field over
}

// Ended is the event of a tween running to its end.
type Ended struct {
	_      struct{}    `og:"name=og.TweenEnded"`
	Entity game.Entity // that it acted on
	Tween  game.Entity // as Start returned it
	Field  world.Text
}

// To is a tween of one second to a value. For a resource's field, e is zero.
func To[N ~float32 | ~float64 | ~int](t *game.Tick, e game.Entity, path string, value ...N) Tween {
	tw := Tween{Target: e, Field: t.Text(path), Duration: 1}
	for _, n := range value {
		tw.To.Append(t, float64(n))
	}
	return tw
}

// By is [To] for a change from where the field starts.
func By[N ~float32 | ~float64 | ~int](t *game.Tick, e game.Entity, path string, change ...N) Tween {
	tw := To(t, e, path, change...)
	tw.Relative = true
	return tw
}

// Over sets the duration in seconds.
func (tw Tween) Over(seconds float64) Tween {
	tw.Duration = seconds
	return tw
}

// After sets the delay in seconds. Tweens of one field with rising delays make a sequence.
func (tw Tween) After(seconds float64) Tween {
	tw.Delay = seconds
	return tw
}

// Eased sets the curve.
func (tw Tween) Eased(curve ease.Curve) Tween {
	tw.Ease = curve
	return tw
}

// Repeat has it run some times, or [Forever], from the same start. With 0 it ends without a change.
func (tw Tween) Repeat(plays int32) Tween {
	tw.Plays = plays
	tw.never = plays == 0
	return tw
}

// Bounce has it run there and back; each way is one of the plays.
func (tw Tween) Bounce(plays int32) Tween {
	tw.Yoyo = true
	return tw.Repeat(plays)
}

// ThenDespawn has the target despawned at the end.
func (tw Tween) ThenDespawn() Tween {
	tw.Despawn = true
	return tw
}

// Start spawns the tween, in the partition of what it changes. Despawn the result to cancel it.
func (tw Tween) Start(t *game.Tick) game.Entity {
	side := tw.Target.Partition()
	if typ, _ := field.Type(t.World, tw.Field.In(t)); typ != nil && typ.Local { // a bad path is reported when it runs
		side = game.Local
	}
	tw.own = true
	return t.SpawnIn(side, tw)
}

// Module is a game's tweens.
type Module struct {
	Ended game.Events[Ended]

	tweens  world.Component[Tween]
	started map[fieldKey]starter // scratch: the last tween to start on each field in this run of the system
}

// Use adds tweens to a game. They run before the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Ended: game.Event[Ended](g), tweens: game.Component[Tween](g), started: map[fieldKey]starter{}}
		g.System("og.tween", m.system(g, game.OnlyShared()), game.First(), game.WhilePaused(), game.AtLoad())
		g.Late("og.tween.local", m.system(g, game.OnlyLocal()), game.First(), game.AtLoad())
		return m
	})
}
