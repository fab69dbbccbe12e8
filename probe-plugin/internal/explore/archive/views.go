package archive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// maxSingles is how many variables get a view of their own, and maxFavourites how many of those get several.
const (
	maxSingles    = 24
	maxFavourites = 3
)

// sorting is the variables, by how they behave.
type sorting struct {
	hinted   []*Variable
	rare     []*Variable // with few values, and seldom changed: a level, a key, an open door
	modest   []*Variable // those, and any other with few values that most strides leave alone: lives, a weapon
	board    []*Variable // all that stand still when left alone, but for counters: the position in a puzzle
	calm     []*Variable // those and the counters, the rarest first
	restless []*Variable
	settings []*Variable
}

// sorting sorts the variables. In a game with a hero, what happens in menus is beside the point.
func (m *Model) sorting(hasHero bool) (s sorting) {
	var carried []*Variable // from scene to scene, and never changed within one
	for _, v := range m.distinctVariables() {
		changes, strides := v.inPlay+v.inMenus, m.strides
		if hasHero {
			changes, strides = v.inPlay, m.plays
		}
		restless := m.restless(v.drifts) || hasHero && m.isMotion(v)
		switch {
		case slices.Contains(m.hints, v.Name):
			s.hinted = append(s.hinted, v)
		case restless:
			s.restless = append(s.restless, v)
		case hasHero && isSetting(v):
			s.settings = append(s.settings, v)
			continue
		case v.inPlay+v.inMenus > 0:
			s.calm = append(s.calm, v)
		case strings.HasPrefix(v.Name, job.WidgetPrefix): // it comes and goes with its menu
			continue
		default:
			carried = append(carried, v)
		}
		if restless {
			continue
		}
		if !counts(v) {
			s.board = append(s.board, v)
		}
		if len(v.values) <= fewValues && changes*20 < strides {
			s.modest = append(s.modest, v)
		}
		if len(v.values) <= fewValues/2 && changes*100 < strides {
			s.rare = append(s.rare, v)
		}
	}
	slices.SortStableFunc(s.calm, func(a, b *Variable) int { return cmp.Compare(a.changes, b.changes) })
	s.calm = append(s.calm, carried...)
	return s
}

// distinctVariables leaves out all but one of those that have always changed together, such as a fact and its field.
func (m *Model) distinctVariables() (distinct []*Variable) {
	const enough = 30 // changes, to be sure of that
	seen := map[[5]int]bool{}
	for _, v := range m.variables.changed {
		habits := [5]int{v.changes, v.rises, v.falls, v.drifts, len(v.values)}
		if !seen[habits] || v.changes < enough || slices.Contains(m.hints, v.Name) {
			distinct = append(distinct, v)
		}
		seen[habits] = true
	}
	return distinct
}

func scaled(hero Hero, by float64) Hero {
	hero.Tile *= by
	return hero
}

// The views that every game has, by their place among all.
const (
	coarsestView = iota // the coarsest measure of progress
	finestView          // it tells apart the most
)

// views returns the ideas of progress that are worth a try, for what is known of the game. No one of them suits
// every game, so the archive keeps them all and gives its time to those that get somewhere.
func (m *Model) views() []view {
	heroes := m.Heroes()
	s := m.sorting(len(heroes) > 0)
	first := heroes[:min(len(heroes), 1)]
	fine, coarse := first, []Hero{}
	for _, hero := range first {
		coarse = append(coarse, scaled(hero, 2))
	}
	whole := view{detail: s.board, places: m.pieces(first), share: 2}
	views := []view{
		coarsestView: {stage: s.rare, places: coarse, share: 1.5, measures: true},
		finestView:   whole,
		{stage: s.modest, places: coarse, share: 1},
		{stage: s.rare, places: fine, share: 1},
		{byCode: true, share: 1},
	}
	for _, hero := range first {
		views = append(views,
			view{places: fine, share: 2, measures: true, frontier: true},
			view{detail: slices.Concat(s.modest, s.board), places: fine, only: m.hotSites(hero), share: 2},
			view{places: []Hero{scaled(hero, 0.5)}, share: 0.4},
			view{stage: s.rare, places: []Hero{scaled(hero, 6)}, share: 0.4})
	}
	if len(first) == 0 {
		m.turns = turns{spots: map[spot]*spotRecord{}}
		// What looks like a count of moves may be the cards that are left.
		views = append(views, view{stage: s.hinted, detail: s.calm, share: 3})
	} else { // the board, wherever the hero stands
		m.turns.hero, m.turns.pieces = first[0], whole.places[1:]
		views = append(views, view{detail: s.board, places: whole.places[1:], share: 0.3, puzzle: true, board: true})
	}
	for _, other := range heroes[len(first):] {
		views = append(views,
			view{stage: s.rare, places: []Hero{other}, share: 0.5},
			view{stage: s.rare, places: []Hero{coarse[0], scaled(other, 2)}, share: 0.5})
	}
	views = append(views, m.withoutOne(whole)...)
	return append(views, singleViews(s, heroes, coarse, whole)...)
}

