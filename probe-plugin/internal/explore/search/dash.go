package search

import (
	"iter"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// direction is one way along an axis.
type direction struct {
	axis int
	sign float32
}

var directions = [...]direction{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}

var down = direction{1, -1}

func (d direction) along(at [3]float32) float32 { return d.sign * at[d.axis] }

func (d direction) String() string {
	if d.sign < 0 {
		return "-" + d.axisName()
	}
	return "+" + d.axisName()
}

func (d direction) axisName() string { return "xyz"[d.axis : d.axis+1] }

// dashSeconds are the legs of a dash. Each is played only if the hero was still receding at the end of the last.
var dashSeconds = []float64{0.5, 1, 2, 6, 30, 30}

// dash is a hero's way out, with the same controls held all along.
type dash struct {
	direction
	from, middle, end *archive.State
	legs              []*archive.State // where each ended
}

// dashes yields those of some ways to hold controls by which the hero recedes from a state for good.
func (s *Search) dashes(from *archive.State, ways [][]route.Control) iter.Seq[*dash] {
	return func(yield func(*dash) bool) {
		var firstLegs []route.Move
		for _, held := range ways {
			firstLegs = append(firstLegs, s.leg(held, dashSeconds[0]))
		}
		for i, end := range s.walkEach(from, firstLegs) {
			out := &dash{from: from, end: from}
			receding := s.extend(out, end, dashSeconds[0])
			for _, seconds := range dashSeconds[1:] {
				receding = receding && s.extend(out, s.walk(out.end, s.leg(ways[i], seconds)), seconds)
			}
			if receding && s.isBeyondAll(out) && !yield(out) {
				return
			}
		}
	}
}

func (s *Search) leg(held []route.Control, seconds float64) route.Move {
	return route.Move{Held: held, Ticks: max(int(seconds*float64(s.Survey.Rate)), 1)}
}

// extend adds a leg to a dash, and reports whether the hero is still receding: by a tile a second, at least.
func (s *Search) extend(out *dash, end *archive.State, seconds float64) bool {
	if end == nil || *end.Scene != *out.from.Scene || end.Won || end.Lost {
		return false
	}
	hero := s.tour.hero
	out.middle, out.end = out.end, end
	out.legs = append(out.legs, end)
	before, after := out.middle.Point(hero.Body), out.end.Point(hero.Body)
	var gone float32
	out.direction, gone = heading(before.At, after.At)
	return after.Present && float64(gone) >= hero.Tile*seconds
}

// heading returns the direction in which one point most lies from another, and how far.
func heading(from, to [3]float32) (most direction, distance float32) {
	for _, d := range directions {
		if gone := d.along(to) - d.along(from); gone > distance {
			most, distance = d, gone
		}
	}
	return most, distance
}

// isBeyondAll reports whether a dash has left everything far behind. In an endless runner things keep coming.
func (s *Search) isBeyondAll(out *dash) bool {
	survey := s.survey(out.end)
	if survey == nil {
		return false
	}
	hero := s.tour.hero
	halfway := out.along(out.middle.Point(hero.Body).At)
	ahead := 0
	for _, landmark := range survey.Landmarks {
		if landmark.Body != hero.Name && out.along(landmark.At) > halfway {
			ahead++
		}
	}
	const companions = 3 // such as a shadow, a pet or a sky
	return ahead <= companions
}
