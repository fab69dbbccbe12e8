package session

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/world"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

// viewer sees frames on the CPU, through the description that a renderer draws.
type viewer struct {
	builder *render.Builder // made when first needed

	mu      sync.Mutex
	changed map[string]bool // assets to read again
}

// assetsChanged takes the data of plugins.EffectAssets, on any goroutine.
func (v *viewer) assetsChanged(data []byte) {
	var paths []string
	_ = json.Unmarshal(data, &paths) // the kernel's own JSON
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.changed == nil {
		v.changed = map[string]bool{}
	}
	for _, path := range paths {
		v.changed[path] = true
	}
}

// view returns the held world, and a builder that is up to date with the assets.
func (s *Session) view(ctx context.Context) (*render.Builder, *world.View, error) {
	v, settings := &s.viewer, s.kernel.Settings
	if v.builder == nil {
		v.builder = render.NewBuilder(render.Options{
			Assets: asset.NewStore(s.kernel.Assets()), Surface: image.Pt(settings.Width, settings.Height), TickRate: settings.TickRate,
			Warn: s.warn,
		})
	}
	view, err := s.kernel.View(ctx)
	v.mu.Lock()
	defer v.mu.Unlock()
	for path := range v.changed {
		v.builder.Invalidate(path)
	}
	clear(v.changed)
	return v.builder, view.View, err
}

func (s *Session) describe(ctx context.Context, _ none) (render.Description, error) {
	builder, view, err := s.view(ctx)
	if err != nil {
		return render.Description{}, err
	}
	return builder.Describe(view), nil
}

func (s *Session) pick(ctx context.Context, p struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
}) (*render.PickResult, error) {
	builder, view, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	return builder.Pick(view, p.X, p.Y), nil
}

func (s *Session) visibleBox(ctx context.Context, id string) (expect.Box, error) {
	description, err := s.describe(ctx, none{})
	if err != nil {
		return expect.Box{}, err
	}
	for _, entity := range description.Entities {
		if entity.ID == id {
			return expect.Box(entity.Box), nil
		}
	}
	return expect.Box{}, fmt.Errorf("no pixel of %s is visible", id)
}
