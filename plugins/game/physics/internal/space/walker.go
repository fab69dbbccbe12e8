package space

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/physics/internal/convex"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Walker moves a Character body by casting its hull and sliding along what it meets.
type Walker struct {
	Body     int32
	Velocity geom.Vec2
	Gravity  geom.Vec2
	MaxFall  float32 // 0 for no limit
	FloorY   float32 // the least Y of the normal of ground that it can stand on
	Step     float32 // the highest ledge that it walks up or down
	Push     float32 // the force with which it shoves dynamic bodies
	Drop     bool    // it falls through one-way pieces
	Floating bool    // nothing is ground: everything is a wall to slide along

	Ground   world.Entity // what it stands on, before and after the step
	Normal   geom.Vec2    // of the ground
	Wall     int8         // -1 or 1 when stopped on the left or the right
	Ceiling  bool
	Squeezed bool // it overlaps something and has no room to get out

	space  *searcher
	object *dynamics.Object
	self   *Body
	hull   *convex.Hull
}

// Shove is a change in a dynamic body's velocity.
type Shove struct {
	Entity world.Entity
	By     geom.Vec2
}

// maxSlides bounds how many surfaces one move follows.
const maxSlides = 5

func (w *Walker) walk(s *searcher, dt float32) {
	w.space, w.object, w.self = s, &s.Objects[w.Body], &s.Bodies[w.Body]
	w.hull = &w.self.Pieces[0].Hull
	w.Wall, w.Ceiling = 0, false
	ground := s.Slot(w.Ground, 0)
	if ground != dynamics.None {
		w.ride(ground)
	}
	w.Squeezed = !w.unstick()

	standing := ground != dynamics.None && w.Velocity.Y <= 0
	before := w.Velocity
	w.Velocity = w.Velocity.AddScaled(w.Gravity, dt)
	if w.MaxFall > 0 {
		w.Velocity.Y = max(w.Velocity.Y, -w.MaxFall)
	}
	w.self.Velocity = w.Velocity // as events report it
	motion := before.Add(w.Velocity).Scale(dt / 2)
	reach := skin * s.Meter
	if standing && w.Drop { // far enough that next time it is no longer on top
		motion.Y, standing = -3*reach, false
	}
	if standing {
		motion, w.Velocity.Y = alongGround(motion.X, w.Normal), 0
		reach += w.Step + geom.Abs(motion.X)*geom.Sqrt(1-w.FloorY*w.FloorY)/w.FloorY
	}
	w.slide(motion, standing, dt)
	w.Ground, w.Normal = 0, geom.Vec2{}
	if w.Velocity.Y <= 0 && !w.Floating {
		w.land(reach)
	}
	s.Moved(w.Body)
	s.Refit([]int32{w.Body})
}

// alongGround is the move that covers dx on a slope.
func alongGround(dx float32, normal geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: dx, Y: -dx * normal.X / normal.Y}
}

func (w *Walker) move(by geom.Vec2) {
	w.hull.Move(by)
	w.self.Shift = w.self.Shift.Add(by)
}

// ride goes where the ground under its feet has just gone, as far as walls allow.
func (w *Walker) ride(ground int32) {
	g := &w.space.Bodies[ground]
	motion, box := g.Shift, w.self.Bounds()
	if g.Turn != 0 {
		feet := geom.V2(box.Center().X, box.Min.Y).Sub(g.Center.Sub(g.Shift))
		motion = motion.Add(feet.Rotate(g.Turn).Sub(feet))
	}
	for i := 0; i < 2 && motion != (geom.Vec2{}); i++ {
		hit, ok := w.cast(motion, ground)
		w.move(motion.Scale(hit.Fraction))
		if !ok {
			return
		}
		motion = clip(motion.Scale(1-hit.Fraction), hit.Normal)
	}
}

// clip removes the part of v that goes into a surface.
func clip(v, normal geom.Vec2) geom.Vec2 { return v.AddScaled(normal, -min(0, v.Dot(normal))) }

// unstick restores the skin between the hull and whatever has come too close.
func (w *Walker) unstick() (free bool) {
	s := w.space
	gap := skin * s.Meter
	deepest := convex.Approach{}
	for range maxSlides {
		deepest.Gap = gap * 0.9
		s.near(w.hull.Bounds().Grow(gap), func(piece *Piece) {
			if !w.blockedBy(piece) {
				return
			}
			at := convex.Nearest(w.hull, &piece.Hull)
			// A one-way platform lifts only what was above it before it rose.
			rise := max(0, s.Bodies[piece.Body].Shift.Y)
			if piece.OneWay && (at.Normal.Y < oneWayUp || at.Gap < -rise || w.Velocity.Y > 0) {
				return
			}
			if at.Gap < deepest.Gap && !s.seam(w.object.Filter, piece, at.Point, at.Normal) {
				deepest = at
			}
		})
		if deepest.Gap == gap*0.9 {
			return true
		}
		w.move(deepest.Normal.Scale(gap - deepest.Gap))
	}
	return deepest.Gap > -gap
}

func (w *Walker) blockedBy(piece *Piece) bool {
	other := &w.space.Objects[piece.Body]
	passed := piece.OneWay && w.Drop || other.Kind == dynamics.Character && w.object.Trigger
	return !piece.Trigger && !passed && !w.object.Apart(other)
}

