package game

import (
	"cmp"
	"encoding/json"
	"os"
	"runtime"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const bootVersion = 1

// boot is all that a new world takes from outside. It is stored in replays.
type boot struct {
	Version  int                        `json:"version"`
	Seed     uint64                     `json:"seed"`
	TickRate int                        `json:"tickRate"`
	Width    int                        `json:"width"`
	Height   int                        `json:"height"`
	Locale   string                     `json:"locale"`
	Scene    string                     `json:"scene,omitempty"`
	Parts    map[string]json.RawMessage `json:"parts,omitempty"`
}

type bootPart struct {
	name   string
	gather func(plugins.Settings) (json.RawMessage, error)
	apply  func(*Tick, json.RawMessage) error
}

// BootData lets something from outside, such as the clock or saved settings, into a new world. Gather
// runs when the process starts; its result is journalled as JSON, and apply gets it, or a replay's copy of
// it, before the first scene loads.
func BootData[T any](g *Game, name string, gather func(plugins.Settings) (T, error), apply func(*Tick, T) error) {
	g.declaring("boot data " + name)
	g.boots = append(g.boots, bootPart{
		name: name,
		gather: func(s plugins.Settings) (json.RawMessage, error) {
			value, err := gather(s)
			if err != nil {
				return nil, err
			}
			return json.Marshal(value)
		},
		apply: func(t *Tick, data json.RawMessage) error {
			var value T
			if err := decodeParams(name, data, &value); err != nil {
				return err
			}
			return apply(t, value)
		},
	})
}

func (e engine) Attach(memory []byte, out contract.Output) (attached plugins.Attached, err error) {
	s := e.host.Settings
	e.out = out
	e.world.SetLanes(cmp.Or(s.Lanes, runtime.GOMAXPROCS(0)))
	if err := e.world.Attach(memory); err != nil {
		return attached, err
	}
	b := boot{bootVersion, s.Seed, s.TickRate, s.Width, s.Height, localeOf(s), s.Scene, map[string]json.RawMessage{}}
	for _, part := range e.boots {
		if b.Parts[part.name], err = part.gather(s); err != nil {
			return attached, err
		}
	}
	for _, s := range e.systems {
		attached.Systems = append(attached.Systems, s.name)
	}
	e.memory = memory
	attached.Boot, err = json.Marshal(b)
	return attached, err
}

// localeOf returns the run's language: the one given, else the user's in a live run, else English.
func localeOf(s plugins.Settings) string {
	if s.Locale != "" || !s.Live {
		return cmp.Or(s.Locale, "en")
	}
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	if name == "" || name == "C" || name == "POSIX" {
		return "en"
	}
	return strings.ReplaceAll(name, "_", "-")
}

func (g *Game) boot(data []byte) error {
	var b boot
	if err := decodeParams(plugins.EditBoot, data, &b); err != nil {
		return err
	}
	if b.Version != bootVersion || b.TickRate < 1 {
		return fault.New("boot-version", "the run was started by another engine (format %d, tick rate %d)", b.Version, b.TickRate).
			Fix("use the engine that recorded it, or a newer one")
	}
	if err := g.world.Format(g.memory); err != nil {
		return err
	}
	g.time.Get().Rate = uint32(b.TickRate)
	g.reseed(b.Seed)
	*g.surface.Get() = Surface{Locale: g.world.Text(b.Locale), Focused: true}
	g.resize(b.Width, b.Height, 1)
	return g.between(Shared, new(world.Scope), func(t *Tick) error {
		g.scenes.fresh = true // even with no scene file
		for _, part := range g.boots {
			if err := part.apply(t, b.Parts[part.name]); err != nil {
				return err
			}
		}
		started := g.saver.watchStart(b.Parts)
		if b.Scene != "" {
			if err := g.scenes.enter(b.Scene); err != nil {
				return err
			}
		}
		for _, start := range g.starts {
			start(t)
		}
		started()
		return nil
	})
}

// adopt takes over the world that other code left in memory.
func (g *Game) adopt() (report world.Migration, err error) {
	if g.world.Sync() {
		g.scenes.Remember()
		return world.Migration{Migrated: []string{}, Dropped: []string{}, Warnings: []string{}}, nil
	}
	if report, err = g.migrate(g.world.Snapshot(nil)); err != nil {
		return report, err
	}
	return report, g.between(Shared, new(world.Scope), func(*Tick) error {
		g.scenes.reloader.ApplyBacklog()
		return nil
	})
}

// migrate replaces the world with a snapshot that other code may have made.
func (g *Game) migrate(snapshot []byte) (world.Migration, error) {
	report, err := g.world.Load(snapshot)
	if err == nil {
		g.scenes.Remember()
	}
	return report, err
}
