package gltf

import (
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readMeshes() {
	plain := model3d.NewMaterial(geom.V4(1, 1, 1, 1), 1, 1)
	for i, m := range r.Meshes {
		mesh := model3d.Mesh{Name: m.Name}
		for k, p := range m.Primitives {
			if _, drawable := p.Attributes["POSITION"]; !drawable {
				continue
			}
			where := fmt.Sprintf("meshes[%d].primitives[%d]", i, k)
			key := fmt.Sprint(p.Attributes, or(p.Indices, -1), or(p.Mode, modeTriangles), p.Targets)
			if r.geometries[key] == nil {
				r.geometries[key] = r.geometry(where, p)
			}
			primitive := model3d.Primitive{Geometry: r.geometries[key], Material: plain}
			if material := r.optional(where, "materials", p.Material, len(r.Materials)); material >= 0 {
				primitive.Material = r.model.Materials[material]
			}
			mesh.Primitives = append(mesh.Primitives, primitive)
		}
		r.model.Meshes = append(r.model.Meshes, mesh)
	}
}

// vertices reads the attributes of one primitive or morph target.
type vertices struct {
	*reader
	where      string
	attributes map[string]int
	count      int
}

// attribute returns the named attribute, or nil if it is absent or at fault.
func attribute[V any](v vertices, name string) []V {
	index, present := v.attributes[name]
	if !present {
		return nil
	}
	values := vectors[V](v.reader, v.where+"."+name, index)
	if values != nil && !v.matches(name, len(values)) {
		return nil
	}
	return values
}

func (v vertices) matches(name string, count int) bool {
	if count != v.count {
		v.fail("gltf-bad-accessor", "%s has %d of %s for %d positions", v.where, count, name, v.count)
	}
	return count == v.count
}

func (r *reader) geometry(where string, p primitiveJSON) *model3d.Geometry {
	g := &model3d.Geometry{Positions: vectors[geom.Vec3](r, where+".POSITION", p.Attributes["POSITION"])}
	if len(p.Targets) > maxTargets {
		r.fail("gltf-limit", "%s has %d morph targets; the limit is %d", where, len(p.Targets), maxTargets)
		return g
	}
	// Accessors are shared, but each geometry is measured and uploaded whole.
	if g.Positions == nil || !r.spend(where, len(g.Positions), 1+2*len(p.Targets)) {
		return g
	}
	v := vertices{r, where, p.Attributes, len(g.Positions)}
	g.Normals, g.Tangents, g.Colors = attribute[geom.Vec3](v, "NORMAL"), attribute[geom.Vec4](v, "TANGENT"), v.colors()
	for set := range g.UVs {
		g.UVs[set] = attribute[geom.Vec2](v, fmt.Sprint("TEXCOORD_", set))
	}
	g.Joints, g.Weights = v.skin()
	for i, attributes := range p.Targets {
		t := vertices{r, place(where+".targets", i), attributes, v.count}
		g.Targets = append(g.Targets, model3d.Target{Positions: attribute[geom.Vec3](t, "POSITION"), Normals: attribute[geom.Vec3](t, "NORMAL")})
	}
	g.Topology, g.Indices = r.list(where, or(p.Mode, modeTriangles), v.indices(p.Indices))
	return g
}

func (v vertices) colors() []geom.Vec4 {
	index, present := v.attributes["COLOR_0"]
	if !present || index < 0 || index >= len(v.Accessors) || v.Accessors[index].Type != "VEC3" {
		return attribute[geom.Vec4](v, "COLOR_0")
	}
	var colors []geom.Vec4
	for _, c := range attribute[geom.Vec3](v, "COLOR_0") {
		colors = append(colors, c.Vec4(1))
	}
	return colors
}

// skin returns each vertex's first four joints, with weights that sum to 1.
func (v vertices) skin() ([][4]uint16, [][4]float32) {
	index, present := v.attributes["JOINTS_0"]
	weights := slices.Clone(attribute[[4]float32](v, "WEIGHTS_0"))
	if !present || weights == nil {
		return nil, nil
	}
	wide := numbers[uint32](v.reader, v.where+".JOINTS_0", index, 4)
	if wide == nil || !v.matches("JOINTS_0", len(wide)/4) {
		return nil, nil
	}
	joints := make([][4]uint16, len(weights))
	for i := range weights {
		w := &weights[i]
		sum := w[0] + w[1] + w[2] + w[3]
		if sum <= 0 {
			*w, sum = [4]float32{1}, 1
		}
		for k := range w {
			if w[k] /= sum; w[k] != 0 { // exporters leave rubbish in joints that have no weight
				joints[i][k] = uint16(min(wide[4*i+k], 0xffff))
			}
		}
	}
	return joints, weights
}

func (v vertices) indices(accessor *int) []uint32 {
	if accessor == nil {
		indices := make([]uint32, v.count)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices
	}
	indices := numbers[uint32](v.reader, v.where+".indices", *accessor, 1)
	if indices == nil || !v.has(v.where+".indices", "vertices", int(slices.Max(indices)), v.count) {
		return nil
	}
	return indices
}

// list spells out strips, loops and fans.
func (r *reader) list(where string, mode int, in []uint32) (_ model3d.Topology, out []uint32) {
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
	default:
		r.fail("gltf-invalid", "%s has the unknown mode %d", where, mode)
	}
	return model3d.Triangles, out
}
