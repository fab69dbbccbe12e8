package humanoid

import (
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// A retargeted clip has this many keys a second, up to a most.
const (
	keyRate = 60
	maxKeys = 1 << 15
)

// restPose is a humanoid at rest.
type restPose struct {
	*Humanoid
	matrices []geom.Mat4
}

func (s *restPose) at(b Bone) geom.Vec3    { return s.matrices[s.nodes[b]].Translation() }
func (s *restPose) along(b Bone) geom.Vec3 { return s.at(b + 1).Sub(s.at(b)) }
func (s *restPose) legLength() float32 {
	return s.along(LeftUpperLeg).Len() + s.along(LeftLowerLeg).Len()
}

// heading is its turn about Y.
func (s *restPose) heading() float32 {
	left := s.at(LeftUpperLeg).Sub(s.at(RightUpperLeg))
	return geom.Atan2(-left.Z, left.X)
}

// Retarget returns a clip of one humanoid as another performs it. Limbs point the same
// ways whatever their lengths and rest poses, and the hips move in proportion to the
// legs. Each figure keeps the way that it faces. Other nodes stay at rest.
func Retarget(clip *gltf.Clip, from, to *Humanoid) gltf.Clip {
	r := newRetargeter(from, to)
	keys := geom.Clamp(geom.CeilInt(clip.Duration*keyRate), 1, maxKeys)
	times := make([]float32, keys+1)
	out := gltf.Clip{Name: clip.Name, Duration: clip.Duration}
	out.Channels = []gltf.Channel{{Node: to.nodes[Hips], Property: gltf.Translation, Times: times}}
	for _, node := range to.nodes {
		if node >= 0 {
			out.Channels = append(out.Channels, gltf.Channel{Node: node, Property: gltf.Rotation, Times: times})
		}
	}
	var played, performed gltf.Pose
	var matrices []geom.Mat4
	for key := range times {
		times[key] = clip.Duration * float32(key) / float32(keys)
		from.model.Rest(&played)
		from.model.Sample(&played, clip, times[key])
		matrices = from.model.Matrices(matrices, &played)
		r.perform(&performed, matrices)
		for i := range out.Channels {
			c := &out.Channels[i]
			if at := performed.Nodes[c.Node]; c.Property == gltf.Rotation {
				c.Values = append(c.Values, at.Rotation.X, at.Rotation.Y, at.Rotation.Z, at.Rotation.W)
			} else {
				c.Values = append(c.Values, at.Position.X, at.Position.Y, at.Position.Z)
			}
		}
	}
	return out
}

type retargeter struct {
	source, target restPose
	facing         geom.Quat            // from the source's heading to the target's
	offsets        [boneCount]geom.Quat // from a source bone's orientation to the target's
	turns          []geom.Quat          // of each target node, in its model
}

func newRetargeter(from, to *Humanoid) *retargeter {
	r := &retargeter{
		source: restPose{from, RestMatrices(from.model)},
		target: restPose{to, RestMatrices(to.model)},
		turns:  make([]geom.Quat, len(to.model.Nodes)),
	}
	r.facing = geom.QuatAxisAngle(geom.V3(0, 1, 0), r.target.heading()-r.source.heading())
	var align geom.Quat // puts the target's bone in the source's rest pose
	for bone := range boneCount {
		switch bone {
		case LeftUpperArm, LeftLowerArm, RightUpperArm, RightLowerArm, LeftUpperLeg, LeftLowerLeg, RightUpperLeg,
			RightLowerLeg:
			align = geom.QuatBetween(r.target.along(bone), r.facing.Rotate(r.source.along(bone)))
		case LeftHand, RightHand: // these follow their arms
		default: // and both figures stand upright on flat feet
			align = geom.QuatIdentity()
		}
		if s, t := from.nodes[bone], to.nodes[bone]; s >= 0 && t >= 0 {
			sourceRest := r.facing.Mul(RotationOf(&r.source.matrices[s]))
			r.offsets[bone] = sourceRest.Inverse().Mul(align).Mul(RotationOf(&r.target.matrices[t]))
		}
	}
	return r
}

// perform poses the target as the source is, given the source's matrices.
func (r *retargeter) perform(pose *gltf.Pose, played []geom.Mat4) {
	m := r.target.model
	m.Rest(pose)
	for _, node := range m.Scene {
		above := geom.QuatIdentity()
		at := &pose.Nodes[node]
		if parent := m.Nodes[node].Parent; parent >= 0 {
			above = r.turns[parent]
		}
		if bone := slices.Index(r.target.nodes[:], node); bone >= 0 && r.source.nodes[bone] >= 0 {
			source := RotationOf(&played[r.source.nodes[bone]])
			at.Rotation = above.Inverse().Mul(r.facing).Mul(source).Mul(r.offsets[bone]).Normalize()
		}
		r.turns[node] = above.Mul(at.Rotation)
	}
	hips := r.target.nodes[Hips]
	moved := played[r.source.nodes[Hips]].Translation().Sub(r.source.at(Hips))
	proportion := r.target.legLength() / max(r.source.legLength(), 1e-6)
	shift := r.facing.Rotate(moved).Scale(proportion)
	if parent := m.Nodes[hips].Parent; parent >= 0 {
		shift = r.target.matrices[parent].Inverse().Vector(shift)
	}
	pose.Nodes[hips].Position = pose.Nodes[hips].Position.Add(shift)
}
