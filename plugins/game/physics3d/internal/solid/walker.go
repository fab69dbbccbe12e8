package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
)

// Skin is how far a walker keeps from what it touches. It stops at half of that
// and steps back, so that it passes clear of the seams of the surface it is on.
const Skin = dynamics.Skin

const (
	slides   = 5    // surfaces met in one move
	unwedges = 4    // overlaps left in one move
	still    = 1e-7 // a motion too small to make
)

// Walker is an upright capsule that slides along walls, climbs steps and gentle
// slopes, and keeps to the ground on the way down.
type Walker struct {
	Radius, Height float64
	Step           float64 // the highest that it climbs, or drops without falling
	Slope          float64 // the cosine of the steepest ground
	Filter         Filter
	// Squeezed says that the last move left it so, and Escape how far it then slips towards room in one move.
	Squeezed bool
	Escape   float64
}

// Stride is the outcome of a move.
type Stride struct {
	Feet     Vec
	Ground   Hit // what it stands on, with the surface's own normal; no ID in the air
	Wall     Hit // the last thing that it walked into
	Ceiling  bool
	Squeezed bool // something has moved into it, and it had no room to give way
}

// Shape is the walker's capsule, with its lowest point at feet.
func (w *Walker) Shape(feet Vec) Convex {
	half := max(w.Height/2-w.Radius, 0)
	return Capsule(feet.plus(up, half+w.Radius), up.scale(half), w.Radius)
}

// Move takes the walker as far through motion as the scene lets it.
func (w *Walker) Move(s *Scene, feet, motion Vec, grounded bool) Stride {
	free, crusher, ok := w.unwedge(s, feet)
	if ok {
		return w.move(s, free, motion, grounded)
	}
	// It keeps its footing and its walls, and what is crushing it squeezes it out sideways.
	loose := *w
	loose.Filter.Clear = true
	stride := loose.move(s, feet, motion.add(w.wayOut(s, feet)), grounded)
	stride.Squeezed = true
	stride.Ceiling = stride.Ceiling || -crusher.Normal.Y >= w.Slope
	return stride
}

// Carry takes the walker along with its ground, as far as other things let it.
func (w *Walker) Carry(s *Scene, feet, motion Vec, ground uint64) Vec {
	filter := w.Filter
	filter.Clear, filter.Also = true, ground
	return w.shove(s, feet, motion, filter)
}

// shove makes a motion that is not the walker's own, sliding along what is in the way.
func (w *Walker) shove(s *Scene, feet, motion Vec, filter Filter) Vec {
	for i := 0; i < 2 && motion != (Vec{}); i++ {
		hit, ok := s.Cast(w.Shape(feet), motion, Skin/2, filter)
		feet = feet.plus(motion, hit.Fraction)
		if !ok {
			break
		}
		motion = motion.scale(1 - hit.Fraction)
		motion = motion.plus(hit.Normal, -motion.dot(hit.Normal))
	}
	return feet
}

func (w *Walker) move(s *Scene, feet, motion Vec, grounded bool) Stride {
	grounded = grounded && motion.Y <= 0
	stride := w.slide(s, feet, motion.level())
	if stride.Wall.ID != 0 && grounded && w.Step > 0 {
		climbed, ok := w.climb(s, feet, motion.level())
		if ok && climbed.Feet.sub(stride.Feet).dot(motion.level()) > Skin*still {
			return climbed
		}
	}
	if grounded {
		steepest := motion.level().len() * math.Sqrt(1-w.Slope*w.Slope) / max(w.Slope, 0.1)
		if feet, ground, ok := w.land(s, stride.Feet, max(w.Step, steepest)+2*Skin); ok {
			stride.Feet, stride.Ground = feet, ground
			return stride
		}
	}
	w.drop(s, &stride, motion.Y)
	return stride
}

// unwedge pushes the walker out of what has moved into it, or it was put into, but never through anything else.
// If there is no room, it returns what is deepest in it.
func (w *Walker) unwedge(s *Scene, feet Vec) (free Vec, crusher Hit, ok bool) {
	filter := w.Filter
	filter.Clear = true
	free = feet
	for round := 0; ; round++ {
		hit, found := s.Deepest(w.Shape(free), Skin/4, w.Filter)
		if round == 0 {
			crusher = hit
		}
		if !found || round == unwedges {
			// Once it is squeezed, the nearest way out may come to be through the crusher.
			leaps := w.Squeezed && free.sub(feet).len() > w.Radius/2
			return free, crusher, !leaps && (!found || hit.Distance > -Skin)
		}
		free = w.shove(s, free, hit.Normal.scale(Skin-hit.Distance), filter)
	}
}

// wayOut is a level move towards the nearest place that has room for the walker, or zero.
func (w *Walker) wayOut(s *Scene, feet Vec) Vec {
	const ways, strides = 8, 12
	filter := w.Filter
	filter.Clear = true
	for stride := 1.0; stride <= strides; stride++ {
		for way := range ways {
			sin, cos := math.Sincos(2 * math.Pi * float64(way) / ways)
			motion := Vec{X: cos, Z: sin}.scale(stride * w.Radius)
			if _, inside := s.Deepest(w.Shape(feet.add(motion)), 0, w.Filter); inside {
				continue
			}
			if _, blocked := s.Cast(w.Shape(feet), motion, 0, filter); !blocked {
				return motion.unit().scale(w.Escape)
			}
		}
	}
	return Vec{}
}

