package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics"
	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
)

// Piece is one collider: a convex shape, or else a mesh or a field in the frame of Convex.
type Piece struct {
	Convex
	Mesh  *Mesh
	Field Field
	dynamics.Surface

	inverse *Frame // of a mesh or a field
	box     bounds
}

// IsConvex reports whether the piece is its Convex.
func (p *Piece) IsConvex() bool { return p.Mesh == nil && p.Field.Heights == nil }

// Place puts the piece where a rigid motion takes a frame, which it was made in.
func (p *Piece) Place(own, by *Frame) {
	p.Frame = Frame{
		[3]Vec{by.vector(own.Axes[0]), by.vector(own.Axes[1]), by.vector(own.Axes[2])}, by.Point(own.Origin),
	}
	if p.IsConvex() {
		p.box = p.bounds()
		return
	}
	local := p.Field.bounds()
	if p.Mesh != nil {
		local = p.Mesh.bounds()
	}
	if p.inverse == nil {
		p.inverse = new(Frame)
	}
	p.box, *p.inverse = around(p.Point(local.centre()), p.extent(local.half())), p.Inverse()
}

// Recycle has a new piece use the memory of one that is no longer needed.
func (p *Piece) Recycle(old *Piece) { p.inverse = old.inverse }

// Box is the box round a piece that has been placed.
func (p *Piece) Box() bvh.Box { return p.box.box() }

// Valid reports whether a placed piece is finite, and is not a surface that has been flattened.
func (p *Piece) Valid() bool {
	size := p.box.low.abs().add(p.box.high.abs())
	return size.X+size.Y+size.Z < dynamics.Limit && p.radius >= 0 &&
		(p.IsConvex() || p.inverse.Origin.len() < math.MaxFloat64)
}

// Inner is the radius of a ball about the piece's centre that fits inside it.
func (p *Piece) Inner() float64 { return p.inner() }

// Radius is that on which a round piece rolls, or zero.
func (p *Piece) Radius() float64 {
	if p.form == cylinder {
		return p.half.X
	}
	return p.radius
}

// Outer is how far from a point the placed piece's corners may be. Turning moves no part of a ball outwards.
func (p *Piece) Outer(from Vec) float64 {
	switch {
	case !p.IsConvex():
		return p.box.centre().sub(from).len() + p.box.half().len()
	case p.form == segment:
		return p.Origin.sub(from).len() + p.Axes[0].len()
	case p.form == hull:
		return p.Origin.sub(from).len() + p.hull.outer*max(p.half.X, p.half.Y, p.half.Z)
	}
	return p.Origin.sub(from).len() + p.half.len()
}

// parts calls found with each convex part of the piece that a sweep may touch. It returns the sweep's new limit.
func (p *Piece) parts(path *sweep, found func(part int, shape Convex) float64) {
	triangle := func(part int, a, b, c Vec) float64 {
		path.limit = found(part, Triangle(p.Point(a), p.Point(b), p.Point(c)))
		return path.limit
	}
	switch _, near := path.enters(&p.box); {
	case !near:
	case p.IsConvex():
		path.limit = found(0, p.Convex)
	case p.Mesh != nil:
		p.Mesh.visit(path.into(p.inverse), func(part int) float64 {
			a, b, c := p.Mesh.corners(part)
			return triangle(part, a, b, c)
		})
	default:
		p.Field.visit(path.into(p.inverse), func(part int) float64 {
			a, b, c := p.Field.corners(part)
			return triangle(part, a, b, c)
		})
	}
}

// pathOf is the sweep of a shape, grown by a margin.
func pathOf(shape *Convex, motion Vec, margin float64) sweep {
	box := shape.bounds()
	margin += 4 * castTolerance
	return sweep{box.centre(), box.half().add(Vec{margin, margin, margin}), motion, 1}
}

// Meets returns where a convex piece overlaps another, or has passed right through it on a move, relative to it,
// that has just ended.
func (p *Piece) Meets(other *Piece, moved Vec) (at Contact, met bool) {
	path := pathOf(&p.Convex, Vec{}, 0)
	other.parts(&path, func(_ int, shape Convex) float64 {
		if c := Separation(&p.Convex, &shape); !met && c.Distance <= 0 {
			at, met = c, true
		}
		return 1
	})
	if met || !other.IsConvex() || moved.len() <= min(p.inner(), other.inner()) {
		return at, met
	}
	start := p.Convex
	start.Origin = start.Origin.sub(moved)
	if Separation(&start, &other.Convex).Distance <= 0 { // it has merely left
		return at, false
	}
	_, at, met = cast(start, moved, &other.Convex, 0, 1)
	return at, met
}
