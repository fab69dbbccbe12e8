package render

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// streaming follows [scene.Streamed].
type streaming struct {
	known    []asset.ID    // the list as last seen
	fresh    []asset.ID    // to be decoded
	decoding []asset.ID    // the other goroutine's
	decoded  chan struct{} // closed when it is done
	ready    []asset.ID    // to be shown to the renderer
	flat     *Picture      // the one that this frame shows it, in a world with no solids
}

func isModel(path string) bool { return asset.Ext(path) == ".glb" || asset.Ext(path) == ".gltf" }

func isImage(path string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg"}, asset.Ext(path))
}

func (s *streaming) stream(g *gatherer) {
	b := g.b
	var listed []asset.ID
	if r := world.Reader[scene.Streamed](b.view).Resource(); r != nil {
		listed = r.Assets.Items(b.view)
	}
	gone := func(id asset.ID) bool { _, found := slices.BinarySearch(listed, id); return !found }
	if !slices.Equal(listed, s.known) {
		for _, id := range listed {
			if _, found := slices.BinarySearch(s.known, id); !found {
				b.locate(id)
				s.fresh = append(s.fresh, id)
			}
		}
		b.forget(s.known, gone)
		s.known = append(s.known[:0], listed...)
		s.fresh, s.ready = slices.DeleteFunc(s.fresh, gone), slices.DeleteFunc(s.ready, gone)
	}
	s.flat = nil
	if b.previous == nil { // a single picture, which waits for what it needs and must be the same every time
		return
	}
	select {
	case <-s.decoded:
		b.forget(s.decoding, gone)
		s.ready, s.decoding, s.decoded = append(s.ready, slices.DeleteFunc(s.decoding, gone)...), nil, nil
	default:
	}
	if s.decoded == nil && len(s.fresh) > 0 {
		s.decoding, s.fresh, s.decoded = s.fresh, nil, make(chan struct{})
		go decodeAll(b.options.Assets, s.decoding, s.decoded)
	}
	if len(s.ready) > 0 {
		s.rehearse(g, s.ready[0])
		s.ready = s.ready[1:]
	}
}

// decodeAll leaves faults for whatever draws the asset to report.
func decodeAll(store *asset.Store, ids []asset.ID, done chan<- struct{}) {
	defer close(done)
	for _, id := range ids {
		if path := store.Path(id); isImage(path) {
			_, _ = asset.Images.Get(store, id)
		} else if isModel(path) {
			model, _ := gltf.Models.Get(store, id)
			for i := 0; model != nil && i < len(model.Images); i++ {
				_, _ = model.Images[i].Pixels()
			}
		}
	}
}

// forget lets go of those assets that are gone.
func (b *Builder) forget(ids []asset.ID, gone func(asset.ID) bool) {
	b.pictures.mu.Lock()
	defer b.pictures.mu.Unlock()
	for _, id := range ids {
		if gone(id) {
			b.options.Assets.Forget(id)
			delete(b.solids.models, asset.Model(id))
		}
	}
	for key := range b.pictures.cache {
		if id := asset.ID(key.id); gone(id) && slices.Contains(ids, id) {
			delete(b.pictures.cache, key)
		}
	}
}

// rehearse draws an asset at no size, so that any renderer uploads it now and not
// along with all the others, in the frame that first shows them.
func (s *streaming) rehearse(g *gatherer, id asset.ID) {
	b := g.b
	var key kitKey
	switch path := b.options.Assets.Path(id); {
	case isModel(path):
		if model, err := gltf.Models.Get(b.options.Assets, id); err == nil {
			key.model = assemble(model)
		}
	case !isImage(path):
	case b.frame.Main.Eye.Fov == 0:
		s.flat = b.pictures.get(asset.Image(id))
	default:
		key.model, key.finish = rehearsalQuad, finish{texture: asset.Image(id), tiling: geom.V2(1, 1), replaces: true}
	}
	if key.model == nil {
		return
	}
	var rest gltf.Pose
	key.model.Rest(&rest)
	pose, lights, first := &rest, len(g.lights), len(g.balls)
	if !key.model.bends {
		pose = nil
	}
	g.addModel(&key, &placing{layers: b.frame.Main.Eye.Layers, color: geom.V4(1, 1, 1, 1)}, pose)
	for i := range g.balls[first:] {
		g.balls[first+i].W = 1e30 // which no frustum leaves out
	}
	g.lights = g.lights[:lights]
}

var rehearsalQuad = assembleOne(gltf.Primitive{Geometry: model3d.NewQuad()})

// rehearseFlat is [streaming.rehearse] for sprites.
func (b *Builder) rehearseFlat(s *streaming) {
	if s.flat != nil && s.flat.Pixels != nil {
		style := Style{Kind: PictureQuads, Picture: s.flat, Smooth: b.smooth(0), Whole: true}
		*b.pen.add(orderAt(0, 0).styled(style), style, 0) = Quad{}
	}
}
