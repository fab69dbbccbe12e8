package plugins

import (
	"context"
	"slices"

	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/span"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// viewBuffers is how many buffers the kernel writes views to, in turn.
const viewBuffers = 3

// View is a read-only copy of the components that the plugin's [Info] names. Its
// memory stays as it is until two views of newer versions have been taken, so a
// plugin can hold two and ask for a third.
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
func (k *Kernel) View(ctx context.Context) (View, error) { return k.view(ctx, &wire.ViewRequest{}) }

// NextView waits until the world's version is not the given one, and returns it.
// Ticks that pass while a plugin is not asking cost it, and the game, nothing.
func (k *Kernel) NextView(ctx context.Context, version uint64) (View, error) {
	return k.view(ctx, &wire.ViewRequest{Have: version, Wait: true})
}

func (k *Kernel) view(ctx context.Context, request *wire.ViewRequest) (View, error) {
	reply, err := k.client.View(ctx, request)
	if err != nil {
		return View{}, err
	}
	data := reply.Data
	if reply.Region != nil {
		region, err := k.viewRegion(reply.Region)
		if err != nil {
			return View{}, err
		}
		data = region.Bytes[:reply.Length]
	}
	view, err := world.OpenView(data)
	return View{view, reply.Version, span.Time(reply.Due), reply.Jumps}, err
}

// viewRegion maps a buffer, unless it is mapped. The kernel replaces a buffer that
// the world outgrows with a larger one, whose name may be that of an old one.
func (k *Kernel) viewRegion(r *wire.Region) (region *shm.Region, err error) {
	k.viewing.Lock()
	defer k.viewing.Unlock()
	if i := slices.IndexFunc(k.views, func(v *shm.Region) bool { return v.Name == r.Name && len(v.Bytes) == int(r.Size) }); i >= 0 {
		region = k.views[i]
		k.views = slices.Delete(k.views, i, i+1)
	} else if region, err = openRegion(r, false); err != nil {
		return nil, err
	}
	if k.views = append(k.views, region); len(k.views) > viewBuffers {
		err = k.views[0].Close()
		k.views = slices.Delete(k.views, 0, 1)
	}
	return region, err
}
