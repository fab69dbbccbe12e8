package search

import (
	"math/rand/v2"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// leastShare is how much of the rolls a style gets, and twice how much of its even share a control does,
// however little has come of it.
const leastShare = 0.15

// menuShare is that of a control that opens a menu, which ends the roll.
const menuShare = 0.02

// yield is the recent gain for each unit of some cost.
type yield struct{ gain, cost float64 }

func (y *yield) add(gain, cost float64) {
	const memory = 2000 // of cost
	kept := memory / (memory + cost)
	y.gain = y.gain*kept + gain
	y.cost = y.cost*kept + cost
}

// mean starts from a little hope, which is also what makes all alike once nothing gains.
func (y *yield) mean() float64 { return (y.gain + 2) / (y.cost + 20) }

// tapsInTurns is the share of rolls that tap, in a game of turns.
const tapsInTurns = 0.95

// habits learns how a game is best played: whether to hold keys or tap them, and which lead nowhere, as pause and
// restart do.
type habits struct {
	styles   [job.Styles]yield
	controls map[route.Control]*record
}

// record is what has come of a control.
type record struct {
	yield
	presses, menus int // how often it was pressed in play, and how often a menu then opened
}

func (r *record) opensMenu() bool { return 5*r.menus > 4*r.presses }

func newHabits(controls []route.Control) *habits {
	h := &habits{controls: map[route.Control]*record{}}
	for _, control := range controls {
		h.controls[control] = new(record)
	}
	return h
}

func (h *habits) style(r *rand.Rand, hasHero, inTurns bool) job.Style {
	holding, tapping := h.styles[job.Holding].mean(), h.styles[job.Tapping].mean()
	if hasHero {
		holding *= 3 // taps find new cells cheaply, but only holding gets over a gap
	}
	share := min(max(tapping/(tapping+holding), leastShare), 1-leastShare)
	if inTurns {
		share = tapsInTurns
	}
	if r.Float64() < share {
		return job.Tapping
	}
	return job.Holding
}

// rarely returns the controls that gain much less than the best, each with its chance of being pressed.
func (h *habits) rarely() map[route.Control]float64 {
	best := 0.0
	for _, r := range h.controls {
		if !r.opensMenu() {
			best = max(best, r.mean())
		}
	}
	chances := map[route.Control]float64{}
	for control, r := range h.controls {
		if r.opensMenu() {
			chances[control] = menuShare
		} else if chance := 2 * r.mean() / best; chance < 1 {
			chances[control] = max(chance, leastShare/2)
		}
	}
	return chances
}

// played counts a roll for its style, at a cost of about 1 for a hundred ticks.
func (h *habits) played(style job.Style, result job.Result, gain float64) {
	const ticksForALook = 5
	h.styles[style].add(min(gain, 4), float64(result.Ticks+ticksForALook*len(result.Strides))/100)
}

// pauses reports whether the player has opened a menu in a step, rather than the game, and learns which keys do.
func (h *habits) pauses(s step) (paused bool) {
	if s.from.Menu != "" {
		return false
	}
	for _, control := range route.Without(s.moves[0].Held, s.from.Held()...) {
		if r := h.controls[control]; r != nil {
			r.presses++
			if s.to.Menu != "" {
				r.menus++
				paused = paused || r.opensMenu()
			}
		}
	}
	return paused
}

func (h *habits) gained(s step, anything bool) {
	if s.from.Menu == "" && anything {
		h.count(s.moves, 1, 1)
	} else if s.from.Menu == "" {
		h.count(s.moves, 0, 1)
	}
}

// failed counts against the controls that led to a fault, which cuts its roll short.
func (h *habits) failed(moves route.Route) { h.count(moves, 0, 10) }

func (h *habits) count(moves route.Route, gain, cost float64) {
	if len(moves) == 0 {
		return
	}
	for _, control := range moves[0].Held {
		if r := h.controls[control]; r != nil {
			r.add(gain, cost)
		}
	}
}
