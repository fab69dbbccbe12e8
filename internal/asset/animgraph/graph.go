// Package animgraph reads the TOML files that describe animation graphs.
package animgraph

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/humanoid"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The limits of one graph.
const (
	MaxLayers = 4 // with the base layer
	MaxStates = 256
	MaxClips  = 32 // in one state
)

// Graphs loads graphs by their paths.
var Graphs = asset.NewLoader(Load)

// Graph is an animation graph, before it knows its model.
type Graph struct {
	Source *tomlfile.File
	Root   string // the node whose level motion moves the entity
	Rig    *humanoid.Rig

	Params       []string // the parameters' names, then the triggers'
	Defaults     []float32
	FirstTrigger int

	Layers []Layer
	States []*State
}

// Layer is a state machine that poses some of a model's nodes.
type Layer struct {
	Mask        []string
	Weight      int // a parameter, or -1
	States      []*State
	Transitions []Transition
}

// State returns one of the layer's states. It tolerates an index from before the file was edited.
func (l *Layer) State(index uint16) *State { return l.States[min(int(index), len(l.States)-1)] }

// State plays one clip, or a blend of several.
type State struct {
	Name   string
	Index  int // among the graph's
	Speed  float32
	Once   bool
	Events []Event
	Clips  []Clip
	Blend  []int       // the parameters that choose a point among the clips
	Points []geom.Vec2 // one for each clip

	layer, inLayer int
}

// Event is a named moment of a state, from 0 up to 1.
type Event struct {
	Name string
	At   float32
}

// Clip names an animation.
type Clip struct {
	Name   string
	Lender *humanoid.Humanoid // whose clip it is; nil for the model's own
}

// Transition leads between the states of one layer, which it gives by their indices there.
type Transition struct {
	To   uint16
	Fade float32

	from []uint16 // none is every other state
	when []term
}

// Applies reports whether a layer in a state, which may have played to its end, takes the transition.
func (t *Transition) Applies(state uint16, params []float32, ended bool) bool {
	if t.from == nil && state == t.To || t.from != nil && !slices.Contains(t.from, state) {
		return false
	}
	for i := range t.when {
		if !t.when[i].holds(params, ended) {
			return false
		}
	}
	return true
}
