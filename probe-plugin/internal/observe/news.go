package observe

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
)

// Bulletin is what the kernel has said of reloads so far.
type Bulletin struct {
	Reloads      int      `json:"reloads" doc:"It grows with each attempt to take up new code."`
	AssetChanges int      `json:"assetChanges"`
	Assets       []string `json:"assets" doc:"The files that changed last."`
	Notice       string   `json:"notice" doc:"What the game's screen shows, such as why its code does not compile."`
}

// News follows the kernel's announcements. It is safe for concurrent use.
type News struct {
	mu     sync.Mutex
	latest Bulletin
}

func (n *News) present(effect plugins.Effect) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch effect.Kind {
	case plugins.EffectNotice:
		n.latest.Reloads++
		n.latest.Notice = string(effect.Data)
	case plugins.EffectAssets:
		var paths []string
		_ = json.Unmarshal(effect.Data, &paths) // the kernel's own JSON
		files := slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, "@") })
		if len(files) > 0 {
			n.latest.AssetChanges++
			n.latest.Assets = files
		}
	}
}

// Latest returns the news so far.
func (n *News) Latest() Bulletin {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.latest
}
