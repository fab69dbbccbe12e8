package render

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// MaxPostPasses is how many [scene.PostPass] entities are drawn.
const MaxPostPasses = 16

// Effect is a GLSL file with a value for each of its parameters. Within a frame,
// equal effects are one pointer.
type Effect struct {
	Source *shader.Source
	Values [shader.MaxParams]geom.Vec4
}

// effects holds a frame's effects.
type effects struct {
	known  map[Effect]*Effect
	spare  []*Effect
	passes []orderedPass
}

type orderedPass struct {
	order  int32
	entity world.Entity
	effect *Effect
}

// effect returns nil for a file that has never loaded.
func (b *Builder) effect(s *scene.Shader) *Effect {
	e := Effect{Source: load(b, shader.Sources, s.Source)}
	if _, failed := b.failures[s.Source]; failed {
		_, err := shader.Sources.Get(b.options.Assets, s.Source)
		if f := fault.List(err); len(f) > 0 && !slices.Contains(b.frame.ShaderErrors, f[0]) {
			b.frame.ShaderErrors = append(b.frame.ShaderErrors, f[0])
		}
	}
	if e.Source == nil {
		return nil
	}
	for i, p := range e.Source.Params {
		e.Values[i] = p.Default
	}
	for _, p := range s.Params.Items(b.view) {
		if i := e.Source.Param(p.Name.In(b.view)); i >= 0 {
			e.Values[i] = p.Value
		} else if b.firstComplaint(complaint{e.Source.Path, uint64(p.Name)}) {
			var names []string
			for _, declared := range e.Source.Params {
				names = append(names, declared.Name)
			}
			b.options.Warn(fault.New("shader-unknown-param", "no parameter %q is declared", p.Name.In(b.view)).At(e.Source.Path, 0).Fix("%s", fault.Suggest(p.Name.In(b.view), names)))
		}
	}
	all := &b.effects
	shared := all.known[e]
	if shared == nil {
		if len(all.known) == len(all.spare) {
			all.spare = append(all.spare, new(Effect))
		}
		shared = all.spare[len(all.known)]
		*shared, all.known[e] = e, shared
	}
	return shared
}

// gatherEffects finds each entity's effect, and the post passes.
func (b *Builder) gatherEffects() {
	all, f := &b.effects, &b.frame
	f.ShaderErrors = nil
	clear(all.known)
	clear(b.effectOf)
	for e, s := range world.Reader[scene.Shader](b.view).All() {
		b.effectOf[e] = b.effect(s)
	}
	all.passes, f.Post = all.passes[:0], f.Post[:0]
	for e, p := range world.Reader[scene.PostPass](b.view).All() {
		if effect := b.effect(&p.Shader); effect != nil && !p.Disabled {
			all.passes = append(all.passes, orderedPass{p.Order, e, effect})
		}
	}
	slices.SortFunc(all.passes, func(p, q orderedPass) int {
		return cmp.Or(cmp.Compare(p.order, q.order), cmp.Compare(p.entity, q.entity))
	})
	for _, p := range all.passes {
		if len(f.Post) == MaxPostPasses {
			b.pastLimit("post passes", MaxPostPasses)
			break
		}
		f.Post = append(f.Post, p.effect)
	}
}
