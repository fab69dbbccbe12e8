package player

import (
	"io/fs"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

// soundCache loads each sound once, in the background, and lets its store free those that nothing has played for
// a while. It is safe for concurrent use.
type soundCache struct {
	store  *asset.Store
	loader *asset.Loader[*clip.Sound]
	log    hclog.Logger

	mu      sync.Mutex
	loading map[asset.Sound]*load
	sizes   map[asset.Sound]int // of all that have loaded, whether or not they are still held
}

// load is a sound on its way. The sound is nil if it cannot be played.
type load struct {
	done  chan struct{}
	sound *clip.Sound
}

func newSoundCache(assets fs.FS, d *decoder, spans span.Recorder) *soundCache {
	c := &soundCache{
		store:   asset.NewStore(assets),
		loader:  asset.NewLoader(d.load),
		log:     d.log,
		loading: map[asset.Sound]*load{},
		sizes:   map[asset.Sound]int{},
	}
	c.store.Trace(spans)
	return c
}

func (c *soundCache) path(id asset.Sound) string { return c.store.Path(asset.ID(id)) }

// preload starts to load the sound at a path.
func (c *soundCache) preload(path string) { c.get(asset.Sound(c.store.Register(path)), false) }

// get returns a sound, or nil if it cannot be played. Unless told to wait, it may report that it is not ready.
func (c *soundCache) get(id asset.Sound, wait bool) (s *clip.Sound, ready bool) {
	c.mu.Lock()
	l := c.loading[id]
	if l == nil && c.store.Holds(asset.ID(id)) {
		defer c.mu.Unlock()
		s, _ = c.loader.Get(c.store, asset.ID(id)) // its load has reported any fault
		return s, true
	}
	if l == nil {
		l = c.start(id)
	}
	c.mu.Unlock()
	if !wait {
		return nil, false
	}
	<-l.done
	return l.sound, true
}

// start is called with the lock held.
func (c *soundCache) start(id asset.Sound) *load {
	l := &load{done: make(chan struct{})}
	c.loading[id] = l
	go func() {
		defer close(l.done)
		s, err := c.loader.Get(c.store, asset.ID(id))
		if err != nil {
			c.log.Warn(err.Error())
		}
		l.sound = s
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.loading[id] == l {
			delete(c.loading, id)
		}
		if s != nil {
			c.sizes[id] = s.MemorySize()
		}
	}()
	return l
}

// reload has the sounds in files that changed load again, and reports whether there were any.
func (c *soundCache) reload(paths []string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := c.store.Invalidate(paths...)
	for _, id := range changed {
		if c.store.Holds(id) {
			c.start(asset.Sound(id))
		}
	}
	return len(changed) > 0
}

// keep says that a sound is still being played.
func (c *soundCache) keep(id asset.Sound) {
	if s, _ := c.get(id, false); s != nil {
		s.Trim()
	}
}

// sweep marks the passing of a tick, or of a device's block.
func (c *soundCache) sweep() {
	c.mu.Lock() // so that get never finds a sound gone that was held a moment before
	defer c.mu.Unlock()
	c.store.Sweep()
}

// bytes is the memory that the sounds take.
func (c *soundCache) bytes() (total int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, size := range c.sizes {
		if c.store.Holds(asset.ID(id)) {
			total += int64(size)
		}
	}
	return total
}
