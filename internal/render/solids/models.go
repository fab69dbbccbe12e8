package solids

import (
	"maps"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/render/assembly"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// loadModels loads every model that the view names, so that gatherers need only read.
func (s *Scene) loadModels() {
	src := s.src
	clear(s.current)
	var last asset.Model
	need := func(id asset.Model) {
		if id == 0 || id == last {
			return
		}
		if _, done := s.current[id]; !done {
			m := source.Load(src.Assets, modelfile.Models, asset.ID(id))
			if m != nil && (s.models[id] == nil || s.models[id].Model != m) {
				s.models[id] = assembly.New(m)
				decodeImages(src, m)
			}
			s.current[id] = s.models[id]
		}
		last = id
	}
	for _, m := range world.Reader[scene.Model](src.View).All() {
		need(m.Asset)
	}
	for _, d := range world.Reader[scene.Detail](src.View).All() {
		for _, level := range d.Levels {
			need(level.Asset)
		}
	}
	maps.DeleteFunc(s.models, func(id asset.Model, _ *assembly.Assembly) bool {
		return !src.Assets.Store.Holds(asset.ID(id))
	})
}

// decodeImages decodes a model's pictures on all cores, and reports those that are broken or missing.
func decodeImages(src *source.Source, m *model3d.Model) {
	if src.Identify { // the id pass needs only those with holes, and asks for them
		return
	}
	for _, warning := range m.Warnings {
		src.Assets.Warn(warning)
	}
	images := model3d.UsedImages(m)
	src.Workers.Run(len(images), func(i int) { _, _ = images[i].Pixels() })
	for _, image := range images {
		if _, err := image.Pixels(); err != nil {
			src.Assets.Warn(fault.List(err)[0])
		}
	}
}
