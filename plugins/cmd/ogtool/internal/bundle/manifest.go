package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/web"
)

// Manifest is what `ogkernel config` prints, as far as a bundle keeps it.
type Manifest struct {
	Path, Dir, Platform string
	Game                struct {
		Name     string `toml:"name"`
		Version  string `toml:"version,omitempty"`
		Icon     string `toml:"-"`
		TickRate int    `json:"tick_rate" toml:"tick_rate"`
		Seed     uint64 `toml:"seed"`
		Assets   string `toml:"assets,omitempty"`
		Scene    string `toml:"scene,omitempty"`
		Size     string `toml:"size"`
		MemoryMB int    `json:"memory_mb" toml:"memory_mb"`
		Lanes    int    `toml:"lanes,omitzero"`
		Build    string `toml:"build"`
	}
	Run struct {
		Headless bool   `toml:"headless,omitempty"`
		Realtime bool   `toml:"realtime,omitempty"`
		Locale   string `toml:"locale,omitempty"`
		RewindMB int    `json:"rewind_mb" toml:"rewind_mb"`
	}
	Web     web.Options
	Plugins map[string]*Slot
}

// Slot is one slot of a manifest.
type Slot struct {
	Enabled  bool              `toml:"enabled"`
	Required *bool             `toml:"required"`
	Command  string            `toml:"command,omitempty"`
	Args     []string          `toml:"args,omitempty"`
	Env      map[string]string `toml:"env,omitempty"`
	Fallback []string          `toml:"fallback,omitempty"`
	SHA256   string            `toml:"sha256,omitempty"`
	Timeout  float64           `toml:"timeout,omitzero"`
	Config   Config            `toml:"config,omitempty"`
	Build    string            `toml:"-"`
	Link     string            `toml:"-"`
	Files    []string          `toml:"-"`
}

func (s *Slot) setEnv(name, value string) {
	if s.Env == nil {
		s.Env = map[string]string{}
	}
	s.Env[name] = cmp.Or(s.Env[name], value) // the author's own stays
}

// Config is a slot's config table, on its way from JSON to TOML.
type Config map[string]any

// UnmarshalJSON keeps numbers as they are written, so that integers stay integers.
func (c *Config) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(c))
}
