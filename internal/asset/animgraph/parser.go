package animgraph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/asset/humanoid"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const formatVersion = 1

// document is a graph file's keys.
type document struct {
	Root        string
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
	Speed       *float32 // nil is 1
	Once        bool
	Events      []Event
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

// parser builds a graph, and collects its faults.
type parser struct {
	*Graph
	fsys       fs.FS
	faults     []error
	layerNames []string
	stateNames []string
	lenders    map[[2]string]*humanoid.Humanoid // by model and rig
}

// Load reads a graph, and reports at once all of its faults but those that need its model.
func Load(fsys fs.FS, name string) (*Graph, error) {
	var doc document
	source, err := tomlasset.Read(fsys, name, formatVersion, &doc)
	if err != nil {
		return nil, err
	}
	layers := 1 + len(doc.Layers)
	if layers > MaxLayers || len(doc.States) > MaxStates {
		return nil, fault.New("anim-limit", "the graph has %d layers and %d states", layers, len(doc.States)).
			At(name, 0).Fix("use at most %d layers and %d states", MaxLayers, MaxStates)
	}

	p := &parser{
		Graph:   &Graph{Source: source, Root: doc.Root, FirstTrigger: len(doc.Params)},
		fsys:    fsys,
		lenders: map[[2]string]*humanoid.Humanoid{},
	}
	p.Params = append(slices.Sorted(maps.Keys(doc.Params)), doc.Triggers...)
	for _, name := range p.Params {
		p.Defaults = append(p.Defaults, doc.Params[name])
	}
	p.Rig = loadBeside(p, doc.Rig, humanoid.LoadRig)
	p.readLayers(doc.Layers)
	for _, keys := range doc.States {
		p.readState(keys)
	}
	for i, l := range p.Layers {
		if len(l.States) == 0 {
			p.fail(fmt.Sprintf("layer %q has no state", p.layerNames[i]), "add a [[states]] table for it", "layers")
		}
	}
	for i, keys := range doc.Transitions {
		p.readTransition(keys, strconv.Itoa(i))
	}
	if err := errors.Join(p.faults...); err != nil {
		return nil, err
	}
	return p.Graph, nil
}

func (p *parser) fail(message, fix string, path ...string) {
	invalid := fault.New("anim-invalid", "%s", message).Fix("%s", fix)
	p.faults = append(p.faults, p.Source.Locate(invalid, path...))
}

// find returns the index of a name, or reports it and returns -1.
func (p *parser) find(what, name string, names []string, path ...string) int {
	i := slices.Index(names, name)
	if i < 0 {
		p.fail(fmt.Sprintf("there is no %s %q", what, name), fault.Suggest(name, names), path...)
	}
	return i
}

func (p *parser) readLayers(layers []layerKeys) {
	p.layerNames = []string{"base"}
	p.Layers = []Layer{{Weight: -1}}
	for i, keys := range layers {
		l := Layer{Mask: keys.Mask, Weight: -1}
		if keys.Weight != "" {
			l.Weight = p.find("parameter", keys.Weight, p.Params, "layers", strconv.Itoa(i), "weight")
		}
		p.layerNames = append(p.layerNames, keys.Name)
		p.Layers = append(p.Layers, l)
	}
}

func (p *parser) readState(keys stateKeys) {
	s := &State{Name: keys.Name, Index: len(p.States), Speed: 1, Once: keys.Once, Events: keys.Events}
	at := strconv.Itoa(s.Index)
	if keys.Speed != nil {
		s.Speed = *keys.Speed
	}
	if s.Name == "" || slices.Contains(p.stateNames, s.Name) || s.Speed < 0 {
		p.fail(fmt.Sprintf("state %q has no name of its own, or a negative speed", s.Name),
			"name each state differently, and play it forwards", "states", at)
	}
	s.layer = max(p.find("layer", cmp.Or(keys.Layer, "base"), p.layerNames, "states", at, "layer"), 0)
	if keys.Clip != "" {
		keys.Clips = append(keys.Clips, clipKeys{Clip: keys.Clip})
	}
	p.readBlend(s, keys, at)
	for _, event := range s.Events {
		if !(event.At >= 0 && event.At < 1) {
			p.fail(fmt.Sprintf("event %q is at %v", event.Name, event.At),
				"place it from 0 to just under 1", "states", at, "events")
		}
	}

	l := &p.Layers[s.layer]
	s.inLayer = len(l.States)
	l.States = append(l.States, s)
	p.States = append(p.States, s)
	p.stateNames = append(p.stateNames, s.Name)
}

func (p *parser) readBlend(s *State, keys stateKeys, at string) {
	clips := len(keys.Clips)
	axes := len(keys.Blend)
	if axes > 2 || clips > MaxClips || clips > 1 && axes == 0 {
		p.fail(fmt.Sprintf("state %q cannot mix %d clips by %d parameters", s.Name, clips, axes),
			fmt.Sprintf("blend up to %d clips by one or two", MaxClips), "states", at)
		return
	}
	for _, name := range keys.Blend {
		s.Blend = append(s.Blend, p.find("parameter", name, p.Params, "states", at, "blend"))
	}
	for _, c := range keys.Clips {
		var xy [2]float32
		copy(xy[:], c.At)
		point := geom.V2(xy[0], xy[1])
		if len(c.At) != axes || slices.Contains(s.Points, point) {
			p.fail(fmt.Sprintf("clip %q has no place of its own in the blend", c.Clip),
				"give each clip a different `at`, with a number for each parameter", "states", at, "clips")
		}
		s.Points = append(s.Points, point)
		s.Clips = append(s.Clips, Clip{Name: c.Clip, Lender: p.loadLender(c)})
	}
}

func (p *parser) readTransition(keys transitionKeys, at string) {
	to := p.find("state", keys.To, p.stateNames, "transitions", at, "to")
	if to < 0 {
		return
	}
	target := p.States[to]
	t := Transition{To: uint16(target.inLayer), Fade: keys.Fade}
	t.when = p.condition(keys.When, "transitions", at, "when")
	for _, name := range keys.From {
		switch from := p.find("state", name, p.stateNames, "transitions", at, "from"); {
		case from < 0:
		case p.States[from].layer != target.layer:
			p.fail(fmt.Sprintf("%q and %q are in different layers", name, keys.To),
				"keep a transition within one layer", "transitions", at, "from")
		default:
			t.from = append(t.from, uint16(p.States[from].inLayer))
		}
	}
	l := &p.Layers[target.layer]
	l.Transitions = append(l.Transitions, t)
}

// loadBeside loads a file that the graph names, if it names one.
func loadBeside[T any](p *parser, ref string, load func(fs.FS, string) (*T, error)) (loaded *T) {
	if ref == "" {
		return nil
	}
	path, err := asset.Resolve(p.Source.Name, ref)
	if err == nil {
		loaded, err = load(p.fsys, path)
	}
	p.faults = append(p.faults, err)
	return loaded
}

// loadLender returns the other model that a clip is borrowed from, or nil.
func (p *parser) loadLender(c clipKeys) *humanoid.Humanoid {
	key := [2]string{c.Model, c.Rig}
	if lender, tried := p.lenders[key]; tried {
		return lender
	}
	p.lenders[key] = nil
	model := loadBeside(p, c.Model, modelfile.Load)
	if model == nil {
		return nil
	}
	lender, err := humanoid.New(model, loadBeside(p, c.Rig, humanoid.LoadRig))
	if err != nil {
		p.faults = append(p.faults, fault.List(err)[0].At(c.Model, 0))
	}
	p.lenders[key] = lender
	return lender
}
