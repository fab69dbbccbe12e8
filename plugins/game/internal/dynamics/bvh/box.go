package bvh

import "github.com/ogkernel/ogkernel/plugins/geom"

// Box is an axis-aligned box. In 2D its Z is zero.
type Box struct{ Min, Max geom.Vec3 }

// Overlaps reports whether two boxes share a point.
func (b *Box) Overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether all of c is in b.
func (b *Box) Contains(c *Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// Include makes b reach round c too.
func (b *Box) Include(c *Box) {
	b.Min = geom.Vec3{X: min(b.Min.X, c.Min.X), Y: min(b.Min.Y, c.Min.Y), Z: min(b.Min.Z, c.Min.Z)}
	b.Max = geom.Vec3{X: max(b.Max.X, c.Max.X), Y: max(b.Max.Y, c.Max.Y), Z: max(b.Max.Z, c.Max.Z)}
}

// Grow returns b with each side moved out by a margin.
func (b Box) Grow(margin float32) Box {
	by := geom.Vec3{X: margin, Y: margin, Z: margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// Swept returns the box round b all along a motion.
func (b Box) Swept(motion geom.Vec3) Box {
	b.Include(&Box{b.Min.Add(motion), b.Max.Add(motion)})
	return b
}

// Enters returns when b first touches target as it moves by up to limit times motion, and whether it does.
func (b *Box) Enters(target *Box, motion geom.Vec3, limit float32) (float32, bool) {
	low, high := target.Min.Sub(b.Max), target.Max.Sub(b.Min)
	first, last := Slab(0, limit, low.X, high.X, motion.X)
	first, last = Slab(first, last, low.Y, high.Y, motion.Y)
	first, last = Slab(first, last, low.Z, high.Z, motion.Z)
	const rounding = 1 + 1e-6
	return first, first <= last*rounding
}

// Slab narrows a span of time to when t*motion is between low and high.
func Slab[F float32 | float64](first, last, low, high, motion F) (F, F) {
	switch {
	case motion < 0:
		low, high = high, low
	case motion > 0:
	case low <= 0 && high >= 0:
		return first, last
	default:
		return 1, 0
	}
	if t := low / motion; t > first {
		first = t
	}
	if t := high / motion; t < last {
		last = t
	}
	return first, last
}