// Likenesses are two ideas of when the same can be done from two states.
type Likenesses struct {
	Loose  Likeness // the hero's place and the rare variables are alike
	Strict Likeness // all is alike that stands still by itself
}

// Likenesses returns those that suit what is known of the game.
func (m *Model) Likenesses(bounds Bounds) Likenesses {
	heroes := m.Heroes()
	s := m.sorting(len(heroes) > 0)
	first := heroes[:min(len(heroes), 1)]
	strict := view{stage: s.rare, detail: s.board, places: m.pieces(first)}
	loose := view{stage: s.rare, places: first}
	if len(first) == 0 { // without a place, too little is left to tell whether a search is getting anywhere
		loose = strict
	}
	return Likenesses{Loose: loose.likeness(bounds), Strict: strict.likeness(bounds)}
}

// pieces returns the first hero, and every other body that stands still when it is left alone.
func (m *Model) pieces(first []Hero) []Hero {
	pieces := slices.Clone(first)
	for _, body := range m.bodies.changed {
		if len(first) > 0 && body != first[0].Body && !m.restless(body.drifts) {
			pieces = append(pieces, Hero{body, first[0].Tile})
		}
	}
	return pieces
}

// withoutOne returns a view with each of its busiest variables left out in turn, since one may be a history of moves.
func (m *Model) withoutOne(whole view) (views []view) {
	for i, v := range whole.detail {
		if len(v.values) == maxValues && len(views) < 3 {
			less := view{detail: slices.Delete(slices.Clone(whole.detail), i, i+1), places: whole.places, share: 0.5}
			views = append(views, less)
		}
	}
	return views
}

// singleViews returns views that each follow one variable, to wherever it can be taken.
func singleViews(s sorting, heroes, coarse []Hero, whole view) (views []view) {
	singles := slices.Concat(s.hinted, s.calm)
	singles = singles[:min(len(singles), maxSingles)]
	favourites := 0
	for i, v := range singles {
		stage, share := []*Variable{v}, min(0.6, 2.5/float64(len(singles)))
		isHint := i < len(s.hinted)
		if isHint {
			share = 1
		}
		rough := len(v.values) == maxValues && 2*(v.rises+v.falls) > v.inPlay+v.inMenus
		views = append(views, view{stage: stage, rough: rough, places: coarse, share: share})
		if !isHint && (len(v.values) < 3 || favourites >= maxFavourites) || rough {
			continue
		}
		favourites++
		views = append(views, view{
			stage: stage, places: whole.places, detail: whole.detail, share: share, puzzle: true,
		})
		for _, other := range heroes[len(coarse):] {
			views = append(views, view{stage: slices.Concat(stage, s.modest), places: []Hero{other}, share: share})
		}
	}
	for _, v := range s.restless[:min(len(s.restless), maxSingles)] {
		views = append(views, view{stage: []*Variable{v}, rough: true, share: 0.5 / float64(len(s.restless))})
	}
	for _, v := range s.settings[:min(len(s.settings), maxSingles)] {
		setting := view{stage: []*Variable{v}, rough: true, share: 0.6 / float64(len(s.settings)+1)}
		if len(v.values) <= fewValues { // it may be what the hero holds
			setting.rough, setting.places = false, coarse
		}
		views = append(views, setting)
	}
	return views
}
