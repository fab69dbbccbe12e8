package anim

import (
	"errors"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/internal/asset/humanoid"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// binding is a graph with its names looked up in one model. What the model lacks stands still.
type binding struct {
	*animgraph.Graph
	model *gltf.Model
	clips [][]boundClip // by state
	masks [][]int       // the nodes of each layer
	err   error
	used  uint64 // when it last played, by the cache's count

	rootNode             int       // or -1
	fromParent, toParent geom.Mat4 // between the root's parent, at rest, and the model
}

type boundClip struct {
	gltf.Clip
	travel gltf.Clip // only the root's translation
}

func newBinding(f *animgraph.Graph, m *gltf.Model) *binding {
	b := &binding{Graph: f, model: m, rootNode: -1, fromParent: geom.Mat4Identity()}
	if f.Root != "" {
		b.rootNode = b.node(f.Root, "root")
	}
	if b.rootNode >= 0 && m.Nodes[b.rootNode].Parent >= 0 {
		b.fromParent = humanoid.RestMatrices(m)[m.Nodes[b.rootNode].Parent]
	}
	b.toParent = b.fromParent.Inverse()
	for i, l := range f.Layers {
		b.masks = append(b.masks, b.mask(l.Mask, "layers", strconv.Itoa(i-1), "mask"))
	}
	for _, s := range f.States {
		clips := make([]boundClip, len(s.Clips))
		for i := range clips {
			c := &clips[i]
			c.Clip = b.clip(s, i)
			c.travel.Channels = slices.DeleteFunc(slices.Clone(c.Channels), func(ch gltf.Channel) bool {
				return ch.Node != b.rootNode || ch.Property != gltf.Translation
			})
		}
		b.clips = append(b.clips, clips)
	}
	return b
}

func (b *binding) reportMissing(what, name string, names []string, path ...string) {
	unbound := fault.New("anim-unbound", "the model has no %s %q", what, name).Fix("%s", fault.Suggest(name, names))
	b.err = errors.Join(b.err, b.Source.Locate(unbound, path...))
}

func (b *binding) node(name string, path ...string) int {
	i := b.model.Node(name)
	if i < 0 {
		b.reportMissing("node", name, humanoid.NodeNames(b.model), path...)
	}
	return i
}

// mask lists some nodes and all under them; with no names, every node.
func (b *binding) mask(names []string, path ...string) (nodes []int) {
	in := make([]bool, len(b.model.Nodes))
	for _, name := range names {
		if i := b.node(name, path...); i >= 0 {
			in[i] = true
		}
	}
	for _, i := range b.model.Scene {
		if parent := b.model.Nodes[i].Parent; len(names) == 0 || in[i] || parent >= 0 && in[parent] {
			in[i] = true
			nodes = append(nodes, i)
		}
	}
	return nodes
}

func (b *binding) clip(s *animgraph.State, i int) gltf.Clip {
	owner := b.model
	lender := s.Clips[i].Lender
	if lender != nil {
		owner = lender.Model()
	}
	clip := owner.Clip(s.Clips[i].Name)
	switch {
	case clip == nil:
		var names []string
		for _, c := range owner.Clips {
			names = append(names, c.Name)
		}
		b.reportMissing("clip", s.Clips[i].Name, names, "states", strconv.Itoa(s.Index))
		return gltf.Clip{}
	case lender == nil:
		return *clip
	}
	own, err := humanoid.New(b.model, b.Rig)
	if err != nil {
		b.err = errors.Join(b.err, b.Source.Locate(fault.List(err)[0], "states", strconv.Itoa(s.Index)))
		return gltf.Clip{}
	}
	return humanoid.Retarget(clip, lender, own)
}
