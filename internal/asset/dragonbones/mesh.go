package dragonbones

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Mesh is a picture on triangles, whose corners clips and bones may move.
type Mesh struct {
	UVs       []geom.Vec2 // for each vertex, in shares of the picture from its top left
	Triangles [][3]uint16

	vertices   []geom.Vec2 // at rest, in the display's space
	bindings   []binding   // none unless it is weighted
	influences []influence
}

// binding is a bone that a mesh follows.
type binding struct {
	bone   int
	toBone geom.Affine // from the display's space, as both were when they were bound
}

// influence is the share that one binding has in one vertex.
type influence struct {
	vertex, binding int
	weight          float32
}

// deformation is a clip's timeline for the vertices of one mesh.
type deformation struct {
	mesh   *Mesh
	keys   []key
	shapes []shape // for each key
}

// shape moves some of a mesh's coordinates, which are counted X, Y, X, Y, as the file has them.
type shape struct {
	first   int
	offsets []float32
}

// activeShape is a shape that has a share in a pose.
type activeShape struct {
	mesh *Mesh
	shape
	weight float32
}

func (s *activeShape) addTo(vertices []geom.Vec2) {
	for i := s.first; i < min(s.first+len(s.offsets), 2*len(vertices)); i++ {
		if offset := s.weight * s.offsets[i-s.first]; i%2 == 0 {
			vertices[i/2].X += offset
		} else {
			vertices[i/2].Y -= offset
		}
	}
}

// appendVertices adds those of a mesh as posed. If it is weighted they are in the armature's space, and otherwise
// in the display's.
func (p *Pose) appendVertices(dst []geom.Vec2, m *Mesh) []geom.Vec2 {
	p.deformed = append(p.deformed[:0], m.vertices...)
	for i := range p.shapes {
		if p.shapes[i].mesh == m {
			p.shapes[i].addTo(p.deformed)
		}
	}
	if m.bindings == nil {
		return append(dst, p.deformed...)
	}
	p.skinning = p.skinning[:0]
	for _, b := range m.bindings {
		p.skinning = append(p.skinning, p.Bones[b.bone].Mul(b.toBone))
	}
	first := len(dst)
	dst = slices.Grow(dst, len(m.vertices))[:first+len(m.vertices)]
	skinned := dst[first:]
	clear(skinned)
	for _, in := range m.influences {
		moved := p.skinning[in.binding].Point(p.deformed[in.vertex])
		skinned[in.vertex] = skinned[in.vertex].AddScaled(moved, in.weight)
	}
	return dst
}