// advance moves as far as it can in a straight line.
func (w *Walker) advance(s *Scene, feet, motion Vec) (Vec, Hit, bool) {
	hit, ok := s.Cast(w.Shape(feet), motion, Skin/2, w.Filter)
	return feet.plus(motion, hit.Fraction), hit, ok
}

// slide makes a level motion: up gentle slopes at the same pace over the map,
// and along anything steeper as if it were upright.
func (w *Walker) slide(s *Scene, feet, motion Vec) Stride {
	stride, wish := Stride{Feet: feet}, motion
	for i := 0; i < slides && motion.len() > still; i++ {
		var (
			hit Hit
			ok  bool
		)
		stride.Feet, hit, ok = w.advance(s, stride.Feet, motion)
		if !ok {
			break
		}
		motion = motion.scale(1 - hit.Fraction)
		if n := hit.Normal; n.Y >= w.Slope {
			stride.Feet, motion.Y = lift(stride.Feet, hit), -motion.level().dot(n)/n.Y
			continue
		}
		wall := hit.Normal.level().unit()
		motion = motion.level().plus(wall, -min(motion.dot(wall), 0))
		if earlier := stride.Wall.Normal.level().unit(); motion.dot(earlier) < -still || motion.dot(wish) <= 0 {
			motion = Vec{} // in a corner
		}
		stride.Feet, stride.Wall = stride.Feet.plus(wall, max(Skin-hit.Distance, 0)), hit
	}
	return stride
}

// lift restores the skin upwards, which unlike the normal does not creep downhill.
func lift(feet Vec, ground Hit) Vec {
	return feet.plus(up, (Skin-ground.Distance)/max(ground.Normal.Y, 0.5))
}

// climb tries a motion as a step: up, across and down.
func (w *Walker) climb(s *Scene, feet, motion Vec) (Stride, bool) {
	_, from, ok := w.land(s, feet, 4*Skin)
	if !ok {
		return Stride{}, false
	}
	raised, _, _ := w.advance(s, feet, up.scale(from.Point.Y+w.Step+Skin-feet.Y))
	stride := w.slide(s, raised, motion)
	stride.Feet, stride.Ground, ok = w.land(s, stride.Feet, stride.Feet.Y-feet.Y+2*Skin)
	return stride, ok && stride.Ground.Point.Y <= from.Point.Y+w.Step+Skin/2
}

// land lowers the walker by at most depth, if that puts it on ground.
func (w *Walker) land(s *Scene, feet Vec, depth float64) (Vec, Hit, bool) {
	feet, hit, ok := w.advance(s, feet, up.scale(-depth))
	if !ok {
		return feet, hit, false
	}
	ground, ok := w.footing(s, feet, hit)
	return lift(feet, hit), ground, ok
}

// footing reports whether a contact from above bears the walker. On the edge of
// a step the contact is steep but the tread is not, so it looks just past the edge.
func (w *Walker) footing(s *Scene, feet Vec, hit Hit) (Hit, bool) {
	if hit.Normal.Y >= w.Slope || hit.Point.Y-feet.Y > w.Step+Skin {
		return hit, hit.Normal.Y >= w.Slope
	}
	const reach = 4 * Skin
	above := hit.Point.plus(hit.Normal.level().unit(), -Skin).plus(up, reach)
	tread, ok := s.Cast(Sphere(above, 0), up.scale(-2*reach), 0, w.Filter)
	hit.Normal = tread.Normal
	return hit, ok && tread.Distance >= 0 && tread.Normal.Y >= w.Slope
}

// drop makes an upright motion, sliding off what is too steep to stand on.
func (w *Walker) drop(s *Scene, stride *Stride, by float64) {
	motion := up.scale(by)
	var earlier Vec
	for i := 0; i < slides && motion.len() > still; i++ {
		var (
			hit Hit
			ok  bool
		)
		stride.Feet, hit, ok = w.advance(s, stride.Feet, motion)
		if !ok {
			return
		}
		n := hit.Normal
		if by > 0 && -n.Y >= w.Slope {
			stride.Ceiling = true
			return
		}
		if ground, ok := w.footing(s, stride.Feet, hit); ok && by < 0 {
			stride.Feet, stride.Ground = lift(stride.Feet, hit), ground
			return
		}
		motion = motion.scale(1 - hit.Fraction)
		motion = motion.plus(n, -motion.dot(n))
		if motion.dot(earlier) < 0 { // between two slopes
			crease := n.cross(earlier).unit()
			if level := math.Sqrt(1 - crease.Y*crease.Y); by < 0 && level >= w.Slope {
				hit.Normal = up // it could go no lower, and must be able to jump out
				stride.Ground = hit
				return
			}
			motion = crease.scale(motion.dot(crease))
		}
		stride.Feet, earlier = stride.Feet.plus(n, max(Skin-hit.Distance, 0)), n
	}
}
