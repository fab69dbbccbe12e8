// Package crowd moves discs on a plane so that they keep out of each other's way.
//
// Walkers choose in turn, by right of way. Each takes the velocity nearest to its wish that avoids what those before it
// intend, with the half-planes of ORCA (van den Berg and others, 2011), and all of the responsibility. So the first in
// a doorway makes the others step back, and no arch forms. Each then goes as far as the others really leave it room
// for, so no two ever overlap.
package crowd

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	horizon   = 0.6  // seconds for which walkers look ahead
	sight     = 4    // and the radii of gap beyond which they do not
	comfort   = 1.15 // they like their centres to be this many times as far apart as they must be
	skin      = 1.01 // and never choose to come nearer than this
	heeded    = 8    // the most neighbours that one gives way to
	easeApart = 0.25 // seconds in which two that are too near make room
)

// Role is how a walker takes part.
type Role uint8

// The roles, by right of way.
const (
	Fixed    Role = iota // something else moves it
	Walking              // it goes round those that stand, unless it insists
	Standing             // it makes way for those that insist
)

// Walker is one disc.
type Walker struct {
	Position geom.Vec2
	Velocity geom.Vec2 // of the last step; [Crowd.Step] replaces it
	Wish     geom.Vec2 // the velocity that it would take alone
	Radius   float32
	Speed    float32
	// Remaining is how far it has to go. The nearest to its goal has the right of way.
	Remaining float32
	// Level is its height, and Headroom the difference at which another is on a different floor.
	Level, Headroom float32
	Role            Role
	Insists         bool

	intent geom.Vec2
	turn   int32
}

// Walls is the scenery.
type Walls interface {
	// Slide is how far a walker gets when it tries a move from where it began the step.
	Slide(walker int, by geom.Vec2) geom.Vec2
}

// Crowd is some walkers. It remembers nothing from one step to the next.
type Crowd struct {
	Walkers []Walker

	walls        Walls
	dt           float32
	order        []turn
	buckets      buckets
	widest       float32     // the greatest radius, and the step of that walker or any other
	close, ahead []neighbour // those that a walker could touch in this step, and those that it gives way to
	soft, limits []halfPlane
	program      program
}

type turn struct {
	role      Role
	remaining float32
	walker    int32
}

type neighbour struct {
	walker   int32
	offset   geom.Vec2 // from the walker that is choosing
	distance float32
}

// Step moves every walker that is not fixed, for dt seconds.
func (c *Crowd) Step(dt float32, walls Walls) {
	c.walls, c.dt, c.widest, c.order = walls, dt, 0, c.order[:0]
	var radii float32
	for i := range c.Walkers {
		w := &c.Walkers[i]
		w.intent = w.Velocity
		radii += w.Radius
		c.widest = max(c.widest, w.Radius+w.Speed*dt)
		c.order = append(c.order, turn{w.Role, w.Remaining, int32(i)})
	}
	slices.SortFunc(c.order, compareTurns)
	for n, turn := range c.order {
		c.Walkers[turn.walker].turn = int32(n)
	}
	c.buckets.fill(c.Walkers, sight*radii/float32(len(c.Walkers)))
	for _, turn := range c.order {
		if turn.role != Fixed {
			c.move(int(turn.walker))
		}
	}
}

func compareTurns(a, b turn) int {
	switch {
	case a.role != b.role:
		return int(a.role) - int(b.role)
	case a.remaining != b.remaining:
		return cmp.Compare(a.remaining, b.remaining)
	}
	return int(a.walker - b.walker)
}

// Touching yields the walkers that are next to one, after a step.
func (c *Crowd) Touching(walker int) iter.Seq[int] {
	return func(yield func(int) bool) {
		w := &c.Walkers[walker]
		for _, i := range c.buckets.around(w.Position, 2*comfort*c.widest+w.Radius) {
			other := &c.Walkers[i]
			near := w.Position.Dist(other.Position) < comfort*(w.Radius+other.Radius)+w.Radius
			if near && other != w && w.sharesFloor(other) && !yield(int(i)) {
				return
			}
		}
	}
}

func (w *Walker) sharesFloor(other *Walker) bool { return geom.Abs(w.Level-other.Level) <= w.Headroom }

