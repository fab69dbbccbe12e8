package tween

import (
	"cmp"
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// tolerance makes a second 60 ticks, though 1/60 is not exact.
const tolerance = 1e-5

// fieldKey is what a tween writes. A resource's field has no entity.
type fieldKey struct {
	entity game.Entity
	path   game.Text
}

// starter is a tween that has just taken a field.
type starter struct {
	tween   game.Entity
	parts   int
	endless bool
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	tweens := game.Query1[Tween](g, side)
	return func(t *game.Tick) {
		if t.Phase() == game.PhaseEdit { // at load, which reports even a tween that starts much later
			for _, tw := range tweens.All() {
				t.Warn(tw.check(t))
			}
			return
		}
		// Endless tweens go first, so that any other on the same field shows over them.
		for e, tw := range tweens.All() {
			tw.Elapsed += tw.dt(t)
			if tw.started && tw.endless() {
				m.run(t, e, tw)
			}
		}
		for e, tw := range tweens.All() {
			if tw.started && !tw.endless() {
				m.run(t, e, tw)
			}
		}
		// New ones go last, so that the next of a sequence starts from where the last one ends.
		for e, tw := range tweens.All() {
			if !tw.started && tw.Elapsed >= tw.Delay-tolerance {
				m.run(t, e, tw)
			}
		}
		m.replaceOlder(tweens)
	}
}

func (tw *Tween) dt(t *game.Tick) float64 {
	if tw.RealTime {
		return float64(t.RealDt)
	}
	return float64(t.Dt)
}

func (tw *Tween) endless() bool { return tw.Plays < 0 }

// key is the field that the tween on entity e writes.
func (tw *Tween) key(e game.Entity) fieldKey {
	if tw.own {
		return fieldKey{tw.Target, tw.Field}
	}
	return fieldKey{cmp.Or(tw.Target, e), tw.Field}
}

// replaceOlder takes each field from the tweens that had it before one started on it. An endless tween keeps its
// field from one that will end, and goes on afterwards.
func (m *Module) replaceOlder(tweens *world.Query1[Tween]) {
	if len(m.started) == 0 {
		return
	}
	for e, tw := range tweens.All() {
		newer, ok := m.started[tw.key(e)]
		if ok && tw.started && newer.tween != e && newer.parts >= tw.To.Len() && (newer.endless || !tw.endless()) {
			tw.replaced = true
		}
	}
	clear(m.started)
}

func (m *Module) run(t *game.Tick, e game.Entity, tw *Tween) {
	target := cmp.Or(tw.Target, e)
	if !t.Alive(target) || tw.replaced && tw.endless() {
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

	progress, done := tw.progress()
	if tw.never || tw.Plays == 0 {
		done = true
	} else if !tw.replaced {
		if !tw.started {
			tw.started = true
			tw.from = ref.Numbers()
			m.started[tw.key(e)] = starter{tween: e, parts: tw.To.Len(), endless: tw.endless()}
		}
		ref.Blend(tw.from, tw.goal(t), tw.Ease.At(progress), tw.To.Len())
	}
	if done {
		m.Ended.Send(t, Ended{Entity: target, Tween: e, Field: tw.Field})
		m.end(t, e, tw)
		if tw.Despawn {
			t.Despawn(target)
		}
	}
}

// goal is the field's value at the end of a play.
func (tw *Tween) goal(t *game.Tick) field.Numbers {
	goal := tw.from
	for i, n := range tw.To.Items(t) {
		if tw.Relative {
			n += tw.from[i]
		}
		goal[i] = n
	}
	return goal
}

// check returns what is wrong with the tween's field or numbers, whatever its target, or nil.
func (tw *Tween) check(t *game.Tick) error {
	ref, err := field.Blank(t.World, tw.Field.In(t))
	if err != nil {
		return err
	}
	return tw.fits(t, ref)
}

// fits returns what is wrong with giving a field the tween's numbers, or nil.
func (tw *Tween) fits(t *game.Tick, ref field.Ref) error {
	given := tw.To.Len()
	if given > 0 && given <= ref.Parts() {
		return nil
	}
	path := tw.Field.In(t)
	return fault.New("tween-bad-value", "%s holds %d numbers, and the tween gives %d", path, ref.Parts(), given).
		Fix("name a number, vector or colour, and give at most a number for each of its parts")
}

// progress is the share of the way from the start to To.
func (tw *Tween) progress() (share float32, done bool) {
	time := tw.Elapsed - tw.Delay
	plays := float64(max(tw.Plays, 1))
	done = tw.Duration <= 0 || !tw.endless() && time >= plays*tw.Duration-tolerance
	play := plays - 1
	part := 1.0
	if !done {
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