// cast finds how much of a move is free. Only a piece that would come well
// inside the skin counts, so the next tile of a flat floor is not a hit.
func (w *Walker) cast(motion geom.Vec2, except int32) (first Hit, ok bool) {
	s := w.space
	gap := skin * s.Meter
	if motion.LenSq() == 0 { // as for a speed that has decayed to almost nothing
		return Hit{Fraction: 1}, false
	}
	// Overshooting finds the pieces that the end of the move would leave inside the skin.
	long := motion.AddScaled(motion.Normalize(), gap/2)
	limit := float32(1)
	s.along(dynamics.None, w.self.Bounds().Grow(gap), long, &limit, func(piece *Piece) {
		if piece.Body == except || !w.blockedBy(piece) {
			return
		}
		fraction, at, hit := convex.Cast(w.hull, long, &piece.Hull, gap/2, gap/10)
		if hit && fraction < limit && (!piece.OneWay || at.Normal.Y >= oneWayUp && at.Gap >= 0) &&
			!s.seam(w.object.Filter, piece, at.Point, at.Normal) {
			limit, first, ok = fraction, Hit{Body: piece.Body, Approach: at}, true
		}
	})
	if !ok {
		return Hit{Fraction: 1}, false
	}
	backed := limit + (gap-first.Gap)/long.Dot(first.Normal)
	first.Fraction = geom.Clamp(backed*long.Len()/motion.Len(), 0, 1)
	return first, true
}

func (w *Walker) slide(motion geom.Vec2, standing bool, dt float32) {
	for i := 0; i < maxSlides && motion != (geom.Vec2{}); i++ {
		hit, ok := w.cast(motion, dynamics.None)
		w.move(motion.Scale(hit.Fraction))
		if !ok {
			return
		}
		motion = motion.Scale(1 - hit.Fraction)
		switch n := hit.Normal; {
		case w.Floating:
			w.shove(hit, dt)
			w.note(n)
			motion, w.Velocity = clip(motion, n), clip(w.Velocity, n)
		case n.Y >= w.FloorY:
			motion, w.Velocity.Y = alongGround(motion.X, n), max(w.Velocity.Y, 0)
			standing = w.Velocity.Y == 0
		case standing && w.climb(motion.X):
			return
		case standing:
			w.note(geom.V2(geom.Sign(n.X), 0))
			if !w.shove(hit, dt) {
				w.Velocity.X = 0
			}
			return
		default:
			// Running at a steep slope gains no height: it is a wall.
			if n.Y > 0 && clip(motion, n).Y > max(motion.Y, 0) {
				n = geom.V2(geom.Sign(n.X), 0)
			}
			w.shove(hit, dt)
			w.note(n)
			motion, w.Velocity = clip(motion, n), clip(w.Velocity, n)
		}
	}
}

func (w *Walker) note(normal geom.Vec2) {
	if -normal.Y > geom.Abs(normal.X) {
		w.Ceiling = true
	} else if normal.Y <= geom.Abs(normal.X) || !w.Floating {
		w.Wall = int8(-geom.Sign(normal.X))
	}
}

// shove speeds a dynamic body up towards the walker's own speed.
func (w *Walker) shove(hit Hit, dt float32) bool {
	b, o := &w.space.Bodies[hit.Body], &w.space.Objects[hit.Body]
	if o.Kind != dynamics.Dynamic || w.Push == 0 {
		return false
	}
	closing := b.Velocity.Sub(w.Velocity).Dot(hit.Normal)
	by := hit.Normal.Scale(-geom.Clamp(closing, 0, w.Push*dt*b.InvMass))
	w.space.Shoves = append(w.space.Shoves, Shove{o.Entity, by})
	return true
}

// climb tries to get over a low ledge: up, across, and down on to ground.
func (w *Walker) climb(dx float32) bool {
	if w.Step == 0 || dx == 0 {
		return false
	}
	hull, shift := *w.hull, w.self.Shift
	gap := skin * w.space.Meter
	// A rounded foot has to get far enough over the edge for it to count as ground.
	dx = geom.Sign(dx) * max(geom.Abs(dx), 2*gap+hull.Radius*(1-geom.Sqrt(1-w.FloorY*w.FloorY)))
	up, _ := w.cast(geom.Vec2{Y: w.Step + gap}, dynamics.None)
	rise := (w.Step + gap) * up.Fraction
	w.move(geom.Vec2{Y: rise})
	across, _ := w.cast(geom.Vec2{X: dx}, dynamics.None)
	w.move(geom.Vec2{X: dx * across.Fraction})
	if down, ok := w.cast(geom.Vec2{Y: -rise - gap}, dynamics.None); ok && down.Normal.Y >= w.FloorY &&
		geom.Abs(dx*across.Fraction) > gap && down.Point.Y <= hull.Bounds().Min.Y+w.Step {
		w.move(geom.Vec2{Y: (-rise - gap) * down.Fraction})
		return true
	}
	*w.hull, w.self.Shift = hull, shift
	return false
}

// land settles on ground that is within reach below.
func (w *Walker) land(reach float32) {
	if hit, ok := w.cast(geom.Vec2{Y: -reach}, dynamics.None); ok && hit.Normal.Y >= w.FloorY {
		if drop := reach * hit.Fraction; drop > skin*w.space.Meter/20 { // or rounding would never let it stand still
			w.move(geom.Vec2{Y: -drop})
		}
		w.Ground, w.Normal, w.Velocity.Y = w.space.Objects[hit.Body].Entity, hit.Normal, 0
	}
}
