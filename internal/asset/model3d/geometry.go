package model3d

import "github.com/ogkernel/ogkernel/plugins/geom"

// Topology is what a geometry's indices list. Strips, loops and fans are read as lists.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota // anticlockwise from the front
	Lines
	Points
)

// Geometry is vertices and their indices. Each list but Indices is nil or as long as Positions.
type Geometry struct {
	Topology  Topology
	Indices   []uint32
	Positions []geom.Vec3
	Normals   []geom.Vec3 // without them, faces are lit flat
	Tangents  []geom.Vec4
	UVs       [MaxUVSets][]geom.Vec2
	Colors    []geom.Vec4 // linear
	Joints    [][4]uint16 // indices into a skin's joints
	Weights   [][4]float32
	Targets   []Target

	Bounds Box // of Positions, and of wherever morph weights in 0..1 take them

	jointBounds []Box // the part of Bounds that each joint moves
}

// Target is a morph target: offsets that are added to the vertices, times a weight.
type Target struct{ Positions, Normals []geom.Vec3 }

// Triangles counts the triangles.
func (g *Geometry) Triangles() int {
	if g.Topology != Triangles {
		return 0
	}
	return len(g.Indices) / 3
}

func (g *Geometry) measure() {
	g.Bounds = EmptyBox()
	g.jointBounds = nil
	for i, p := range g.Positions {
		reach := Box{p, p}
		for _, t := range g.Targets {
			if t.Positions != nil {
				reach = Box{
					reach.Min.Add(t.Positions[i].Min(geom.Vec3{})), reach.Max.Add(t.Positions[i].Max(geom.Vec3{})),
				}
			}
		}
		g.Bounds = g.Bounds.Union(reach)
		if g.Joints == nil {
			continue
		}
		for k, joint := range g.Joints[i] {
			for int(joint) >= len(g.jointBounds) {
				g.jointBounds = append(g.jointBounds, EmptyBox())
			}
			if g.Weights[i][k] > 0 {
				g.jointBounds[joint] = g.jointBounds[joint].Union(reach)
			}
		}
	}
}

// SkinnedBounds is a box that holds the geometry when bent by joints from [Model.Joints].
func (g *Geometry) SkinnedBounds(joints []geom.Mat4) Box {
	all := EmptyBox()
	for i, box := range g.jointBounds {
		all = all.Union(box.Transform(&joints[i]))
	}
	return all
}

// Deform appends the positions after morphing by weights, then skinning by joints. Either may be nil.
func (g *Geometry) Deform(positions []geom.Vec3, weights []float32, joints []geom.Mat4) []geom.Vec3 {
	for i, p := range g.Positions {
		for k, t := range g.Targets[:min(len(weights), len(g.Targets))] {
			if t.Positions != nil {
				p = p.AddScaled(t.Positions[i], weights[k])
			}
		}
		if joints != nil && g.Joints != nil {
			var bent geom.Vec3
			for k, joint := range g.Joints[i] {
				bent = bent.AddScaled(joints[joint].Point(p), g.Weights[i][k])
			}
			p = bent
		}
		positions = append(positions, p)
	}
	return positions
}
