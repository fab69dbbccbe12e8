package player

import (
	"context"
	"fmt"
	"io/fs"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/span"
)

const (
	// maxClipBytes is the most decoded sound that is kept: 93 minutes.
	maxClipBytes = 2 << 30
	// decoders is how many files decode at once. Two keep an effect from waiting for music.
	decoders = 2
)

// clips decodes each sound once, in the background. It is safe for concurrent use.
type clips struct {
	store  *asset.Store
	loader *asset.Loader[*mixer.Clip]
	log    hclog.Logger
	spans  span.Recorder
	turns  chan struct{}

	mu    sync.Mutex
	loads map[asset.ID]*load
}

// load is a clip on its way. It is nil for a sound that cannot be played.
type load struct {
	done chan struct{}
	clip *mixer.Clip
}

func (l *load) ready() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

func newClips(ctx context.Context, assets fs.FS, backend Backend, log hclog.Logger, spans span.Recorder) *clips {
	c := &clips{store: asset.NewStore(assets), log: log, spans: spans.On(span.Load), turns: make(chan struct{}, decoders), loads: map[asset.ID]*load{}}
	c.loader = asset.NewLoader(func(fsys fs.FS, path string) (*mixer.Clip, error) { return c.decode(ctx, fsys, path, backend) })
	return c
}

// want starts to load the sound at a path.
func (c *clips) want(path string) { c.get(asset.Sound(c.store.Register(path))) }

// get returns the load of a sound, starting it if need be.
func (c *clips) get(id asset.Sound) *load {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := c.loads[asset.ID(id)]
	if l == nil {
		l = &load{done: make(chan struct{})}
		c.loads[asset.ID(id)] = l
		go func() {
			defer close(l.done)
			var err error
			if l.clip, err = c.loader.Get(c.store, asset.ID(id)); err != nil {
				c.log.Warn(err.Error())
			}
		}()
	}
	return l
}

// forget has the sounds in files that changed load again, and reports whether there were any.
func (c *clips) forget(paths []string) bool {
	changed := c.store.Invalidate(paths...)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range changed {
		delete(c.loads, id)
	}
	return len(changed) > 0
}

// bytes is the memory that the loaded clips take.
func (c *clips) bytes() (total int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, l := range c.loads {
		if l.ready() && l.clip != nil {
			total += int64(l.clip.Bytes())
		}
	}
	return total
}

func (c *clips) decode(ctx context.Context, fsys fs.FS, path string, backend Backend) (*mixer.Clip, error) {
	c.turns <- struct{}{}
	defer func() { <-c.turns }()
	defer c.spans.Begin(path).End()

	file, err := asset.Read(fsys, path)
	if err != nil {
		return nil, err
	}
	info, err := soundfile.ReadInfo(path, file)
	if err != nil {
		return nil, err
	}
	if c.bytes() > maxClipBytes {
		return nil, fault.New("sound-memory", "the decoded sounds already take %d MiB", maxClipBytes>>20).
			At(path, 0).Fix("use fewer or shorter sounds")
	}
	samples, channels, err := backend.Decode(ctx, file, sound.Info(info))
	if err == nil && channels != 1 && channels != 2 {
		err = fmt.Errorf("the decoder gave %d channels, not 1 or 2", channels)
	}
	if err != nil {
		return nil, soundfile.Corrupt(path, err)
	}
	// The game goes by the length in the headers, so the clip must have that length too.
	want := int(info.Frames) * channels
	if missing := float64(want-len(samples)) / float64(channels*info.Rate); missing > 0.1 {
		c.log.Warn(fault.New("sound-cut-off", "the last %.1f s of the sound are missing, and will be silent", missing).
			At(path, 0).Fix("copy or export the file again").Error())
	}
	samples = append(samples, make([]float32, max(want-len(samples), 0))...)
	return mixer.NewClip(info.Rate, channels, samples[:want]), nil
}
