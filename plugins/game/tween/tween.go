// Package tween changes any numeric field smoothly over time.
//
//	tween.Use(g)
//	tween.To(t, door, "og.Transform.position.y", 4).Over(0.5).Eased(ease.OutBack).Start(t)
//
// docs/tweens.md is the manual.
package tween

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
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
	Field  world.Text          `doc:"Such as og.Sprite.color.a, or a resource's. og.Transform.angle is the 2D rotation."`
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

	started bool
	own     bool          // its entity was spawned for it
	from    field.Numbers // the field, when the delay ended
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
func (tw Tween) Over(seconds float64) Tween { tw.Duration = seconds; return tw }

// After sets the delay in seconds. Tweens of one field with rising delays make a sequence.
func (tw Tween) After(seconds float64) Tween { tw.Delay = seconds; return tw }

// Eased sets the curve.
func (tw Tween) Eased(curve ease.Curve) Tween { tw.Ease = curve; return tw }

// Repeat has it run some times, or [Forever], from the same start.
func (tw Tween) Repeat(plays int32) Tween { tw.Plays = plays; return tw }

// Bounce has it run there and back; each way is one of the plays.
func (tw Tween) Bounce(plays int32) Tween { tw.Plays, tw.Yoyo = plays, true; return tw }

// ThenDespawn has the target despawned at the end.
func (tw Tween) ThenDespawn() Tween { tw.Despawn = true; return tw }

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

	tweens world.Component[Tween]
}

// Use adds tweens to a game. They run before the game's own systems.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{game.Event[Ended](g), game.Component[Tween](g)}
		g.System("og.tween", m.system(g, game.OnlyShared()), game.First(), game.WhilePaused(), game.AtLoad())
		g.Late("og.tween.local", m.system(g, game.OnlyLocal()), game.First(), game.AtLoad())
		return m
	})
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	tweens := game.Query1[Tween](g, side)
	return func(t *game.Tick) {
		if t.Phase() == game.PhaseEdit { // at load, which reports even a tween that starts much later
			for _, tw := range tweens.All() {
				ref, err := field.Blank(t.World, tw.Field.In(t))
				if err == nil {
					err = tw.fits(t, ref)
				}
				t.Warn(err)
			}
			return
		}
		// Those under way go first, so that the next of a sequence starts from where the last one ends.
		for e, tw := range tweens.All() {
			if tw.RealTime {
				tw.Elapsed += float64(t.RealDt)
			} else {
				tw.Elapsed += float64(t.Dt)
			}
			if tw.started {
				m.run(t, e, tw)
			}
		}
		for e, tw := range tweens.All() {
			if !tw.started && tw.Elapsed >= tw.Delay-tolerance {
				m.run(t, e, tw)
			}
		}
	}
}

// tolerance makes a second 60 ticks, though 1/60 is not exact.
const tolerance = 1e-5

func (m *Module) run(t *game.Tick, e game.Entity, tw *Tween) {
	target := cmp.Or(tw.Target, e)
	if !t.Alive(target) {
		m.end(t, e, tw)
		return
	}
	ref, err := field.Find(t.World, target, tw.Field.In(t))
	if err == nil {
		err = tw.fits(t, ref)
	}
	if err != nil {
		t.Warn(err)
		m.end(t, e, tw)
		return
	}
	if !tw.started {
		tw.started, tw.from = true, ref.Numbers()
	}
	to := tw.from
	for i, n := range tw.To.Items(t) {
		if tw.Relative {
			n += tw.from[i]
		}
		to[i] = n
	}
	progress, done := tw.progress()
	ref.Blend(tw.from, to, tw.Ease.At(progress), tw.To.Len())
	if done {
		m.Ended.Send(t, Ended{Entity: target, Tween: e, Field: tw.Field})
		if m.end(t, e, tw); tw.Despawn {
			t.Despawn(target)
		}
	}
}

// fits returns what is wrong with giving a field the tween's numbers, or nil.
func (tw *Tween) fits(t *game.Tick, ref field.Ref) error {
	if tw.To.Len() > 0 && tw.To.Len() <= ref.Parts() {
		return nil
	}
	return fault.New("tween-bad-value", "%s holds %d numbers, and the tween gives %d", tw.Field.In(t), ref.Parts(), tw.To.Len()).
		Fix("name a number, vector or colour, and give at most a number for each of its parts")
}

// progress is the share of the way from the start to To.
func (tw *Tween) progress() (share float32, done bool) {
	time, plays := tw.Elapsed-tw.Delay, float64(max(tw.Plays, 1))
	play, part := plays-1, 1.0
	if done = tw.Duration <= 0 || tw.Plays >= 0 && time >= plays*tw.Duration-tolerance; !done {
		play, part = math.Modf(max(time, 0) / tw.Duration)
	}
	if tw.Yoyo && math.Mod(play, 2) == 1 {
		part = 1 - part
	}
	return float32(part), done
}

func (m *Module) end(t *game.Tick, e game.Entity, tw *Tween) {
	if tw.own || tw.Target != 0 && tw.Target != e {
		t.Despawn(e)
	} else {
		m.tweens.Remove(e)
	}
}
