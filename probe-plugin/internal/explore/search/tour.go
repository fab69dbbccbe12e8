package search

import (
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/archive"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

const (
	maxAreas = 64
	maxTiles = 200_000 // of one area
	// heroPeriod is for how many strides the idea of who the hero is stands.
	heroPeriod = 256
)

// Area is a scene or a level, and where in it the hero has been.
type Area struct {
	Name      string
	Entry     route.Route    // from the start to where it was first seen
	Landmarks []job.Landmark // as they were then
	Visits    map[[3]int32]int

	entry *archive.State
	// farthest has, for each direction, the state in which the hero had gone farthest that way.
	farthest [len(directions)]*archive.State
}

// tour is where a search has been.
type tour struct {
	hero    archive.Hero // zero while there is none
	strides int
	areas   []*Area
	clicked map[string]bool
}

// Hero returns the body that the player moves, whose tiles an area counts visits by. It is zero if there is none.
func (s *Search) Hero() archive.Hero { return s.tour.hero }

// Areas returns the areas that the hero has been in, in the order found.
func (s *Search) Areas() []*Area { return s.tour.areas }

func (s *Search) visit(next step) {
	t := &s.tour
	for _, move := range next.moves {
		if target, isClick := strings.CutPrefix(move.Do, "click:"); isClick {
			t.clicked[target] = true
		}
	}
	t.strides++
	if t.strides%heroPeriod == 0 {
		s.chooseHero()
	}
	s.place(next.to)
}

// chooseHero counts all visits afresh if the model has changed its mind.
func (s *Search) chooseHero() {
	var hero archive.Hero
	if heroes := s.model.Heroes(); len(heroes) > 0 {
		hero = heroes[0]
	}
	if hero == s.tour.hero {
		return
	}
	s.tour.hero = hero
	for _, area := range s.tour.areas {
		clear(area.Visits)
		clear(area.farthest[:])
	}
	for _, state := range s.main.archive.States() {
		s.place(state)
	}
}

// place counts a visit to where the hero is in a state.
func (s *Search) place(state *archive.State) {
	hero := s.tour.hero
	if hero.Body == nil || state.Menu != "" || !state.Point(hero.Body).Present {
		return
	}
	area := s.areaOf(state)
	if area == nil {
		return
	}
	at := state.Point(hero.Body).At
	if tile := hero.TileOf(at); area.Visits[tile] > 0 || len(area.Visits) < maxTiles {
		area.Visits[tile]++
	}
	if state.Lost || state.Won {
		return
	}
	for i, d := range directions {
		if other := area.farthest[i]; other == nil || d.along(at) > d.along(other.Point(hero.Body).At) {
			area.farthest[i] = state
		}
	}
}

// areaOf returns a state's area, or nil if there are too many.
func (s *Search) areaOf(state *archive.State) *Area {
	areas := s.tour.areas
	if i := slices.IndexFunc(areas, func(area *Area) bool { return area.Name == state.Area }); i >= 0 {
		return areas[i]
	}
	if len(areas) == maxAreas {
		return nil
	}
	area := &Area{Name: state.Area, Entry: state.Route(), Visits: map[[3]int32]int{}, entry: state}
	if survey := s.survey(state); survey != nil {
		area.Landmarks = survey.Landmarks
	}
	s.tour.areas = append(areas, area)
	return area
}

// Waypoint is where the hero was at some time.
type Waypoint struct {
	Area string
	At   [3]float32
}

// Trace returns the hero's way along a route, as far as the game gets.
func (s *Search) Trace(r route.Route) (way []Waypoint) {
	const spacing = 6 // ticks
	if s.tour.hero.Body == nil {
		return nil
	}
	j := job.Job{Moves: r.Cut(max(spacing, r.Ticks()/2000)), Checks: job.Checks{Hangs: s.checks.Hangs}}
	state := s.model.Start
	for _, stride := range (<-s.config.Workers.Submit(j)).Strides {
		state = s.model.Follow(state, stride)
		if point := state.Point(s.tour.hero.Body); point.Present {
			way = append(way, Waypoint{state.Area, point.At})
		}
	}
	return way
}
