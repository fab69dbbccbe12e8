package nav

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation"
	"github.com/ogkernel/ogkernel/plugins/game/internal/navigation/crowd"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	lookEvery = 8   // ticks between an agent's looks along its route
	patience  = 0.5 // seconds without headway, after which it has those who stand make way
	despair   = 8   // and after which it settles for any place beside those at its target
)

// walker is an agent during one step.
type walker struct {
	*Agent
	entity game.Entity
	at     *game.Transform
	ground navigation.Ground
	plane  navigation.Plane
	reach  float32

	footing  geom.Vec3 // the nearest point at which it can stand
	stranded bool      // that is not where it is: an obstacle has moved onto it, say
	forward  geom.Vec2 // towards its next waypoint
}

type walkers []walker

// Slide implements [crowd.Walls].
func (all *walkers) Slide(i int, by geom.Vec2) geom.Vec2 {
	w := &(*all)[i]
	return w.ground.Slide(w.footing, by, w.Radius)
}

func (w *walker) valid() bool {
	numbers := geom.V3(geom.Sqrt(w.Radius), geom.Sqrt(w.Speed), geom.Sqrt(w.Ramp)) // of which a negative one is NaN
	return navigation.Valid(w.at.Position, w.Target, w.Velocity, numbers.Mul(numbers), geom.V3(w.reach, 0, 0))
}

// looks reports whether it is the agent's turn to do what need not be done in every tick.
func (w *walker) looks(t *game.Tick) bool { return (t.Tick()+uint64(w.entity.Index()))%lookEvery == 0 }

func (w *walker) distanceTo(p geom.Vec3) float32 { return w.plane.Between(w.footing, p).Len() }

// girth is the agent's radius, or for one that has next to none, a length that suits its speed.
func (w *walker) girth() float32 { return max(w.Radius, w.Speed/100, 1e-4) }

// stand finds the agent's footing.
func (w *walker) stand() {
	w.footing = w.at.Position
	if w.Manual {
		return
	}
	if footing, ok := w.ground.Nearest(w.at.Position, w.Radius); ok {
		w.footing = footing
	}
	w.stranded = w.distanceTo(w.at.Position) > w.girth()/2
}

// steer says how the agent would like to move.
func (w *walker) steer(t *game.Tick) crowd.Walker {
	c := crowd.Walker{Radius: max(w.Radius, 1e-4), Speed: w.Speed, Headroom: w.plane.Headroom, Role: crowd.Standing}
	c.Position, c.Level = w.plane.Flatten(w.footing)
	c.Velocity, _ = w.plane.Flatten(w.Velocity)
	switch {
	case w.Manual:
		c.Role, c.Velocity = crowd.Fixed, w.plane.Between(w.left, w.at.Position).Scale(1/t.Dt).ClampLen(w.Speed)
		return c
	case w.stranded:
		c.Role, c.Velocity = crowd.Fixed, w.plane.Between(w.at.Position, w.footing).Scale(1/t.Dt).ClampLen(w.Speed)
		return c
	case w.Speed == 0:
		c.Role, c.Velocity = crowd.Fixed, geom.Vec2{}
	}
	var wish geom.Vec2
	if w.Status == Walking && w.route.Len() > 0 {
		wish = w.follow(t)
		c.Role, c.Remaining, c.Insists = min(c.Role, crowd.Walking), w.Remaining, w.stalled > patience
	}
	w.heading = w.heading.MoveToward(wish, w.Speed*t.Dt/max(w.Ramp, t.Dt))
	c.Wish = w.heading
	return c
}

// follow drops the waypoints that the agent has no more need of, and returns its velocity towards the next.
func (w *walker) follow(t *game.Tick) geom.Vec2 {
	route := w.route.Items(t)
	for len(route) > 1 && route[1].Link == 0 && w.passes(t, route[0].Position, route[1].Position) {
		w.route.Delete(t, 0)
		route = w.route.Items(t)
	}
	way := w.plane.Between(w.footing, route[0].Position)
	w.forward, w.Remaining = way.Normalize(), way.Len()
	for i := 1; i < len(route); i++ {
		w.Remaining += route[i-1].Position.Dist(route[i].Position)
	}
	speed := min(w.Speed, way.Len()/t.Dt)
	if w.Ramp > 0 { // it brakes in time, at a little less than it could
		speed = min(speed, geom.Sqrt(w.Speed/w.Ramp*max(w.Remaining-w.reach, w.girth()/20)))
	}
	return w.forward.Scale(speed)
}

// passes reports whether the agent can head for the waypoint after its next.
func (w *walker) passes(t *game.Tick, next, after geom.Vec3) bool {
	distance, step := w.distanceTo(next), w.Speed*t.Dt
	if distance < step/2 {
		return true
	}
	near := distance < 2*w.Radius+w.Speed*w.Ramp+step
	return (near || w.looks(t)) && w.ground.Shortcut(w.footing, next, after, w.Radius)
}

// move takes the step that the crowd has left room for.
func (w *walker) move(t *game.Tick, velocity geom.Vec2) {
	w.Velocity, w.left = w.plane.Lift(velocity), w.at.Position
	switch {
	case w.Status == Walking && w.route.Len() > 0 && velocity.Dot(w.forward) < w.Speed/4:
		w.stalled = min(w.stalled+t.Dt, despair)
	case w.stalled > 3*patience: // a long wait is soon forgotten, but it goes on insisting for a while
		w.stalled -= despair * t.Dt
	default:
		w.stalled = max(w.stalled-t.Dt/2, 0)
	}
	if w.Manual || w.ground.Drive(w.entity, velocity, false) {
		return
	}
	if w.stranded {
		w.at.Position = w.at.Position.MoveToward(w.footing, w.Speed*t.Dt)
		return
	}
	w.at.Position = w.footing.AddScaled(w.Velocity, t.Dt)
	if w.plane.Headroom > 0 && velocity != (geom.Vec2{}) { // it follows the ground up and down
		w.at.Position, _ = w.ground.Nearest(w.at.Position, w.Radius)
	}
}

// cross carries the agent along its link, which may be gone.
func (w *walker) cross(t *game.Tick, link *Link) {
	if w.route.Len() == 0 {
		w.Link = 0
		return
	}
	end, before := w.route.Items(t)[0].Position, w.at.Position
	w.crossed += w.Speed * t.Dt
	if length := w.left.Dist(end); w.crossed < length {
		share := w.crossed / length
		w.at.Position = w.left.Lerp(end, share)
		if link != nil {
			w.at.Position.Y += 4 * link.Arc * share * (1 - share)
		}
	} else {
		w.at.Position, w.Link = end, 0
		w.route.Items(t)[0].Link = 0
	}
	w.Velocity = w.at.Position.Sub(before).Scale(1 / t.Dt)
	w.ground.Drive(w.entity, geom.Vec2{}, true)
}
