package route

import (
	"iter"
	"slices"
)

// Judge tries candidates in order, and returns the first that still does what the route did, with its index.
// It may cut that one short. The index is -1 if there is none, and more is false once it will try no others.
type Judge func(candidates []Route) (kept Route, index int, more bool)

// batch is how many candidates a judge gets at once, to try side by side.
const batch = 8

// edit returns a route's simpler variants at one of its moves.
type edit func(r Route, i int) iter.Seq[Route]

// Shrink returns a route with as few inputs as the judge allows, and then as few ticks.
func Shrink(r Route, judge Judge) Route {
	s := shrinker{route: r.Joined(), judge: judge, more: true}
	for size := len(s.route) / 2; size > 1; size /= 2 {
		s.sweep(dropMoves(size), size)
	}
	for improved := true; improved && s.more; {
		before := s.route.inputs()
		for _, e := range []edit{dropInput, bridgeGap, dropMoves(1), dropMoves(2), dropMoves(4)} {
			s.sweep(e, 1)
		}
		improved = s.route.inputs() < before
	}
	s.sweep(shorten, 1)
	s.sweep(dropInput, 1)
	return s.route
}

// inputs counts the route's presses and other steps.
func (r Route) inputs() (count int) {
	for i, move := range r {
		count += len(r.pressedAt(i))
		if move.Do != "" {
			count++
		}
	}
	return count
}

func (r Route) simplerThan(other Route) bool {
	inputs, others := r.inputs(), other.inputs()
	return inputs < others || inputs == others && r.Ticks() < other.Ticks()
}

type shrinker struct {
	route Route
	judge Judge
	more  bool
}

// sweep tries an edit at every stride'th move. It goes from the end, where a trial has least to play again.
func (s *shrinker) sweep(e edit, stride int) {
	for i := len(s.route) - 1; i >= 0 && s.more; {
		var candidates []Route
		var places []int
		for ; i >= 0 && len(candidates) < batch; i -= stride {
			for candidate := range e(s.route, i) {
				if candidate := candidate.Joined(); candidate.simplerThan(s.route) {
					candidates = append(candidates, candidate)
					places = append(places, i)
				}
			}
		}
		kept, index, more := s.judge(candidates)
		s.more = more
		if index >= 0 {
			s.route = kept.Joined()
			i = min(places[index], len(s.route)-1)
		}
	}
}

// dropMoves cuts out the moves up to one, time and all.
func dropMoves(count int) edit {
	return func(r Route, i int) iter.Seq[Route] {
		return slices.Values([]Route{slices.Concat(r[:max(i+1-count, 0)], r[i+1:])})
	}
}

// dropInput leaves out a move's step or one of its presses, and keeps the time of all else.
func dropInput(r Route, i int) iter.Seq[Route] {
	var variants []Route
	if r[i].Do != "" {
		variant := slices.Clone(r)
		variant[i].Do = ""
		variants = append(variants, variant)
	}
	for _, control := range r.pressedAt(i) {
		variant := slices.Clone(r)
		for j := i; j < r.holdEnd(control, i); j++ {
			variant[j].Held = Without(r[j].Held, control)
		}
		variants = append(variants, variant)
	}
	return slices.Values(variants)
}

// bridgeGap goes on holding a control from its last release until a move presses it again.
func bridgeGap(r Route, i int) iter.Seq[Route] {
	var variants []Route
	for _, control := range r.pressedAt(i) {
		variant := slices.Clone(r)
		j := i - 1
		for ; j >= 0 && !slices.Contains(r[j].Held, control); j-- {
			variant[j].Held = append(slices.Clip(r[j].Held), control)
		}
		if j >= 0 {
			variants = append(variants, variant)
		}
	}
	return slices.Values(variants)
}

// shorten takes time off a move.
func shorten(r Route, i int) iter.Seq[Route] {
	var variants []Route
	if r[i].Ticks > 3 {
		for _, ticks := range []int{2, r[i].Ticks / 2, r[i].Ticks * 3 / 4} {
			variant := slices.Clone(r)
			variant[i].Ticks = ticks
			variants = append(variants, variant)
		}
	}
	return slices.Values(variants)
}
