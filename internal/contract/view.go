package contract

import (
	"context"
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
)

// ViewBuffers is how many buffers the kernel writes a plugin's views to, in turn.
const ViewBuffers = 3

// View is a read-only copy of the components that the plugin's [Info] names. It stays as it is, and so do
// its tables, until two views of newer versions have been taken. The next one reuses its memory.
type View struct {
	*world.View
	// Version changes with every tick, edit and restore.
	Version uint64
	// Due is when the view's tick was due, if the clock runs at the tick rate; else 0.
	Due span.Time
	// Jumps counts restores, seeks and reloads: nothing interpolates across one.
	Jumps uint64
}

// View returns the world as it is now.
func (k *Kernel) View(ctx context.Context) (View, error) { return k.view(ctx, ImageRequest{}) }

// NextView waits until the world's version is not the given one, and returns it.
// Ticks that pass while a plugin is not asking cost it, and the game, nothing.
func (k *Kernel) NextView(ctx context.Context, version uint64) (View, error) {
	return k.view(ctx, ImageRequest{Have: version, Wait: true})
}

func (k *Kernel) view(ctx context.Context, request ImageRequest) (View, error) {
	image, err := k.link.Image(ctx, request)
	if err != nil {
		return View{}, err
	}
	view, err := k.views.open(image)
	return View{View: view, Version: image.Version, Due: image.Due, Jumps: image.Jumps}, err
}

// openViews has a reader for each of the kernel's buffers, so that taking a view allocates nothing.
type openViews struct {
	mu       sync.Mutex
	views    [ViewBuffers]world.View
	versions [ViewBuffers]uint64 // 0 for a view that is not open
}

// open returns the view of an image's version. A new version takes the place of the oldest.
func (o *openViews) open(image Image) (*world.View, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	versions := o.versions[:]
	if i := slices.Index(versions, image.Version); i >= 0 {
		return &o.views[i], nil
	}
	oldest := slices.Index(versions, slices.Min(versions))
	versions[oldest] = 0
	if err := world.ReopenView(&o.views[oldest], image.Memory.Bytes[:image.Length]); err != nil {
		return nil, err
	}
	versions[oldest] = image.Version
	return &o.views[oldest], nil
}

// ImageRequest asks for an [Image].
type ImageRequest struct {
	Have uint64 // the version that the plugin has
	Wait bool   // for another version
	JSON bool   // in place of the world's own layout
}

// Moment says which state of the world is meant. Its fields are those of a [View].
type Moment struct {
	Version uint64 // from 1
	Tick    uint64
	Due     span.Time
	Jumps   uint64
}

// Image is a view as bytes: the first Length of a buffer.
type Image struct {
	Moment
	Memory Memory
	Length int
}
