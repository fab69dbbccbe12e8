package gltf

import (
	"fmt"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readMeshes() {
	plain := model3d.NewMaterial(vec4(white4), 1, 1)
	geometries := map[string]*model3d.Geometry{} // by what they are read from
	for i, m := range r.Meshes {
		mesh := model3d.Mesh{Name: m.Name}
		for k, p := range m.Primitives {
			if _, drawable := p.Attributes["POSITION"]; !drawable {
				continue
			}
			where := fmt.Sprintf("meshes[%d].primitives[%d]", i, k)
			key := fmt.Sprint(p.Attributes, valueOr(p.Indices, -1), valueOr(p.Mode, modeTriangles), p.Targets,
				p.Extensions.Draco)
			if geometries[key] == nil {
				geometries[key] = r.geometry(where, p)
			}
			primitive := model3d.Primitive{Geometry: geometries[key], Material: plain}
			if material := r.optional(where, "materials", p.Material, len(r.Materials)); material >= 0 {
				primitive.Material = r.model.Materials[material]
			}
			mesh.Primitives = append(mesh.Primitives, primitive)
		}
		r.model.Meshes = append(r.model.Meshes, mesh)
	}
}

func (r *reader) geometry(where string, p primitiveJSON) *model3d.Geometry {
	g := &model3d.Geometry{}
	if len(p.Targets) > maxTargets {
		r.fail("gltf-limit", "%s has %d morph targets; the limit is %d", where, len(p.Targets), maxTargets)
		return g
	}
	vertices := &attributeList{source: r.source, where: where, accessors: p.Attributes}
	mode := valueOr(p.Mode, modeTriangles)
	if p.Extensions.Draco != nil {
		mode = modeTriangles // Draco decodes strips to a list
		if !vertices.openDraco(p.Extensions.Draco) {
			return g
		}
	}
	g.Positions = attribute[geom.Vec3](vertices, "POSITION")
	// Accessors are shared, but each geometry is measured and uploaded whole.
	if g.Positions == nil || !r.spend(where, len(g.Positions), 1+2*len(p.Targets)) {
		return g
	}
	g.Normals = attribute[geom.Vec3](vertices, "NORMAL")
	g.Tangents = attribute[geom.Vec4](vertices, "TANGENT")
	g.Colors = vertices.colors()
	for set := range g.UVs {
		g.UVs[set] = attribute[geom.Vec2](vertices, fmt.Sprint("TEXCOORD_", set))
	}
	g.Joints, g.Weights = vertices.skin()
	for i, accessors := range p.Targets {
		offsets := &attributeList{source: r.source, where: place(where+".targets", i), accessors: accessors}
		offsets.count = vertices.count
		g.Targets = append(g.Targets, model3d.Target{
			Positions: attribute[geom.Vec3](offsets, "POSITION"),
			Normals:   attribute[geom.Vec3](offsets, "NORMAL"),
		})
	}
	if mode < modePoints || mode > modeTriangleFan {
		r.fail("gltf-invalid", "%s has the unknown mode %d", where, mode)
	}
	g.Topology, g.Indices = asList(mode, vertices.indices(p.Indices))
	return g
}

// asList spells out strips, loops and fans.
func asList(mode int, in []uint32) (_ model3d.Topology, out []uint32) {
	switch mode {
	case modePoints:
		return model3d.Points, in
	case modeLines:
		return model3d.Lines, in[:len(in)/2*2]
	case modeLineLoop, modeLineStrip:
		for i := range in {
			if i+1 < len(in) || mode == modeLineLoop {
				out = append(out, in[i], in[(i+1)%len(in)])
			}
		}
		return model3d.Lines, out
	case modeTriangles:
		out = in[:len(in)/3*3]
	case modeTriangleStrip:
		for i := range len(in) - 2 {
			out = append(out, in[i], in[i+1+i%2], in[i+2-i%2])
		}
	case modeTriangleFan:
		for i := range len(in) - 2 {
			out = append(out, in[i+1], in[i+2], in[0])
		}
	}
	return model3d.Triangles, out
}
