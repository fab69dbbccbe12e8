package observe

import (
	"slices"
	"strings"
	"sync"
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

func (n *News) noticed(notice string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.latest.Reloads++
	n.latest.Notice = notice
}

// assetsChanged notes the files among some assets. Those that start with "@" are published, and no files.
func (n *News) assetsChanged(paths []string) {
	files := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return strings.HasPrefix(path, "@") })
	if len(files) == 0 {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.latest.AssetChanges++
	n.latest.Assets = files
}

// Latest returns the news so far.
func (n *News) Latest() Bulletin {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.latest
}
