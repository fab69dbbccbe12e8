package main

import "github.com/ogkernel/ogkernel/plugins/geom"

// shape is a region of the picture, in pixels with Y down, known by the signed
// distance to its edge: negative inside. That one number gives smooth edges,
// outlines and blends.
type shape struct {
	bounds   geom.Rect
	distance func(p geom.Vec2) float32
}

func circle(x, y, radius float32) shape { return capsule(x, y, radius, x, y, radius) }

func ellipse(x, y, rx, ry float32) shape {
	centre, radii := geom.V2(x, y), geom.V2(rx, ry)
	return shape{geom.RectAround(centre, radii.Scale(2)), func(p geom.Vec2) float32 {
		q := p.Sub(centre).Div(radii)
		if q.Len() < 1e-4 {
			return -min(rx, ry)
		}
		return q.Len() * (q.Len() - 1) / q.Div(radii).Len()
	}}
}

// box has its top left corner at x, y.
func box(x, y, width, height, radius float32) shape {
	r := geom.RectXYWH(x, y, width, height)
	return shape{r, func(p geom.Vec2) float32 {
		q := p.Sub(r.Center()).Abs().Sub(r.Size().Scale(0.5)).Add(geom.V2(radius, radius))
		return q.Max(geom.Vec2{}).Len() + min(max(q.X, q.Y), 0) - radius
	}}
}

// capsule joins two circles, which may differ in radius.
func capsule(x0, y0, r0, x1, y1, r1 float32) shape {
	a, b := geom.V2(x0, y0), geom.V2(x1, y1)
	return shape{geom.Rect{Min: a, Max: a}.Include(b).Grow(max(r0, r1)), func(p geom.Vec2) float32 {
		t := along(a, b, p)
		return p.Dist(a.Lerp(b, t)) - geom.Lerp(r0, r1, t)
	}}
}

// along is how far from a to b, 0 to 1, the point nearest to p lies.
func along(a, b, p geom.Vec2) float32 {
	return geom.Clamp(p.Sub(a).Dot(b.Sub(a))/max(b.Sub(a).LenSq(), 1e-6), 0, 1)
}

// stroke is a line through points given as x, y pairs.
func stroke(radius float32, xy ...float32) shape {
	var parts []shape
	for i := 2; i < len(xy); i += 2 {
		parts = append(parts, capsule(xy[i-2], xy[i-1], radius, xy[i], xy[i+1], radius))
	}
	return union(parts...)
}

// arc lists points on an ellipse for stroke, clockwise in degrees from the right.
func arc(x, y, rx, ry, from, to float32) (xy []float32) {
	const steps = 20
	for i := range steps + 1 {
		sin, cos := geom.Sincos(geom.Radians(geom.Lerp(from, to, float32(i)/steps)))
		xy = append(xy, x+rx*cos, y+ry*sin)
	}
	return xy
}

// polygon has corners given as x, y pairs.
func polygon(xy ...float32) shape {
	edge := stroke(0, append(xy[:len(xy):len(xy)], xy[0], xy[1])...)
	return shape{edge.bounds, func(p geom.Vec2) float32 {
		sign := float32(1)
		for i, j := 0, len(xy)-2; i < len(xy); i, j = i+2, i {
			straddles := (xy[i+1] > p.Y) != (xy[j+1] > p.Y)
			if straddles && p.X < geom.Lerp(xy[i], xy[j], geom.Unlerp(xy[i+1], xy[j+1], p.Y)) {
				sign = -sign
			}
		}
		return sign * edge.distance(p)
	}}
}

func star(x, y, outer, inner float32, points int) shape {
	var xy []float32
	for i := range 2 * points {
		p := geom.Direction(geom.Radians(float32(i)*180/float32(points) - 90)).Scale([]float32{outer, inner}[i%2])
		xy = append(xy, x+p.X, y+p.Y)
	}
	return polygon(xy...)
}

func union(parts ...shape) shape { return smoothUnion(1e-3, parts...) }

// smoothUnion joins shapes, filling the creases between them over about the given width.
func smoothUnion(width float32, parts ...shape) shape {
	bounds := parts[0].bounds
	for _, part := range parts {
		bounds = bounds.Include(part.bounds.Min).Include(part.bounds.Max)
	}
	return shape{bounds.Grow(width / 4), func(p geom.Vec2) float32 {
		d := parts[0].distance(p)
		for _, part := range parts[1:] {
			e := part.distance(p)
			h := max(width-geom.Abs(d-e), 0) / width
			d = min(d, e) - h*h*width/4
		}
		return d
	}}
}

func (s shape) within(t shape) shape {
	return shape{s.bounds, func(p geom.Vec2) float32 { return max(s.distance(p), t.distance(p)) }}
}

func (s shape) minus(t shape) shape {
	return shape{s.bounds, func(p geom.Vec2) float32 { return max(s.distance(p), -t.distance(p)) }}
}

func (s shape) grow(by float32) shape {
	return shape{s.bounds.Grow(max(by, 0)), func(p geom.Vec2) float32 { return s.distance(p) - by }}
}

func (s shape) move(x, y float32) shape {
	by := geom.V2(x, y)
	return shape{s.bounds.Move(by), func(p geom.Vec2) float32 { return s.distance(p.Sub(by)) }}
}

// turn rotates clockwise about x, y.
func (s shape) turn(degrees, x, y float32) shape {
	forward := geom.AffineTRS(geom.V2(x, y), geom.Radians(degrees), geom.V2(1, 1)).
		Mul(geom.AffineTRS(geom.V2(-x, -y), 0, geom.V2(1, 1)))
	back := forward.Inverse()
	return shape{forward.Rect(s.bounds), func(p geom.Vec2) float32 { return s.distance(back.Point(p)) }}
}

// ripple moves the shape up and down along a wave that runs across it.
func (s shape) ripple(height, period, phase float32) shape {
	return shape{s.bounds.Grow(height), func(p geom.Vec2) float32 {
		return s.distance(geom.V2(p.X, p.Y+height*wave(p.X/period+phase)))
	}}
}

// wave is a sine with a period of 1.
func wave(t float32) float32 { return geom.Sin(geom.Radians(360 * t)) }
