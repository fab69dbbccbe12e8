package anim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/anim/internal/humanoid"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// The version of the format, and the limits of one graph.
const (
	formatVersion = 1
	maxLayers     = 4 // with the base layer
	maxStates     = 256
	maxClips      = 32 // in one state
)

var files = asset.NewLoader(load)

// Check reads a graph file and returns its faults, but for those that need its model.
func Check(fsys fs.FS, path string) error {
	_, err := load(fsys, path)
	return err
}

// document is a graph file's keys.
type document struct {
	Root        string // the node whose level motion moves the entity
	Rig         string // of the model that it plays on
	Params      map[string]float32
	Triggers    []string
	Layers      []layerKeys
	States      []stateKeys
	Transitions []transitionKeys
}

type layerKeys struct {
	Name, Weight string
	Mask         []string
}

type stateKeys struct {
	Name, Layer string
	Clip        string // short for one of Clips
	Clips       []clipKeys
	Blend       []string
	Speed       float32
	Once        bool
	Events      []struct {
		Name string
		At   float32
	}
}

type clipKeys struct {
	Clip, Model, Rig string
	At               []float32
}

type transitionKeys struct {
	From     []string
	To, When string
	Fade     float32
}

// file is a graph, before it knows its model.
type file struct {
	source   *tomlfile.File
	root     string
	rig      *humanoid.Rig
	names    []string // of the parameters, then the triggers
	defaults []float32
	triggers int // the index of the first
	layers   []layer
	states   []*state
}

type layer struct {
	mask        []string
	weight      int // a parameter, or -1
	states      []*state
	transitions []transition
}

// state tolerates an index from before the file was edited.
func (l *layer) state(index uint16) *state { return l.states[min(int(index), len(l.states)-1)] }

type state struct {
	stateKeys
	index, layer, inLayer int
	blend                 []int // parameters
	points                []geom.Vec2
	borrowed              []*humanoid.Humanoid // whose each clip is; nil for the model's own
}

type transition struct {
	from []uint16 // none is every other state
	to   uint16
	when []term
	fade float32
}

// parser builds a file, and collects its faults.
type parser struct {
	*file
	fsys   fs.FS
	faults []error
	models map[[2]string]*humanoid.Humanoid
}

func load(fsys fs.FS, name string) (*file, error) {
	var doc document
	source, err := asset.ReadTOML(fsys, name, formatVersion, &doc)
	if err != nil {
		return nil, err
	}
	p := &parser{file: &file{source: source, root: doc.Root}, fsys: fsys, models: map[[2]string]*humanoid.Humanoid{}}
	if len(doc.Layers) >= maxLayers || len(doc.States) > maxStates {
		return nil, fault.New("anim-limit", "the graph has %d layers and %d states", 1+len(doc.Layers), len(doc.States)).
			At(name, 0).Fix("use at most %d layers and %d states", maxLayers, maxStates)
	}
	p.names, p.triggers = append(slices.Sorted(maps.Keys(doc.Params)), doc.Triggers...), len(doc.Params)
	for _, name := range p.names {
		p.defaults = append(p.defaults, doc.Params[name])
	}
	p.rig = p.loadRig(doc.Rig)
	p.readStates(&doc, p.readLayers(&doc))
	for i, keys := range doc.Transitions {
		p.readTransition(keys, strconv.Itoa(i))
	}
	if err := errors.Join(p.faults...); err != nil {
		return nil, err
	}
	return p.file, nil
}

func (p *parser) fail(message, fix string, path ...string) {
	p.faults = append(p.faults, p.source.Locate(fault.New("anim-invalid", "%s", message).Fix("%s", fix), path...))
}

// find returns the index of a name, or reports it and returns -1.
func (p *parser) find(what, name string, names []string, path ...string) int {
	i := slices.Index(names, name)
	if i < 0 {
		p.fail(fmt.Sprintf("there is no %s %q", what, name), fault.Suggest(name, names), path...)
	}
	return i
}

func (p *parser) readLayers(doc *document) (names []string) {
	names, p.layers = []string{"base"}, []layer{{weight: -1}}
	for i, keys := range doc.Layers {
		l := layer{mask: keys.Mask, weight: -1}
		if keys.Weight != "" {
			l.weight = p.find("parameter", keys.Weight, p.names, "layers", strconv.Itoa(i), "weight")
		}
		names, p.layers = append(names, keys.Name), append(p.layers, l)
	}
	return names
}

func (p *parser) stateNames() (names []string) {
	for _, s := range p.states {
		names = append(names, s.Name)
	}
	return names
}

