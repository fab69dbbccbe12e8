package crowd

import "github.com/ogkernel/ogkernel/plugins/geom"

// halfPlane is the velocities that go at least so fast along a unit normal.
type halfPlane struct {
	normal geom.Vec2
	least  float32
}

func allows(planes []halfPlane, velocity geom.Vec2) bool {
	for _, p := range planes {
		if velocity.Dot(p.normal) < p.least {
			return false
		}
	}
	return true
}

// avoid is a half-plane of velocities that keep clear of a neighbour. Those that do not are a cone round its offset,
// with the tip cut off by a disc: the half-plane touches that shape.
func (w *Walker) avoid(other *Walker, n *neighbour) halfPlane {
	room := comfort * (w.Radius + other.Radius)
	// Two that stand only make room. If each followed the other, a nudge would never die away.
	intent := other.intent
	if other.Role == Standing {
		intent = geom.Vec2{}
	}
	closing, wished := w.Velocity.Sub(intent), w.Wish.Sub(intent)
	beyondTip := closing.AddScaled(n.offset, -1/horizon)
	var plane halfPlane
	switch along := beyondTip.Dot(n.offset); {
	case n.distance <= room:
		plane = halfPlane{n.offset.Scale(-1 / n.distance), (room - n.distance) / easeApart}
	case intent.Dot(w.Wish) <= 0 && w.runsInto(n, wished, room): // waiting would not help, so it steps aside
		plane.normal = coneSide(n, room, wished.Add(closing))
	case along < 0 && along*along > room*room*beyondTip.LenSq():
		plane.normal = beyondTip.Normalize()
		plane.least = (plane.normal.Dot(n.offset) + room) / horizon
	default:
		plane.normal = coneSide(n, room, beyondTip)
	}
	plane.least = min(plane.least+plane.normal.Dot(intent), 0.9*w.Speed)
	return plane
}

// runsInto reports whether a velocity, relative to a neighbour's, meets it before the horizon and the goal.
func (w *Walker) runsInto(n *neighbour, closing geom.Vec2, room float32) bool {
	speed := closing.Len()
	ahead, aside := closing.Dot(n.offset), closing.Cross(n.offset)
	return ahead > 0 && geom.Abs(aside) < room*speed && n.distance-room < speed*horizon &&
		(w.Role == Standing || n.distance < w.Remaining)
}

// coneSide is the outward normal of the side of a neighbour's cone that a direction leans to.
func coneSide(n *neighbour, room float32, lean geom.Vec2) geom.Vec2 {
	tangent, aside := geom.Sqrt(n.distance*n.distance-room*room), n.offset.Perp()
	if n.offset.Cross(lean) <= 0 {
		aside = aside.Neg()
	}
	return aside.Scale(tangent).AddScaled(n.offset, -room).Scale(1 / (n.distance * n.distance))
}

// program is a linear program in the plane, solved by adding one constraint at a time.
type program struct{ kept []halfPlane }

// solve is the velocity nearest to a wish, up to a speed, in two lists of half-planes. It passes over any half-plane
// that those before it leave no room for.
func (p *program) solve(wish geom.Vec2, speed float32, first, second []halfPlane) geom.Vec2 {
	best := wish.ClampLen(speed)
	p.kept = p.kept[:0]
	for _, planes := range [...][]halfPlane{first, second} {
		for _, plane := range planes {
			if best.Dot(plane.normal) < plane.least {
				onEdge, ok := p.nearestOn(plane, wish, speed)
				if !ok {
					continue
				}
				best = onEdge
			}
			p.kept = append(p.kept, plane)
		}
	}
	return best
}

// nearestOn is the point on the edge of a half-plane that is nearest to a wish, within the constraints so far.
func (p *program) nearestOn(edge halfPlane, wish geom.Vec2, speed float32) (geom.Vec2, bool) {
	if geom.Abs(edge.least) > speed {
		return geom.Vec2{}, false
	}
	origin, along := edge.normal.Scale(edge.least), edge.normal.Perp()
	high := geom.Sqrt(speed*speed - edge.least*edge.least)
	low, tolerance := -high, 1e-4*speed
	for _, plane := range p.kept {
		rate, lack := along.Dot(plane.normal), plane.least-origin.Dot(plane.normal)
		switch {
		case geom.Abs(rate) < 1e-5:
			if lack > tolerance {
				return geom.Vec2{}, false
			}
		case rate > 0 && lack > low*rate:
			low = lack / rate
		case rate < 0 && lack > high*rate:
			high = lack / rate
		}
		if low > high+tolerance {
			return geom.Vec2{}, false
		}
	}
	return origin.AddScaled(along, geom.Clamp(wish.Dot(along), low, high)), true
}
