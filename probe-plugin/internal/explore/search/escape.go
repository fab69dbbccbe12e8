package search

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// No game says where its level ends. But a hero who is out of it can go on for ever and meet nothing, so that is
// what an escape is here, unless the world is open on several sides from the start.

// lastDashes is how many ticks go to dashes after the budget.
const lastDashes = 3000

// escapes is what has been tried in the search for escapes.
type escapes struct {
	tried  map[edge]float32 // how far out the last dash began
	open   map[*Area]bool
	credit int // ticks
}

// edge is one side of an area.
type edge struct {
	area *Area
	direction
}

// lookForEscapes spends about so many ticks on dashes from wherever the hero has got farther than before.
func (s *Search) lookForEscapes(ticks int) {
	s.chooseHero()
	s.escapes.credit += ticks
	if s.done() { // the last may be the one
		s.escapes.credit = max(s.escapes.credit, lastDashes)
	}
	for s.escapes.credit > 0 {
		side, from := s.farthestUntried()
		if from == nil || s.halted() {
			return
		}
		began := s.ticks
		s.escapes.tried[side] = side.along(from.Point(s.tour.hero.Body).At)
		s.dashFrom(side, from)
		s.escapes.credit -= s.ticks - began
	}
}

// farthestUntried returns the side of an area that the hero has pushed out most since it was tried, if any.
func (s *Search) farthestUntried() (side edge, from *archive.State) {
	hero := s.tour.hero
	most := float32(hero.Tile)
	for _, area := range s.tour.areas {
		for i, state := range area.farthest {
			if state == nil {
				continue
			}
			e := edge{area, directions[i]}
			before, tried := s.escapes.tried[e]
			if !tried {
				before = e.along(area.entry.Point(hero.Body).At)
			}
			if gained := e.along(state.Point(hero.Body).At) - before; gained > most {
				side, from, most = e, state, gained
			}
		}
	}
	return side, from
}

func (s *Search) dashFrom(side edge, from *archive.State) {
	for out := range s.dashes(from, [][]route.Control{nil, from.Held()}) {
		s.bound(side)
		s.bound(edge{side.area, out.direction})
		if !s.isOpen(side.area, out) {
			s.noteEscape(side.area, out)
		}
		return
	}
}

func (s *Search) eachControl() (ways [][]route.Control) {
	for _, control := range s.Survey.Controls {
		ways = append(ways, []route.Control{control})
	}
	return ways
}

// isOpen reports whether there is no end to an area by design: it is open on two sides from where it is entered,
// or the hero goes that way from there by itself.
func (s *Search) isOpen(area *Area, out *dash) bool {
	for unaided := range s.dashes(area.entry, [][]route.Control{nil}) {
		if unaided.direction == out.direction {
			return true
		}
	}
	open, known := s.escapes.open[area]
	if !known {
		sides := map[direction]bool{}
		for other := range s.dashes(area.entry, s.eachControl()) {
			sides[other.direction] = true
		}
		open = len(sides) > 1
		s.escapes.open[area] = open
	}
	return open
}

// Bounds returns the part of an area that is not empty space.
func (s *Search) Bounds(area *Area) archive.Box {
	if box, bounded := s.bounds[area.Name]; bounded {
		return box
	}
	return archive.Everywhere
}

// bound has the archive take all places for one that are far beyond an area's landmarks on one side.
func (s *Search) bound(side edge) {
	hero := s.tour.hero
	far, near := float32(math.Inf(-1)), float32(math.Inf(1))
	entry := job.Landmark{At: side.area.entry.Point(hero.Body).At}
	for _, landmark := range append(slices.Clip(side.area.Landmarks), entry) {
		far, near = max(far, side.along(landmark.At)), min(near, side.along(landmark.At))
	}
	limit := side.sign * (far + max((far-near)/4, float32(6*hero.Tile)))
	box := s.Bounds(side.area)
	if side.sign < 0 {
		box.Low[side.axis] = limit
	} else {
		box.High[side.axis] = limit
	}
	s.escapes.tried[side] = float32(math.Inf(1))
	s.bounds[side.area.Name] = box
	s.main.archive.Refile()
}

func (s *Search) noteEscape(area *Area, out *dash) {
	hero := s.tour.hero
	name, subject := s.nameOfHero(out.end)
	if subject == "" {
		return
	}
	limit := float32(math.Round(float64(out.middle.Point(hero.Body).At[out.axis])))
	verb, comparison := fmt.Sprint("leaves the level, and goes on for ever towards ", out.direction), "<"
	if out.sign < 0 {
		comparison = ">"
	}
	if out.direction == down && len(out.end.Held()) == 0 {
		verb = "falls out of the level, and goes on for ever"
	}
	fault := &job.Fault{
		Kind: job.Escape, Cause: area.Name, Message: name + " " + verb,
		Expect: fmt.Sprintf("%s%s%s%.0f", subject, out.axisName(), comparison, limit),
	}
	isOut := func(end *archive.State, _ job.Result) bool {
		if end == nil || *end.Scene != *out.end.Scene {
			return false
		}
		point := end.Point(hero.Body)
		return point.Present && !s.Bounds(area).Contains(point.At)
	}
	if s.find(fault) != nil {
		return
	}
	finding := &Finding{Fault: fault, shows: isOut, coast: out.end.Ticks - out.from.Ticks}
	s.note(finding, out.end, nil)
	if i := slices.IndexFunc(out.legs, func(leg *archive.State) bool { return isOut(leg, job.Result{}) }); i >= 0 {
		finding.prefer(out.legs[i].Route())
	}
}

// nameOfHero returns what to call the hero, and how an expectation of one of its coordinates begins. That is empty if
// there can be none.
func (s *Search) nameOfHero(state *archive.State) (name, subject string) {
	hero := s.tour.hero
	if path, isFact := strings.CutPrefix(hero.Name, job.FactPrefix); isFact {
		return "the player", job.FactPrefix + strings.TrimPrefix(path+".", ".")
	}
	survey := s.survey(state)
	if survey == nil {
		return "", ""
	}
	for _, landmark := range survey.Landmarks {
		if landmark.Body == hero.Name {
			return landmark.Label(), "entity:" + landmark.ID + ":og.Transform.position."
		}
	}
	return "", ""
}