func (c *Crowd) move(walker int) {
	w := &c.Walkers[walker]
	c.findNeighbours(w)
	c.soft, c.limits = c.soft[:0], c.limits[:0]
	for i := range c.ahead {
		n := &c.ahead[i]
		c.soft = append(c.soft, w.avoid(&c.Walkers[n.walker], n))
	}
	w.intent = c.choose(walker, w.Wish, c.soft)

	c.soft = c.soft[:0]
	for _, n := range c.close {
		gap := max(n.distance-skin*(w.Radius+c.Walkers[n.walker].Radius), 0)
		c.soft = append(c.soft, halfPlane{n.offset.Scale(-1 / n.distance), -gap / c.dt})
	}
	w.Velocity = w.intent
	if !allows(c.soft, w.Velocity) {
		w.Velocity = c.choose(walker, w.intent, c.soft)
	}
	if c.collides(w, w.Velocity.Scale(c.dt)) { // the walls have turned it into someone
		w.Velocity = geom.Vec2{}
	}
	w.Position = w.Position.AddScaled(w.Velocity, c.dt)
}

// findNeighbours fills the lists of those that are close to a walker, and ahead of it.
func (c *Crowd) findNeighbours(w *Walker) {
	stride := 2 * w.Speed * c.dt
	reach := w.Radius + max(sight*w.Radius, stride)
	c.close, c.ahead = c.close[:0], c.ahead[:0]
	for _, i := range c.buckets.around(w.Position, reach+c.widest) {
		other := &c.Walkers[i]
		offset, limit := other.Position.Sub(w.Position), reach+other.Radius
		if offset.LenSq() >= limit*limit || other == w || !w.sharesFloor(other) {
			continue
		}
		if offset.LenSq() < 1e-8*w.Radius*w.Radius { // they part in a direction that depends on who they are
			const goldenAngle = 2.399963
			offset = geom.Direction(goldenAngle * float32(max(w.turn, other.turn)))
			offset = offset.Scale(1e-3 * w.Radius * geom.Sign(float32(w.turn-other.turn)))
		}
		n := neighbour{i, offset, offset.Len()}
		if n.distance < skin*(w.Radius+other.Radius)+stride {
			c.close = append(c.close, n)
		}
		if w.yieldsTo(other) {
			c.ahead = insertByDistance(c.ahead, n)
		}
	}
}

// insertByDistance keeps the nearest few, in order.
func insertByDistance(nearest []neighbour, n neighbour) []neighbour {
	nearest = append(nearest, n)
	at := len(nearest) - 1
	for ; at > 0 && nearest[at-1].distance > n.distance; at-- {
		nearest[at] = nearest[at-1]
	}
	nearest[at] = n
	return nearest[:min(len(nearest), heeded)]
}

func (w *Walker) yieldsTo(other *Walker) bool {
	switch {
	case w.Role == Walking && other.Role == Standing:
		return !w.Insists
	case w.Role == Standing && other.Role == Walking:
		return other.Insists
	}
	return w.Role == Standing || other.turn < w.turn
}

// choose is the velocity nearest to a wish that the walls allow, and as many of some half-planes as can be. It
// learns of a wall by running into it.
func (c *Crowd) choose(walker int, wish geom.Vec2, planes []halfPlane) geom.Vec2 {
	const mostWalls = 3
	speed := c.Walkers[walker].Speed
	for {
		velocity := c.program.solve(wish, speed, c.limits, planes)
		if velocity == (geom.Vec2{}) {
			return velocity
		}
		possible := c.walls.Slide(walker, velocity.Scale(c.dt)).Scale(1 / c.dt)
		push := possible.Sub(velocity)
		if push.Len() < 0.01*speed || len(c.limits) == mostWalls {
			return possible
		}
		normal := push.Normalize()
		c.limits = append(c.limits, halfPlane{normal, min(possible.Dot(normal), 0)})
	}
}

// collides reports whether a move would take a walker into a neighbour, or deeper into one.
func (c *Crowd) collides(w *Walker, by geom.Vec2) bool {
	for _, n := range c.close {
		least := min(w.Radius+c.Walkers[n.walker].Radius, n.distance*0.9999)
		if n.offset.Sub(by).LenSq() < least*least {
			return true
		}
	}
	return false
}
