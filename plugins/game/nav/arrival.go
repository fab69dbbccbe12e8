package nav

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// endWalks stops the agents that are at the ends of their routes, and starts those across that are at a link.
func (m *Module) endWalks(t *game.Tick) {
	clear(m.throngs)
	for i := range m.walkers {
		if w := &m.walkers[i]; w.resting() {
			m.throngs[w.Target] += w.Radius * w.Radius
		}
	}
	for i := range m.walkers {
		w := &m.walkers[i]
		if w.Status != Walking || w.route.Len() == 0 || w.stranded {
			continue
		}
		route := w.route.Items(t)
		switch {
		case len(route) > 1 && route[1].Link != 0 && w.distanceTo(route[0].Position) < w.girth()+w.Speed*t.Dt:
			w.Link, w.left, w.crossed = route[1].Link, w.at.Position, 0
			w.route.Delete(t, 0)
		case w.Target.Dist(w.plan.Target) > w.girth(): // it waits for a new route
		case w.Remaining <= w.goodEnough() || w.stalled > patience && m.joinsThrong(i):
			m.arrive(t, w)
		}
	}
}

func (w *walker) resting() bool { return w.Status == Arrived || w.Status == Blocked }

// goodEnough is how near to the end of its route an agent must come.
func (w *walker) goodEnough() float32 {
	if !w.plan.Reaches {
		return w.girth() / 20
	}
	return max(w.reach, w.girth()/20)
}

// joinsThrong reports whether an agent that makes no headway is held up by those who are at its target already.
func (m *Module) joinsThrong(i int) bool {
	const packing = 0.45 // the share of the ground that a throng covers
	w := &m.walkers[i]
	radius := w.reach + geom.Sqrt(m.throngs[w.Target]/packing) + 2*w.Radius
	if w.Remaining > radius && (w.stalled < despair || w.route.Len() > 1) {
		return false
	}
	for j := range m.crowd.Touching(i) {
		other := &m.walkers[j]
		standsOnEnd := other.Status != Walking && w.Remaining < 1.5*(w.Radius+other.Radius) && w.stalled > 3*patience
		if standsOnEnd || other.resting() && other.Target == w.Target {
			return true
		}
	}
	return false
}

func (m *Module) arrive(t *game.Tick, w *walker) {
	w.Status = Blocked
	if w.plan.Reaches {
		w.Status = Arrived
	}
	w.route.Clear()
	w.Remaining, w.heading, w.stalled = 0, geom.Vec2{}, 0
	m.Arrivals.Send(t, Arrival{Entity: w.entity, Reached: w.plan.Reaches})
}
