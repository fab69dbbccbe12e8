package convex

import "github.com/ogkernel/ogkernel/plugins/geom"

// Approach is the nearest that two hulls come.
type Approach struct {
	Gap    float32   // negative when they overlap, by the least move that would part them
	Normal geom.Vec2 // out of b, towards a
	Point  geom.Vec2 // on b's surface
}

// Nearest measures from b to a.
func Nearest(a, b *Hull) Approach {
	edge, gap := b.widestGap(a)
	normal := b.Normals[edge]
	if edgeA, gapA := a.widestGap(b); gapA > gap {
		gap, normal = gapA, a.Normals[edgeA].Neg()
	}
	onA, onB := a.Points[0], b.Points[0]
	least := float32(far)
	for _, p := range a.Points[:a.N] {
		if q := b.nearest(p); q.Sub(p).LenSq() < least {
			onA, onB, least = p, q, q.Sub(p).LenSq()
		}
	}
	for _, q := range b.Points[:b.N] {
		if p := a.nearest(q); q.Sub(p).LenSq() < least {
			onA, onB, least = p, q, q.Sub(p).LenSq()
		}
	}
	// Two segments in line, or two points, are apart though no face says so.
	disjoint := gap > 0 || a.N+b.N == 2 || a.N <= 2 && b.N <= 2 && gap > -1e-4*geom.Sqrt(least)
	distance := geom.Sqrt(least)
	// A face's normal is exact, so it is kept unless a corner is clearly nearer;
	// the allowance covers the rounding of coordinates of this size.
	if allowance := 1e-6 * (distance + geom.Abs(onB.X) + geom.Abs(onB.Y)); disjoint && distance > gap+allowance {
		gap, normal = distance, geom.Vec2{Y: 1}
		if distance > 0 {
			normal = onA.Sub(onB).Scale(1 / distance)
		}
	}
	return Approach{gap - a.Radius - b.Radius, normal, onB.AddScaled(normal, b.Radius)}
}

// Cast moves a along motion until it is within tolerance of being gap away
// from b, and returns the fraction of motion that that took. A hull that
// starts nearer is stopped at once, unless it is moving away.
func Cast(a *Hull, motion geom.Vec2, b *Hull, gap, tolerance float32) (fraction float32, at Approach, hit bool) {
	moved := *a
	// Each round advances to the plane that parts the hulls, which is Newton's
	// method on a convex function: it never overshoots.
	for round := range 24 {
		next := Nearest(&moved, b)
		arrived, closing := next.Gap <= gap+tolerance, -motion.Dot(next.Normal)
		if closing <= 0 {
			// Arriving exactly at a corner may find its other face.
			at.Gap, at.Point = next.Gap, next.Point
			return fraction, at, arrived && round > 0
		}
		at = next
		if arrived {
			break
		}
		// Stopping a little short keeps the hulls apart, and so their normal sure.
		fraction += (at.Gap - gap - tolerance/2) / closing
		if !(fraction <= 1) {
			return 0, at, false
		}
		moved = *a
		moved.Move(motion.Scale(fraction))
	}
	return fraction, at, true
}
