package observe

import (
	"context"
	"image"
	"sync"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// Viewer sees frames on the CPU, through the description that a renderer draws. One goroutine at a
// time may use it.
type Viewer struct {
	kernel  *plugins.Kernel
	builder *render.Builder // made when first needed
	assets  *asset.Store

	mu      sync.Mutex
	changed map[string]bool // assets to read again
}

// assetsChanged has some assets read again before the next frame. Any goroutine may call it.
func (v *Viewer) assetsChanged(paths []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.changed == nil {
		v.changed = map[string]bool{}
	}
	for _, path := range paths {
		v.changed[path] = true
	}
}

// view returns the held world, and brings the builder up to date with the assets.
func (v *Viewer) view(ctx context.Context) (plugins.View, error) {
	if v.builder == nil {
		settings := v.kernel.Settings
		v.assets = asset.NewStore(v.kernel.Assets())
		v.builder = render.NewBuilder(render.Options{
			Assets:   v.assets,
			Surface:  image.Pt(settings.Width, settings.Height),
			TickRate: settings.TickRate,
			Warn:     func(err error) { v.kernel.Log.Warn(err.Error()) },
		})
	}
	view, err := v.kernel.View(ctx)
	v.mu.Lock()
	defer v.mu.Unlock()
	for path := range v.changed {
		v.builder.Invalidate(path)
	}
	clear(v.changed)
	return view, err
}

// Describe returns what the frame shows.
func (v *Viewer) Describe(ctx context.Context) (render.Description, error) {
	view, err := v.view(ctx)
	if err != nil {
		return render.Description{}, err
	}
	return v.builder.Describe(view.View), nil
}

// Pick returns what is at a point of the surface, or nil.
func (v *Viewer) Pick(ctx context.Context, x, y float32) (*render.PickResult, error) {
	view, err := v.view(ctx)
	if err != nil {
		return nil, err
	}
	return v.builder.Pick(view.View, x, y), nil
}

// Identify returns the world, and which of its entities shows at each pixel of the surface.
func (v *Viewer) Identify(ctx context.Context) (*world.View, []world.Entity, error) {
	view, err := v.view(ctx)
	if err != nil {
		return nil, nil, err
	}
	return view.View, v.builder.Identify(view.View), nil
}

// World returns what the frame is made from.
func (v *Viewer) World(ctx context.Context) (*world.View, *asset.Store, error) {
	view, err := v.view(ctx)
	return view.View, v.assets, err
}

// Sphere returns the centre and radius of what an entity draws, or nil if it draws nothing.
func (v *Viewer) Sphere(ctx context.Context, id string) (*[4]float32, error) {
	view, err := v.view(ctx)
	if err != nil {
		return nil, err
	}
	entity := view.Find(id)
	if entity == 0 {
		return nil, nil
	}
	centre, radius, drawn := v.builder.Extent(view.View, entity)
	if !drawn {
		return nil, nil
	}
	return &[4]float32{centre.X, centre.Y, centre.Z, radius}, nil
}
