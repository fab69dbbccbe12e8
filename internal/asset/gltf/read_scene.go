package gltf

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

func (r *reader) readSkins() {
	for i, j := range r.Skins {
		where, skin := place("skins", i), model3d.Skin{Joints: j.Joints}
		for _, joint := range j.Joints {
			r.has(where+".joints", "nodes", joint, len(r.Nodes))
		}
		if j.InverseBind == nil {
			skin.InverseBind = slices.Repeat([]geom.Mat4{geom.Mat4Identity()}, len(j.Joints))
		} else if skin.InverseBind = vectors[geom.Mat4](r, where, *j.InverseBind); skin.InverseBind != nil && len(skin.InverseBind) < len(j.Joints) {
			r.fail("gltf-bad-accessor", "%s has %d inverse bind matrices for %d joints", where, len(skin.InverseBind), len(j.Joints))
		}
		r.model.Skins = append(r.model.Skins, skin)
	}
}

// readFixtures reads the cameras and lights.
func (r *reader) readFixtures() {
	for i, j := range r.Cameras {
		lens := cmp.Or(j.Perspective, j.Orthographic)
		if lens == nil {
			r.fail("gltf-invalid", "cameras[%d] is neither perspective nor orthographic", i)
			continue
		}
		r.model.Cameras = append(r.model.Cameras, model3d.Camera{Name: j.Name, Fov: geom.Degrees(lens.YFov), Height: 2 * lens.YMag, Near: lens.ZNear, Far: lens.ZFar})
	}
	for i, j := range r.Extensions.Punctual.Lights {
		if !slices.Contains([]string{"directional", "point", "spot"}, j.Type) {
			r.fail("gltf-invalid", "lights[%d] has the unknown type %q", i, j.Type)
		}
		r.model.Lights = append(r.model.Lights, model3d.Light{
			Name: j.Name, Kind: j.Type, Color: vec3(or(j.Color, [3]float32{1, 1, 1})), Intensity: or(j.Intensity, 1), Range: j.Range,
			Inner: j.Spot.InnerConeAngle, Outer: or(j.Spot.OuterConeAngle, math.Pi/4),
		})
	}
}

func (r *reader) readNodes() {
	m := r.model
	for i := range r.Nodes {
		m.Nodes = append(m.Nodes, r.node(place("nodes", i), &r.Nodes[i]))
	}
	for i, j := range r.Nodes {
		for _, child := range j.Children {
			if !r.has(place("nodes", i)+".children", "nodes", child, len(r.Nodes)) {
				continue
			}
			if other := m.Nodes[child].Parent; other >= 0 {
				r.fail("gltf-cycle", "nodes[%d] %q is a child of both nodes[%d] and nodes[%d]", child, m.Nodes[child].Name, other, i)
			}
			m.Nodes[child].Parent = i
		}
	}
	if r.faults != nil {
		return
	}
	var roots []int
	for i, node := range m.Nodes {
		if node.Parent < 0 {
			roots = append(roots, i)
		}
	}
	r.order = r.descend(roots)
	if len(r.order) < len(m.Nodes) {
		r.reportCycle()
		return
	}
	if m.Scene = r.order; len(r.Scenes) > 0 && r.has("scene", "scenes", r.Scene, len(r.Scenes)) {
		m.Scene = r.descend(slices.DeleteFunc(slices.Clone(r.Scenes[r.Scene].Nodes), func(i int) bool {
			return !r.has(place("scenes", r.Scene), "nodes", i, len(m.Nodes))
		}))
	}
}

// descend lists some nodes and all under them, each once, parents first.
func (r *reader) descend(queue []int) (found []int) {
	seen := make([]bool, len(r.Nodes))
	for ; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node], found = true, append(found, node)
			queue = append(queue, r.Nodes[node].Children...)
		}
	}
	return found
}

// reportCycle names a node in a loop, by climbing from one that no root reaches.
func (r *reader) reportCycle() {
	nodes := r.model.Nodes
	reached := make([]bool, len(nodes))
	for _, i := range r.order {
		reached[i] = true
	}
	i := slices.Index(reached, false)
	for ; !reached[i]; i = nodes[i].Parent {
		reached[i] = true
	}
	r.fail("gltf-cycle", "nodes[%d] %q is its own ancestor", i, nodes[i].Name)
}

