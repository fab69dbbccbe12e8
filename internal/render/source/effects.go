package source

import (
	"cmp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Effects holds a frame's effects.
type Effects struct {
	known  map[frame.Effect]*frame.Effect
	of     map[world.Entity]*frame.Effect
	spare  []*frame.Effect
	passes []orderedPass
}

type orderedPass struct {
	order  int32
	entity world.Entity
	effect *frame.Effect
}

// Resolve returns the effect of a shader, with pictures that may be nil. It is nil for a file that has never loaded.
func (all *Effects) Resolve(src *Source, s *scene.Shader, pictures *scene.Textures) *frame.Effect {
	e := frame.Effect{Source: Load(src.Assets, shader.Sources, s.Source)}
	if _, failed := src.Assets.failures[s.Source]; failed {
		_, err := shader.Sources.Get(src.Assets.Store, s.Source)
		if f := fault.List(err); len(f) > 0 && !slices.Contains(src.Frame.ShaderErrors, f[0]) {
			src.Frame.ShaderErrors = append(src.Frame.ShaderErrors, f[0])
		}
	}
	if e.Source == nil {
		return nil
	}
	for i, p := range e.Source.Params {
		e.Values[i] = p.Default
	}
	for _, p := range s.Params.Items(src.View) {
		if i := e.Source.Param(p.Name.In(src.View)); i >= 0 {
			e.Values[i] = p.Value
		} else if src.Assets.FirstTime(e.Source.Path, uint64(p.Name)) {
			var names []string
			for _, declared := range e.Source.Params {
				names = append(names, declared.Name)
			}
			src.Assets.Warn(fault.New("shader-unknown-param", "no parameter %q is declared", p.Name.In(src.View)).
				At(e.Source.Path, 0).Fix("%s", fault.Suggest(p.Name.In(src.View), names)))
		}
	}
	for i, texture := range e.Source.Textures {
		id := asset.Image(src.Assets.Store.Register(texture.Default))
		if pictures != nil {
			id = cmp.Or(pictures.Images[i], id)
		}
		if id != 0 {
			e.Textures[i] = src.Pictures.Get(id)
		}
	}
	return all.Share(src, e)
}

// Share returns the frame's one pointer to an effect.
func (all *Effects) Share(src *Source, e frame.Effect) *frame.Effect {
	shared := all.known[e]
	if shared == nil {
		if len(all.known) == len(all.spare) {
			all.spare = append(all.spare, new(frame.Effect))
		}
		shared = all.spare[len(all.known)]
		*shared = e
		all.known[e] = shared
		src.Frame.Effects = append(src.Frame.Effects, shared)
	}
	return shared
}

// Gather finds each entity's effect, and the post passes.
func (all *Effects) Gather(src *Source) {
	if all.known == nil {
		all.known = map[frame.Effect]*frame.Effect{}
		all.of = map[world.Entity]*frame.Effect{}
	}
	f := src.Frame
	f.ShaderErrors = nil
	clear(all.known)
	clear(all.of)
	f.Effects = f.Effects[:0]
	textures := world.Reader[scene.Textures](src.View)
	for e, s := range world.Reader[scene.Shader](src.View).All() {
		all.of[e] = all.Resolve(src, s, textures.Get(e))
	}
	all.passes = all.passes[:0]
	f.Post = f.Post[:0]
	for e, p := range world.Reader[scene.PostPass](src.View).All() {
		if effect := all.Resolve(src, &p.Shader, textures.Get(e)); effect != nil && !p.Disabled {
			all.passes = append(all.passes, orderedPass{p.Order, e, effect})
		}
	}
	slices.SortFunc(all.passes, func(p, q orderedPass) int {
		return cmp.Or(cmp.Compare(p.order, q.order), cmp.Compare(p.entity, q.entity))
	})
	for _, p := range all.passes {
		if len(f.Post) == frame.MaxPostPasses {
			src.Assets.PastLimit("post passes", frame.MaxPostPasses)
			break
		}
		f.Post = append(f.Post, p.effect)
	}
}

// Of returns the effect of an entity's Shader, or nil.
func (all *Effects) Of(e world.Entity) *frame.Effect { return all.of[e] }
