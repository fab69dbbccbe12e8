package terrain

import (
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const (
	patchCells  = 32 // the most along a patch's side; a wider patch skips samples
	finestPatch = 8  // cells; under patchCells, only the colours get finer
)

// Patch is one square of a terrain, ready to draw.
type Patch struct {
	square
	Assembly *assembly.Assembly
	material *model3d.Material
	baked    bool
	used     int // frame
}

// shape makes a patch's triangles. Where a neighbour skips other samples their
// edges differ, so each edge gets a skirt down to the lowest sample along it,
// below which neither can be.
func (g *ground) shape(p *Patch) {
	m := g.heights
	grid := g.Grid(g.heights)
	step := max(p.side/patchCells, 1)
	lastX := min(p.x+p.side, m.Columns-1)
	lastZ := min(p.z+p.side, m.Rows-1)
	columns := (lastX-p.x+step-1)/step + 1
	rows := (lastZ-p.z+step-1)/step + 1

	mesh := &model3d.Geometry{Bounds: model3d.EmptyBox()}
	add := func(position, normal geom.Vec3, uv geom.Vec2) {
		mesh.Positions = append(mesh.Positions, position)
		mesh.Normals = append(mesh.Normals, normal)
		mesh.UVs[0] = append(mesh.UVs[0], uv)
		mesh.Bounds = mesh.Bounds.Union(model3d.Box{Min: position, Max: position})
	}
	for i := range columns * rows {
		x := min(p.x+i%columns*step, lastX)
		z := min(p.z+i/columns*step, lastZ)
		rise := m.Rise(x, z, step).Scale(g.Height / g.Spacing)
		texel := geom.V2(float32(x-p.x), float32(z-p.z)).Scale(float32(patchTexels-1) / float32(p.side))
		add(grid.Point(geom.V3(float32(x), m.At(x, z), float32(z))), geom.V3(-rise.X, 1, -rise.Y).Normalize(),
			texel.Add(geom.V2(0.5, 0.5)).Scale(1.0/patchTexels))
		if at, next := uint32(i), uint32(i+columns); i%columns < columns-1 && i/columns < rows-1 {
			mesh.Indices = append(mesh.Indices, at, next, at+1, at+1, next, next+1)
		}
	}
	// Each edge runs with the outside on its left, seen from above.
	for _, edge := range [4]struct {
		inner                bool
		x0, z0, x1, z1       int
		first, stride, count int
	}{
		{p.z > 0, p.x, p.z, lastX, p.z, 0, 1, columns},
		{lastX < m.Columns-1, lastX, p.z, lastX, lastZ, columns - 1, columns, rows},
		{lastZ < m.Rows-1, p.x, lastZ, lastX, lastZ, columns*rows - 1, -1, columns},
		{p.x > 0, p.x, p.z, p.x, lastZ, columns * (rows - 1), -columns, rows},
	} {
		if !edge.inner {
			continue
		}
		lowest := float32(1)
		for x := edge.x0; x <= edge.x1; x++ {
			for z := edge.z0; z <= edge.z1; z++ {
				lowest = min(lowest, m.At(x, z))
			}
		}
		for i := range edge.count {
			top := edge.first + i*edge.stride
			bottom := uint32(len(mesh.Positions))
			hem := mesh.Positions[top]
			hem.Y = lowest*g.Height - float32(step)*g.Spacing/4
			add(hem, mesh.Normals[top], mesh.UVs[0][top])
			if i > 0 {
				before := uint32(top - edge.stride)
				mesh.Indices = append(mesh.Indices, before, uint32(top), bottom-1, uint32(top), bottom, bottom-1)
			}
		}
	}
	p.material = model3d.NewMaterial(geom.V4(1, 1, 1, 1), 0, g.Roughness)
	p.Assembly = assembly.Single(model3d.Primitive{Geometry: mesh, Material: p.material})
}
