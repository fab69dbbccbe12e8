// Package manifest reads game.toml, laid over the platform's bundle and under the
// command line.
package manifest

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// Manifest is everything that says how a game runs. After [Load], its paths are absolute.
type Manifest struct {
	Path     string `json:"path" toml:"-"`
	Dir      string `json:"dir" toml:"-"`
	Platform string `json:"platform" toml:"-"`

	Game    Game             `json:"game"`
	Run     Run              `json:"run"`
	Web     Web              `json:"web"`
	Plugins map[string]*Slot `json:"plugins"`

	layers []layer
}

// Game is the [game] table.
type Game struct {
	Name     string `json:"name"`
	Version  string `json:"version"` // these two are for bundles
	Icon     string `json:"icon"`
	TickRate int    `json:"tick_rate" toml:"tick_rate"`
	Seed     uint64 `json:"seed"`
	Assets   string `json:"assets"`
	Scene    string `json:"scene"`
	Size     Size   `json:"size"`
	MemoryMB int    `json:"memory_mb" toml:"memory_mb"`
	Lanes    int    `json:"lanes"`
	Build    string `json:"build"`
}

// Run is the [run] table, which flags usually fill.
type Run struct {
	Profile  string   `json:"profile"`
	Linked   bool     `json:"linked"` // the plugins are packages of one program
	Web      bool     `json:"web"`    // that program runs in a page, which a tool serves
	Headless bool     `json:"headless"`
	Realtime bool     `json:"realtime"`
	Scripted bool     `json:"scripted"` // real devices are ignored
	Paused   bool     `json:"paused"`
	Ticks    *uint64  `json:"ticks"`
	Out      string   `json:"out"`
	Watch    bool     `json:"watch"`
	Linger   bool     `json:"linger"` // the run stays open when the game fails or, headless, when it quits
	Verify   bool     `json:"verify"`
	Record   string   `json:"record"`
	Replay   string   `json:"replay"`
	RewindMB int      `json:"rewind_mb" toml:"rewind_mb"`
	Store    string   `json:"store"`
	Clock    *int64   `json:"clock"`
	Locale   string   `json:"locale"`
	JSON     bool     `json:"json"`
	LogLevel string   `json:"log_level" toml:"log_level"`
	Pprof    []string `json:"pprof"`
}

// Web is the [web] table, which describes the game's page to the tool that makes it.
type Web struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Icon        string `json:"icon"`
	Template    string `json:"template"`
}

// WebPlatform is the platform of a game in a browser.
const WebPlatform = "web"

// Slot is one [plugins.NAME] table.
type Slot struct {
	Name       string            `json:"-" toml:"-"`
	Enabled    bool              `json:"enabled"`
	Required   bool              `json:"required"`
	Command    string            `json:"command,omitempty"`
	Args       []string          `json:"args,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	Build      string            `json:"build,omitempty"`
	BuildFlags []string          `json:"build_flags,omitempty" toml:"build_flags"`
	Link       string            `json:"link,omitempty"` // the package whose New makes the plugin on the linked host
	Fallback   []string          `json:"fallback,omitempty"`
	SHA256     string            `json:"sha256,omitempty" toml:"sha256"`
	Files      []string          `json:"files,omitempty"` // what a bundle must carry besides the program
	Attach     string            `json:"attach,omitempty"`
	Debug      bool              `json:"debug,omitempty"`   // no deadlines
	Timeout    float64           `json:"timeout,omitempty"` // seconds without a sign of life
	Config     Config            `json:"config,omitempty"`
}

// GameSlot is the slot of the plugin that simulates.
const GameSlot = "game"

// Size is a surface's width and height, written "1280x720".
type Size struct{ Width, Height uint32 }

const maxEdge = 16384

// UnmarshalText reads "WxH".
func (s *Size) UnmarshalText(text []byte) error {
	var rest string
	if n, _ := fmt.Sscanf(string(text), "%dx%d%s", &s.Width, &s.Height, &rest); n != 2 {
		return fmt.Errorf("%q is not a size such as 1280x720", text)
	}
	return nil
}

// MarshalText writes "WxH".
func (s Size) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%dx%d", s.Width, s.Height), nil }

// Slots returns the enabled slots: the game, then the others by name.
func (m *Manifest) Slots() []*Slot {
	slots := []*Slot{m.Plugins[GameSlot]}
	for _, name := range slices.Sorted(maps.Keys(m.Plugins)) {
		if s := m.Plugins[name]; s.Enabled && name != GameSlot {
			slots = append(slots, s)
		}
	}
	return slots
}

// Paced reports whether ticks keep to the clock.
func (m *Manifest) Paced() bool { return !m.Run.Headless || m.Run.Realtime || m.Run.Watch }

// Live reports whether real devices count.
func (m *Manifest) Live() bool { return !m.Run.Headless && !m.Run.Scripted && m.Run.Replay == "" }

// resolve makes a path absolute, from the manifest's folder.
func (m *Manifest) resolve(path *string) {
	if *path != "" && !filepath.IsAbs(*path) {
		*path = filepath.Join(m.Dir, *path)
	}
}
