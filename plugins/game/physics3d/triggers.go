package physics3d

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/physics3d/internal/solid"
)

// touches is what was in which trigger at the end of the last step, sorted.
type touches struct {
	_     struct{} `og:"name=og.Touches3D"`
	Pairs game.List[touch]
}

type touch struct{ Trigger, Other game.Entity }

func (a touch) compare(b touch) int {
	return cmp.Or(cmp.Compare(a.Trigger, b.Trigger), cmp.Compare(a.Other, b.Other))
}

// sense sends an event for each change in what the triggers hold.
func (s *Space) sense(t *game.Tick) {
	s.now = s.now[:0]
	for slot := range s.mirror.sources {
		if from := &s.mirror.sources[slot]; from.entity != 0 && from.collider.Trigger && s.scene.Body(slot).Trigger {
			filter := solid.Filter{Layers: uint32(from.collider.Notices), Ignore: uint64(from.entity)}
			s.found = s.scene.Overlaps(s.found[:0], s.scene.Body(slot).Convex, filter)
			for _, id := range slices.Compact(s.found) {
				s.now = append(s.now, touch{from.entity, game.Entity(id)})
			}
		}
	}
	slices.SortFunc(s.now, touch.compare)
	before := s.touches.Read().Pairs.Items(t)
	if slices.Equal(before, s.now) {
		return
	}
	for _, pair := range before {
		if _, still := slices.BinarySearchFunc(s.now, pair, touch.compare); !still {
			s.Exited.Send(t, Exited{Trigger: pair.Trigger, Other: pair.Other})
		}
	}
	for _, pair := range s.now {
		if _, already := slices.BinarySearchFunc(before, pair, touch.compare); !already {
			s.Entered.Send(t, Entered{Trigger: pair.Trigger, Other: pair.Other})
		}
	}
	s.touches.Get().Pairs.Set(t, s.now...)
}

// Inside yields what was in a trigger at the end of the last step.
func (s *Space) Inside(t *game.Tick, trigger game.Entity) iter.Seq[game.Entity] {
	return func(yield func(game.Entity) bool) {
		pairs := s.touches.Read().Pairs.Items(t)
		i, _ := slices.BinarySearchFunc(pairs, touch{Trigger: trigger}, touch.compare)
		for i < len(pairs) && pairs[i].Trigger == trigger && yield(pairs[i].Other) {
			i++
		}
	}
}
