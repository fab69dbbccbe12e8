package run

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// maxPublished is the most bytes of generated assets that a run holds.
const maxPublished = 1 << 30

// published is the assets that plugins have generated.
type published struct {
	mu    sync.Mutex
	files map[string][]byte
	size  int
}

func (r *Run) asset(path string) ([]byte, error) {
	r.assets.mu.Lock()
	data, ok := r.assets.files[path]
	r.assets.mu.Unlock()
	if ok {
		return data, nil
	}
	file, err := os.OpenInRoot(r.manifest.Game.Assets, path)
	if err != nil {
		return nil, fault.New("asset-missing", "%w", err).At(path, 0).Fix("name a file inside the assets folder")
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, wire.MaxMessage))
}

func (r *Run) publish(path string, data []byte) error {
	if !strings.HasPrefix(path, "@") || !fs.ValidPath(path) {
		return fault.New("asset-path", "a generated asset cannot be called %q", path).Fix(`start its path with "@"`)
	}
	p := &r.assets
	p.mu.Lock()
	defer p.mu.Unlock()
	old, existed := p.files[path]
	if p.size+len(data)-len(old) > maxPublished {
		return fault.New("asset-too-large", "generated assets would take more than %d MiB", maxPublished>>20).At(path, 0).Fix("use their paths again")
	}
	if p.files == nil {
		p.files = map[string][]byte{}
	}
	p.files[path], p.size = data, p.size+len(data)-len(old)
	if existed && !bytes.Equal(old, data) {
		paths, _ := json.Marshal([]string{path})
		r.loop.Announce(plugins.EffectAssets, paths)
	}
	return nil
}