func (p *parser) readStates(doc *document, layerNames []string) {
	for i, keys := range doc.States {
		at := strconv.Itoa(i)
		if keys.Name == "" || slices.Contains(p.stateNames(), keys.Name) || keys.Speed < 0 {
			p.fail(fmt.Sprintf("state %q has no name of its own, or a negative speed", keys.Name), "name each state differently, and play it forwards", "states", at)
		}
		s := &state{stateKeys: keys, index: i, layer: max(p.find("layer", cmp.Or(keys.Layer, "base"), layerNames, "states", at, "layer"), 0)}
		if s.Speed = cmp.Or(s.Speed, 1); s.Clip != "" {
			s.Clips = append(s.Clips, clipKeys{Clip: s.Clip})
		}
		p.readBlend(s, at)
		l := &p.layers[s.layer]
		s.inLayer, l.states, p.states = len(l.states), append(l.states, s), append(p.states, s)
	}
	for i, l := range p.layers {
		if len(l.states) == 0 {
			p.fail(fmt.Sprintf("layer %q has no state", layerNames[i]), "add a [[states]] table for it", "layers")
		}
	}
}

func (p *parser) readBlend(s *state, at string) {
	if len(s.Blend) > 2 || len(s.Clips) > maxClips || len(s.Clips) > 1 && len(s.Blend) == 0 {
		p.fail(fmt.Sprintf("state %q cannot mix %d clips by %d parameters", s.Name, len(s.Clips), len(s.Blend)),
			fmt.Sprintf("blend up to %d clips by one or two", maxClips), "states", at)
		return
	}
	for _, name := range s.Blend {
		s.blend = append(s.blend, p.find("parameter", name, p.names, "states", at, "blend"))
	}
	for _, c := range s.Clips {
		var xy [2]float32
		copy(xy[:], c.At)
		point := geom.V2(xy[0], xy[1])
		if len(c.At) != len(s.Blend) || slices.Contains(s.points, point) {
			p.fail(fmt.Sprintf("clip %q has no place of its own in the blend", c.Clip), "give each clip a different `at`, with a number for each parameter", "states", at, "clips")
		}
		s.points, s.borrowed = append(s.points, point), append(s.borrowed, p.loadHumanoid(c))
	}
	for _, event := range s.Events {
		if !(event.At >= 0 && event.At < 1) {
			p.fail(fmt.Sprintf("event %q is at %v", event.Name, event.At), "place it from 0 to just under 1", "states", at, "events")
		}
	}
}

func (p *parser) readTransition(keys transitionKeys, at string) {
	to := p.find("state", keys.To, p.stateNames(), "transitions", at, "to")
	if to < 0 {
		return
	}
	target := p.states[to]
	t := transition{to: uint16(target.inLayer), fade: keys.Fade, when: p.condition(keys.When, "transitions", at, "when")}
	for _, name := range keys.From {
		if from := p.find("state", name, p.stateNames(), "transitions", at, "from"); from >= 0 && p.states[from].layer != target.layer {
			p.fail(fmt.Sprintf("%q and %q are in different layers", name, keys.To), "keep a transition within one layer", "transitions", at, "from")
		} else if from >= 0 {
			t.from = append(t.from, uint16(p.states[from].inLayer))
		}
	}
	p.layers[target.layer].transitions = append(p.layers[target.layer].transitions, t)
}

// beside loads a file that the graph names, if it names one.
func beside[T any](p *parser, ref string, load func(fs.FS, string) (*T, error)) (loaded *T) {
	if ref == "" {
		return nil
	}
	path, err := asset.Resolve(p.source.Name, ref)
	if err == nil {
		loaded, err = load(p.fsys, path)
	}
	p.faults = append(p.faults, err)
	return loaded
}

func (p *parser) loadRig(ref string) *humanoid.Rig { return beside(p, ref, humanoid.LoadRig) }

// loadHumanoid returns the other model that a clip is borrowed from, or nil.
func (p *parser) loadHumanoid(c clipKeys) *humanoid.Humanoid {
	key := [2]string{c.Model, c.Rig}
	h, tried := p.models[key]
	if !tried {
		if m := beside(p, c.Model, modelfile.Load); m != nil {
			var err error
			if h, err = humanoid.New(m, p.loadRig(c.Rig)); err != nil {
				p.faults = append(p.faults, fault.List(err)[0].At(c.Model, 0))
			}
		}
		p.models[key] = h
	}
	return h
}
