package obj

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

var white = geom.V4(1, 1, 1, 1)

type partKey struct {
	object, material string
	topology         model3d.Topology
}

// part is what becomes one primitive.
type part struct {
	partKey
	corners []corner
	indices []uint32 // into corners
	faces   []face
}

// face is a run of a part's corners.
type face struct {
	first, count int
	area         geom.Vec3 // its normal, as long as the face is large
	smoothing    string
}

func (p *part) addCorners(corners ...corner) {
	for _, c := range corners {
		p.indices = append(p.indices, uint32(len(p.corners)))
		p.corners = append(p.corners, c)
	}
}

func (p *part) addFace(corners []corner, triangles []int, area geom.Vec3, smoothing string) {
	first := len(p.corners)
	for _, i := range triangles {
		p.indices = append(p.indices, uint32(first+i))
	}
	p.corners = append(p.corners, corners...)
	p.faces = append(p.faces, face{first, len(corners), area, smoothing})
}

// smoothVertex is a position as the faces of one smoothing group share it.
type smoothVertex struct {
	position  int32
	smoothing string
}

// smoothNormals adds up the faces round each smooth vertex that the file gives no normal.
func smoothNormals(parts []*part) map[smoothVertex]geom.Vec3 {
	sums := map[smoothVertex]geom.Vec3{}
	for _, p := range parts {
		for _, f := range p.faces {
			for _, c := range p.corners[f.first:][:f.count] {
				if key := (smoothVertex{c.position, f.smoothing}); f.smoothing != "" && c.normal < 0 {
					sums[key] = sums[key].Add(f.area)
				}
			}
		}
	}
	return sums
}

// normals returns the normal of each corner, or nil if all the faces are flat, which needs none.
func (p *part) normals(lists *vertexLists, smooth map[smoothVertex]geom.Vec3) []geom.Vec3 {
	normals := make([]geom.Vec3, len(p.corners))
	allFlat := true
	for _, f := range p.faces {
		for i := f.first; i < f.first+f.count; i++ {
			c := p.corners[i]
			normal := smooth[smoothVertex{c.position, f.smoothing}]
			if c.normal >= 0 {
				normal = lists.normals[c.normal]
			}
			allFlat = allFlat && normal == geom.Vec3{}
			normals[i] = cmp.Or(normal.Normalize(), f.area.Normalize(), geom.V3(0, 1, 0))
		}
	}
	if allFlat {
		return nil
	}
	return normals
}

// geometry makes one vertex of the corners that agree in everything.
func (p *part) geometry(lists *vertexLists, smooth map[smoothVertex]geom.Vec3) *model3d.Geometry {
	type vertex struct {
		position, uv int32
		normal       geom.Vec3
	}
	normals := p.normals(lists, smooth)
	textured := slices.ContainsFunc(p.corners, func(c corner) bool { return c.uv >= 0 })
	colored := slices.ContainsFunc(p.corners, func(c corner) bool { return int(c.position) < len(lists.colors) })

	g := &model3d.Geometry{Topology: p.topology}
	indexOf := map[vertex]uint32{}
	for _, i := range p.indices {
		c := p.corners[i]
		v := vertex{c.position, c.uv, itemOr(normals, int32(i), geom.Vec3{})}
		index, known := indexOf[v]
		if !known {
			index = uint32(len(g.Positions))
			indexOf[v] = index
			g.Positions = append(g.Positions, lists.positions[c.position])
			if normals != nil {
				g.Normals = append(g.Normals, v.normal)
			}
			if textured {
				g.UVs[0] = append(g.UVs[0], itemOr(lists.uvs, c.uv, geom.Vec2{}))
			}
			if colored {
				g.Colors = append(g.Colors, itemOr(lists.colors, c.position, white))
			}
		}
		g.Indices = append(g.Indices, index)
	}
	return g
}

func itemOr[T any](list []T, i int32, otherwise T) T {
	if i < 0 || int(i) >= len(list) {
		return otherwise
	}
	return list[i]
}