func (r *reader) node(where string, j *nodeJSON) model3d.Node {
	m := r.model
	n := model3d.NewNode(j.Name, -1, vec3(j.Translation))
	rotation := or(j.Rotation, [4]float32{3: 1})
	n.Rest.Rotation, n.Rest.Scale = geom.Quat{X: rotation[0], Y: rotation[1], Z: rotation[2], W: rotation[3]}.Normalize(), vec3(or(j.Scale, [3]float32{1, 1, 1}))
	if j.Matrix != nil {
		n.Rest.Position, n.Rest.Rotation, n.Rest.Scale = geom.Mat4(*j.Matrix).Decompose()
	}
	n.Mesh, n.Skin = r.optional(where, "meshes", j.Mesh, len(m.Meshes)), r.optional(where, "skins", j.Skin, len(m.Skins))
	n.Camera, n.Light = r.optional(where, "cameras", j.Camera, len(m.Cameras)), r.optional(where, "lights", j.Extensions.Punctual.Light, len(m.Lights))
	if n.Mesh < 0 {
		return n
	}
	targets := 0
	for _, p := range m.Meshes[n.Mesh].Primitives {
		if !r.spend(where, 16+len(p.Targets), 1) { // each placing of a primitive costs a matrix
			return n
		}
		targets = max(targets, len(p.Targets))
		if n.Skin >= 0 && p.Joints != nil && r.spend(where, len(p.Joints)+len(m.Skins[n.Skin].Joints), 4) {
			r.has(where+"'s JOINTS_0", place("skins", n.Skin)+".joints", int(slices.Max(cast[uint16](p.Joints))), len(m.Skins[n.Skin].Joints))
		}
	}
	n.Weights = make([]float32, targets)
	copy(n.Weights, r.Meshes[n.Mesh].Weights)
	copy(n.Weights, j.Weights)
	return n
}

func (r *reader) readClips() {
	for i, j := range r.Animations {
		clip := model3d.Clip{Name: cmp.Or(j.Name, strconv.Itoa(i))}
		for k, channel := range j.Channels {
			if c, ok := r.channel(place(place("animations", i)+".channels", k), channel, j.Samplers); ok {
				clip.Channels = append(clip.Channels, c)
				clip.Duration = max(clip.Duration, c.Times[len(c.Times)-1])
			}
		}
		r.model.Clips = append(r.model.Clips, clip)
	}
}

// channel reports false for a channel at fault, and for one whose target is an extension's.
func (r *reader) channel(where string, j channelJSON, curves []curveJSON) (model3d.Channel, bool) {
	node := r.optional(where, "nodes", j.Target.Node, len(r.Nodes))
	if node < 0 || !r.has(where, "samplers", j.Sampler, len(curves)) {
		return model3d.Channel{}, false
	}
	curve := curves[j.Sampler]
	c := model3d.Channel{Node: node, Property: j.Target.Path, Interpolation: cmp.Or(curve.Interpolation, model3d.Linear), Times: vectors[float32](r, where, curve.Input)}
	width := 0
	switch c.Property {
	case model3d.Translation, model3d.Scale:
		width, c.Values = 3, cast[float32](vectors[geom.Vec3](r, where, curve.Output))
	case model3d.Rotation:
		width, c.Values = 4, cast[float32](vectors[geom.Vec4](r, where, curve.Output))
	case model3d.Weights:
		width, c.Values = len(r.model.Nodes[node].Weights), vectors[float32](r, where, curve.Output)
	}
	perKey := map[model3d.Interpolation]int{model3d.Linear: width, model3d.Step: width, model3d.CubicSpline: 3 * width}[c.Interpolation]
	if width == 0 || c.Times == nil || c.Values == nil {
		return c, false
	}
	if len(c.Values) != perKey*len(c.Times) || !slices.IsSorted(c.Times) {
		r.fail("gltf-bad-accessor", "%s has %d numbers for %d %s keys, or its times do not rise", where, len(c.Values), len(c.Times), c.Interpolation)
		return c, false
	}
	return c, true
}
