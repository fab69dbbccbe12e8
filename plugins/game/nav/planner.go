package nav

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
)

const (
	reconsider     = 0.5 // seconds for which an agent keeps a route that is clear, although the ground has changed
	flowsPerSearch = 8   // routes that are read from a flow field, for the price of one search
)

// planner gives routes to the agents that need them.
type planner struct {
	waiting []*walker
	route   []navigation.Waypoint
}

// plan makes at most so many searches. Those who have waited longest come first, and the rest keep their old routes.
func (p *planner) plan(t *game.Tick, all walkers, searches int) {
	p.waiting = p.waiting[:0]
	for i := range all {
		w := &all[i]
		w.plan.Age += t.Dt
		w.resume()
		switch {
		case w.Status != Walking || w.Manual:
			w.route.Clear()
			w.Remaining = 0
		case w.needsRoute(t):
			p.waiting = append(p.waiting, w)
		}
	}
	if len(p.waiting) > searches {
		slices.SortFunc(p.waiting, func(a, b *walker) int {
			return cmp.Or(cmp.Compare(b.plan.Age, a.plan.Age), cmp.Compare(a.entity, b.entity))
		})
	}
	left := flowsPerSearch * max(searches, 1)
	for i := 0; i < len(p.waiting) && left > 0; i++ {
		left -= p.serve(t, p.waiting[i])
	}
}

// serve gives an agent a route, and returns what that took, in readings of a flow field.
func (p *planner) serve(t *game.Tick, w *walker) (work int) {
	w.plan, work = plan{Target: w.Target, Stamp: w.stamp()}, 1
	if w.Flow {
		p.route, w.plan.Reaches = w.ground.Flow(p.route[:0], w.footing, w.Target, w.Radius)
	}
	if !w.plan.Reaches {
		p.route, w.plan.Reaches = w.ground.Route(p.route[:0], w.footing, w.Target, w.Radius)
		work = flowsPerSearch
	}
	switch {
	case len(p.route) == 0: // there is nowhere to stand
		w.route.Set(t, navigation.Waypoint{Position: w.footing})
	case len(p.route) == 1 || p.route[1].Link != 0:
		w.route.Set(t, p.route...)
	default:
		w.route.Set(t, p.route[1:]...)
	}
	return work
}

// resume has an agent that has stopped go on, if its target has moved or a way may have opened.
func (w *walker) resume() {
	moved := w.Target.Dist(w.plan.Target) > w.girth()/2
	switch {
	case w.Status == Arrived && moved && w.footing.Dist(w.Target) > w.reach+w.girth()/4:
		w.Status = Walking
	case w.Status == Blocked && (moved || w.plan.Stamp != w.stamp()) && w.plan.Age > reconsider:
		w.Status = Walking
	}
}

func (w *walker) needsRoute(t *game.Tick) bool {
	const drift = 0.1 // the share of the way by which a far target may move
	switch {
	case w.route.Len() == 0 || w.Target.Dist(w.plan.Target) > drift*(w.Remaining-w.reach):
		return w.route.Len() == 0 || w.Target != w.plan.Target
	case !w.looks(t):
		return false
	case w.plan.Age > reconsider && (w.plan.Stamp != w.stamp() || w.overshot(t)):
		return true
	}
	return !w.ground.Clear(w.footing, w.route.Items(t)[0].Position, w.Radius)
}

// overshot reports whether the agent would have to turn back for its next waypoint, as when a crowd has swept it past.
// One that pushed back against the crowd would jam a door for good.
func (w *walker) overshot(t *game.Tick) bool {
	route := w.route.Items(t)
	if len(route) < 2 || route[1].Link != 0 {
		return false
	}
	next, after := route[0].Position, route[1].Position
	return w.plane.Between(w.footing, next).Dot(w.plane.Between(next, after)) < 0
}

// stamp changes with whatever decides which ways are open to the agent.
func (w *walker) stamp() uint64 { return uint64(dynamics.Digest(w.ground.Stamp()).Floats(w.Radius)) }
