package humanoid

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// skeleton is a model's joints at rest.
type skeleton struct {
	children [][]int
	matrices []geom.Mat4
}

// chain runs from a node to the first fork or end.
func (s *skeleton) chain(node int) []int {
	chain := []int{node}
	for len(s.children[node]) == 1 {
		node = s.children[node][0]
		chain = append(chain, node)
	}
	return chain
}

func (s *skeleton) end(chain []int) geom.Vec3 { return s.matrices[chain[len(chain)-1]].Translation() }

// branches is the chains under a node, by how far each ends along an axis.
func (s *skeleton) branches(node int, axis geom.Vec3) (chains [][]int) {
	for _, child := range s.children[node] {
		chains = append(chains, s.chain(child))
	}
	slices.SortStableFunc(chains, func(a, b []int) int { return cmp.Compare(s.end(a).Dot(axis), s.end(b).Dot(axis)) })
	return chains
}

// byShape reads an upright skeleton: the hips fork into two legs and a spine, and
// that into two arms and a neck. The toes say which way it faces.
func byShape(m *gltf.Model) *Humanoid {
	h := boneless(m)
	s := skeleton{make([][]int, len(m.Nodes)), RestMatrices(m)}
	var joints []int
	for _, i := range m.Scene {
		if len(m.Skins) == 0 || slices.Contains(m.Skins[0].Joints, i) {
			joints = append(joints, i)
			if m.Nodes[i].Parent >= 0 {
				s.children[m.Nodes[i].Parent] = append(s.children[m.Nodes[i].Parent], i)
			}
		}
	}
	first := slices.IndexFunc(joints, func(i int) bool { return len(s.children[i]) >= 3 })
	if first < 0 {
		return h
	}
	up, forward := geom.V3(0, 1, 0), geom.V3(0, 0, 1)
	below := s.branches(joints[first], up)
	legs := below[:2]
	spine := below[len(below)-1]
	if min(len(legs[0]), len(legs[1])) >= 4 {
		forward = s.end(legs[0][:4]).Sub(s.end(legs[0][:3])).Add(s.end(legs[1][:4]).Sub(s.end(legs[1][:3])))
	}
	left := up.Cross(forward)
	if s.end(legs[0][:1]).Dot(left) > s.end(legs[1][:1]).Dot(left) {
		slices.Reverse(legs)
	}
	above := s.branches(spine[len(spine)-1], left)
	if len(above) < 3 {
		return h
	}
	arm := func(chain []int) []int { return chain[max(len(chain)-3, 0):] } // less any collar bone
	neck := above[len(above)/2]
	h.nodes[Hips] = joints[first]
	h.nodes[Chest] = spine[len(spine)-1]
	h.nodes[Head] = neck[min(1, len(neck)-1)]
	copy(h.nodes[Spine:Chest], spine[:len(spine)-1])
	copy(h.nodes[Neck:Head], neck[:len(neck)-1])
	copy(h.nodes[RightUpperArm:RightHand+1], arm(above[0]))
	copy(h.nodes[LeftUpperArm:LeftHand+1], arm(above[len(above)-1]))
	copy(h.nodes[RightUpperLeg:RightToes+1], legs[0])
	copy(h.nodes[LeftUpperLeg:LeftToes+1], legs[1])
	return h
}
