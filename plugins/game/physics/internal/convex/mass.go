package convex

import "github.com/ogkernel/ogkernel/plugins/geom"

// Mass is how a hull of even density resists being moved.
type Mass struct {
	Area     float32
	Center   geom.Vec2
	Gyration float32 // the moment of inertia about Center, divided by the mass
	Inner    float32 // the radius of the largest circle about Center that fits inside
}

// Mass sums the core's triangles, a strip along each edge, and a sector at each corner.
func (h *Hull) Mass() Mass {
	origin, r := h.Points[0], h.Radius
	if h.N == 1 {
		return Mass{geom.Pi * r * r, origin, r * r / 2, r}
	}
	var area, second float32 // moments about origin
	var first geom.Vec2
	for i := range h.N {
		a, b := h.Edge(i)
		a, b = a.Sub(origin), b.Sub(origin)
		triangle := a.Cross(b) / 2
		area += triangle
		first = first.AddScaled(a.Add(b), triangle/3)
		second += triangle * (a.LenSq() + a.Dot(b) + b.LenSq()) / 6
		if r == 0 {
			continue
		}
		normal, next := h.Normals[i], h.Normals[(i+1)%h.N]
		length := a.Dist(b)
		middle := a.Lerp(b, 0.5).AddScaled(normal, r/2)
		area += length * r
		first = first.AddScaled(middle, length*r)
		second += length * r * ((length*length+r*r)/12 + middle.LenSq())

		sector := geom.Abs(geom.Atan2(normal.Cross(next), normal.Dot(next))) * r * r / 2
		moment := normal.Sub(next).Perp().Scale(r * r * r / 3) // about b
		area += sector
		first = first.AddScaled(b, sector).Add(moment)
		second += sector*(r*r/2+b.LenSq()) + 2*b.Dot(moment)
	}
	if area <= 0 {
		return Mass{Center: origin.Lerp(h.Points[1], 0.5)}
	}
	center := first.Scale(1 / area)
	m := Mass{area, origin.Add(center), second/area - center.LenSq(), far}
	for i := range h.N {
		m.Inner = min(m.Inner, h.Normals[i].Dot(h.Points[i].Sub(m.Center))+r)
	}
	return m
}
