// Package anim poses models by animation graphs: TOML files of states, blends and
// the conditions that lead from one to the next. It also reaches limbs for targets,
// and retargets clips between humanoid skeletons.
//
//	graphs := anim.Use(g)
//	fox := t.Spawn(game.At3(0, 0, 0), model.New(t, "fox.glb"), anim.New(t, "fox.toml"))
//	graphs.Set(t, fox, "speed", 2.5)
//
// The result is the entity's [scene.Pose], which is world state like any other.
package anim

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// File is the id of a graph's file.
type File asset.ID

// AssetKind implements [asset.Ref].
func (File) AssetKind() string { return "graph" }

// Graph runs an animation graph on an entity's [scene.Model].
type Graph struct {
	_      struct{} `og:"name=og.AnimGraph"`
	Asset  File
	Params game.List[Param] // those left out have the file's defaults
	Speed  float32          `og:"min=0,default=1"`
	Paused bool
	// Moved is the last tick's root motion, in the space of the entity's parent. It has
	// been added to the Transform, unless Manual leaves that to the game.
	Moved  geom.Vec3
	Manual bool

	layers [animgraph.MaxLayers]cursor
}

// Param is the value of one of a graph's parameters.
type Param struct {
	Name  game.Text
	Value float32
	_     [4]byte
}

// cursor is where one layer is in its graph.
type cursor struct {
	State, From      uint16  // indices of the layer's states; From is fading out
	Phase, FromPhase float32 // from 0 to 1 through each
	Fade, FadeTime   float32 // From's share, and the seconds that all of it takes
}

// Cue is the event of a state passing one of its events.
type Cue struct {
	_      struct{} `og:"name=og.AnimCue"`
	Entity game.Entity
	Name   game.Text
}

// Module is the animation graph module of one game.
type Module struct {
	Cues game.Events[Cue]

	bindings bindingCache
	player   player
}

// New returns the component that runs a graph file.
func New(from game.Library, path string) Graph {
	return Graph{Asset: game.Asset[File](from, path)}
}

// Use adds the module to a game, once. Graphs of shared entities run after the
// game's own systems, and those of local entities in the late phase.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{Cues: game.Event[Cue](g), bindings: bindingCache{all: map[bindingKey]*binding{}}}
		game.Component[Reach](g)
		game.LoadWith[File](g, animgraph.Graphs)
		g.System("og.anim", m.system(g, game.OnlyShared()), game.Last(), game.AtLoad())
		g.Late("og.anim.local", m.system(g, game.OnlyLocal()), game.Pausable(), game.AtLoad())
		return m
	})
}

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	unposed := game.Query1[Graph](g, side, game.Without[scene.Pose](), game.ReadOnly())
	running := game.Query3[Graph, scene.Pose, scene.Model](g, side, game.Reads[scene.Model]())
	return func(t *game.Tick) {
		for e := range unposed.All() {
			t.Add(e, scene.Pose{})
		}
		var b *binding
		var bound bindingKey
		for e, row := range running.Rows() {
			graph, pose, model := row.Get()
			if key := (bindingKey{graph.Asset, asset.ID(model.Asset)}); key != bound {
				b = m.bindings.get(t, key)
				bound = key
			}
			if b != nil {
				m.animate(t, e, b, graph, pose)
			}
		}
		m.bindings.sweep()
	}
}

func (m *Module) animate(t *game.Tick, e game.Entity, b *binding, graph *Graph, pose *scene.Pose) {
	p := &m.player
	p.run(t, b, graph)
	for _, name := range p.cues {
		m.Cues.Send(t, Cue{Entity: e, Name: t.Text(name)})
	}
	move(t, e, graph, p.moved)
	if reach := game.Read[Reach](t, e); reach != nil {
		p.matrices = reach.apply(t, e, b.model, &p.pose, p.matrices)
	}
	copy(pose.Nodes.Resize(t, len(p.pose.Nodes)), p.pose.Nodes)
	copy(pose.Weights.Resize(t, len(p.pose.Weights)), p.pose.Weights)
	p.binding = nil // or it would keep the model in memory
}

// move applies root motion, which is in the model's space.
func move(t *game.Tick, e game.Entity, g *Graph, moved geom.Vec3) {
	g.Moved = moved
	if moved == (geom.Vec3{}) {
		return
	}
	if at := game.Get[game.Transform](t, e); at != nil {
		g.Moved = at.Matrix().Vector(moved)
		if !g.Manual {
			at.Move3(g.Moved)
		}
	}
}

// Set gives one of an entity's parameters a value. For a flag or a trigger, use 1 and 0.
func (m *Module) Set(t *game.Tick, e game.Entity, name string, value float32) {
	g := game.Get[Graph](t, e)
	if g == nil {
		return
	}
	params := g.Params.Items(t)
	if i := slices.IndexFunc(params, func(p Param) bool { return p.Name.Is(name) }); i >= 0 {
		params[i].Value = value
	} else if f := game.Load(t, animgraph.Graphs, g.Asset); f == nil || slices.Contains(f.Params, name) {
		g.Params.Append(t, Param{Name: t.Text(name), Value: value})
	} else {
		t.Warn(fault.New("anim-unknown-param", "the graph has no parameter %q", name).At(f.Source.Name, 0).
			Fix("%s", fault.Suggest(name, f.Params)))
	}
}

// SetFlag is [Module.Set] for a truth.
func (m *Module) SetFlag(t *game.Tick, e game.Entity, name string, on bool) {
	var value float32
	if on {
		value = 1
	}
	m.Set(t, e, name, value)
}

// State is the name of the state that a layer is in, or "". The base layer is 0.
func (m *Module) State(t *game.Tick, e game.Entity, layer int) string {
	if g := game.Read[Graph](t, e); g != nil {
		if f := game.Load(t, animgraph.Graphs, g.Asset); f != nil && layer >= 0 && layer < len(f.Layers) {
			return f.Layers[layer].State(g.layers[layer].State).Name
		}
	}
	return ""
}
