package solid

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/game/internal/dynamics/bvh"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Mesh is triangles, ready to be queried. It never changes.
type Mesh struct {
	triangles [][3]geom.Vec3
	tree      bvh.Tree
}

// NewMesh indexes one or more triangles, which it keeps.
func NewMesh(triangles [][3]geom.Vec3) *Mesh {
	m := &Mesh{triangles: triangles}
	for i, t := range triangles {
		m.tree.Set(int32(i), bvh.Box{Min: t[0].Min(t[1]).Min(t[2]), Max: t[0].Max(t[1]).Max(t[2])})
	}
	m.tree.Freeze()
	return m
}

// Hull is the convex hull of the mesh, or nil if that is flat.
func (m *Mesh) Hull() *Hull {
	points := make([]geom.Vec3, 0, 3*len(m.triangles))
	for _, t := range m.triangles {
		points = append(points, t[:]...)
	}
	return NewHull(points)
}

func (m *Mesh) bounds() bounds {
	box := m.tree.Bounds()
	return bounds{Widen(box.Min), Widen(box.Max)}
}

// visit calls found with each triangle that s may touch, roughly nearest first. It returns the sweep's new limit.
func (m *Mesh) visit(s sweep, found func(triangle int) float64) {
	box := s.box()
	m.tree.Sweep(&box, s.motion.Narrow(), float32(s.limit), func(i int32) float32 { return float32(found(int(i))) })
}

func (m *Mesh) corners(i int) (a, b, c Vec) {
	t := &m.triangles[i]
	return Widen(t[0]), Widen(t[1]), Widen(t[2])
}

// Field is ground given by its height over the points of a unit grid: sample
// x + z*Columns is at (x, z). Each cell is two triangles that meet on the
// diagonal from (x+1, z) to (x, z+1). One with a corner that is not finite is a hole.
type Field struct {
	Columns, Rows int
	Heights       []float32
}

// unbounded stands for a field's height, which is not known without reading all of it.
const unbounded = 1e6

func (f *Field) bounds() bounds {
	return bounds{Vec{Y: -unbounded}, Vec{float64(f.Columns - 1), unbounded, float64(f.Rows - 1)}}
}

// corners returns triangle i; a cell's first sample's index, doubled, is that of its first.
func (f *Field) corners(i int) (a, b, c Vec) {
	x, z := i/2%f.Columns, i/2/f.Columns
	at := func(x, z int) Vec { return Vec{float64(x), float64(f.Heights[x+z*f.Columns]), float64(z)} }
	return at(x+i%2, z+i%2), at(x, z+1), at(x+1, z)
}

// visit is as [Mesh.visit]: it walks the rows that the sweep
// crosses, and in each the cells that it crosses while there.
func (f *Field) visit(s sweep, found func(triangle int) float64) {
	z, lastZ, stepZ := cells(s.from.Z, s.half.Z, s.motion.Z, 0, s.limit, f.Rows)
	for ; (lastZ-z)*stepZ >= 0; z += stepZ {
		rowStart, rowEnd := float64(z)-s.half.Z-s.from.Z, float64(z+1)+s.half.Z-s.from.Z
		first, last := bvh.Slab(0, s.limit, rowStart, rowEnd, s.motion.Z)
		if first > last {
			continue
		}
		x, lastX, stepX := cells(s.from.X, s.half.X, s.motion.X, first, last, f.Columns)
		for ; (lastX-x)*stepX >= 0; x += stepX {
			cell := x + z*f.Columns
			for i := 2 * cell; i < 2*cell+2; i++ {
				near := f.Heights[cell+i%2*(f.Columns+1)]
				right, ahead := f.Heights[cell+1], f.Heights[cell+f.Columns]
				low, high := float64(min(near, right, ahead)), float64(max(near, right, ahead))
				if !(high-low < math.MaxFloat32) {
					continue
				}
				box := bounds{Vec{float64(x), low, float64(z)}, Vec{float64(x + 1), high, float64(z + 1)}}
				if _, ok := s.enters(&box); ok {
					s.limit = found(i)
				}
			}
		}
	}
}

// cells returns the cells along one axis that a span covers between two times,
// in the order in which it meets them.
func cells(from, half, motion, first, last float64, samples int) (start, end, step int) {
	index := func(at float64) int { return geom.FloorInt(geom.Clamp(at, -1, float64(samples))) }
	a, b := from+motion*first, from+motion*last
	low, high := max(index(min(a, b)-half), 0), min(index(max(a, b)+half), samples-2)
	if motion < 0 {
		return high, low, -1
	}
	return low, high, 1
}
