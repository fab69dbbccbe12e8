package search

import (
	"math/rand/v2"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
)

// leastShare is how much of its even share a style or a control gets, however little has come of it.
const leastShare = 0.15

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

// habits learns how a game is best played: whether to hold keys or tap them, and which lead nowhere, as pause and
// restart do.
type habits struct {
	styles   [job.Styles]yield
	controls map[route.Control]*yield
}

func newHabits(controls []route.Control) habits {
	h := habits{controls: map[route.Control]*yield{}}
	for _, control := range controls {
		h.controls[control] = new(yield)
	}
	return h
}

func (h *habits) style(r *rand.Rand) job.Style {
	holding, tapping := h.styles[job.Holding].mean(), h.styles[job.Tapping].mean()
	if r.Float64() < min(max(tapping/(tapping+holding), leastShare), 1-leastShare) {
		return job.Tapping
	}
	return job.Holding
}

// rarely returns the controls that gain much less than the best, each with its chance of being pressed.
func (h *habits) rarely() map[route.Control]float64 {
	best := 0.0
	for _, y := range h.controls {
		best = max(best, y.mean())
	}
	chances := map[route.Control]float64{}
	for control, y := range h.controls {
		if chance := 2 * y.mean() / best; chance < 1 {
			chances[control] = max(chance, leastShare)
		}
	}
	return chances
}

// played counts a roll for its style, at a cost of about 1 for a hundred ticks.
func (h *habits) played(style job.Style, result job.Result, gain float64) {
	const ticksForALook = 5
	h.styles[style].add(min(gain, 4), float64(result.Ticks+ticksForALook*len(result.Strides))/100)
}

func (h *habits) pressed(s step, gain float64) {
	if s.from.Menu == "" {
		h.count(s.moves, min(gain, 1), 1)
	}
}

// failed counts against the controls that led to a fault, which cuts its roll short.
func (h *habits) failed(moves route.Route) { h.count(moves, 0, 10) }

func (h *habits) count(moves route.Route, gain, cost float64) {
	if len(moves) == 0 {
		return
	}
	for _, control := range moves[0].Held {
		if y := h.controls[control]; y != nil {
			y.add(gain, cost)
		}
	}
}
