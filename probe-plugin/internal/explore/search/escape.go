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
var dashSeconds = []int{1, 1, 5, 5, 40, 40}

// escapes is what has been tried in the search for them.
type escapes struct {
	tried map[edge]float32 // how far out the last dash began
	open  map[*Area]bool
}

// edge is one side of an area.
type edge struct {
	area *Area
	direction
}

// dash is a hero's way out, with the same controls held all along.
type dash struct {
	direction
	from, middle, end *archive.State
}

// lookForEscapes dashes on from wherever the hero has got farther than before.
func (s *Search) lookForEscapes() {
	s.chooseHero()
	hero := s.tour.hero
	for _, area := range s.tour.areas {
		for i, d := range directions {
			from, side := area.farthest[i], edge{area, d}
			if from == nil || s.done() || hero != s.tour.hero {
				continue
			}
			out := d.along(from.Point(hero.Body).At)
			if before, tried := s.escapes.tried[side]; tried && out < before+float32(hero.Tile) {
				continue
			}
			s.escapes.tried[side] = out
			s.dashFrom(side, from)
		}
	}
}

func (s *Search) dashFrom(side edge, from *archive.State) {
	ways := [][]route.Control{nil, from.Held()}
	for _, control := range s.Survey.Controls {
		ways = append(ways, []route.Control{control})
	}
	for _, held := range ways {
		out := s.dash(from, held)
		if out == nil {
			continue
		}
		s.bound(side)
		s.bound(edge{side.area, out.direction})
		if !s.isOpen(side.area, out) {
			s.noteEscape(side.area, out)
		}
		return
	}
}

// dash holds some controls from a state on, and returns nil unless the hero then recedes for good.
func (s *Search) dash(from *archive.State, held []route.Control) *dash {
	hero := s.tour.hero
	out := &dash{from: from, end: from}
	for _, seconds := range dashSeconds {
		states := s.walk(out.end, route.Move{Held: held, Ticks: seconds * s.Survey.Rate})
		if len(states) == 0 || *states[0].Scene != *from.Scene || states[0].Won || states[0].Lost {
			return nil
		}
		out.middle, out.end = out.end, states[0]
		before, after := out.middle.Point(hero.Body), out.end.Point(hero.Body)
		var gone float32
		out.direction, gone = heading(before.At, after.At)
		if !after.Present || float64(gone) < hero.Tile*float64(seconds)/2 {
			return nil
		}
	}
	if !s.isBeyondAll(out) {
		return nil
	}
	return out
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

// isOpen reports whether there is no end to an area by design: it is open on two sides from where it is entered,
// or the hero goes that way from there by itself.
func (s *Search) isOpen(area *Area, out *dash) bool {
	if unaided := s.dash(area.entry, nil); unaided != nil && unaided.direction == out.direction {
		return true
	}
	open, known := s.escapes.open[area]
	if !known {
		var sides []direction
		for _, control := range s.Survey.Controls {
			if other := s.dash(area.entry, []route.Control{control}); other != nil {
				sides = append(sides, other.direction)
			}
		}
		open = slices.ContainsFunc(sides, func(d direction) bool { return d != sides[0] })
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
	limit := side.sign * (far + max((far-near)/2, float32(16*hero.Tile)))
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
	verb, comparison := "leaves the level, and goes on for ever towards "+out.direction.String(), "<"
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
	shows := func(end *archive.State, _ job.Result) bool {
		return end != nil && *end.Scene == *out.end.Scene && end.Point(hero.Body).Present &&
			out.along(end.Point(hero.Body).At) > out.sign*limit
	}
	if s.find(fault) == nil {
		s.note(&Finding{Fault: fault, shows: shows}, out.end, nil)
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
