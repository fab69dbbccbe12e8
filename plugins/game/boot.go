package game

import (
	"cmp"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/locale"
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
	g.booter.parts = append(g.booter.parts, bootPart{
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

// booter makes a new world.
type booter struct {
	parts  []bootPart
	starts []func(*Tick)
}

// gather returns the data of the edit that starts a run.
func (o *booter) gather(s plugins.Settings) ([]byte, error) {
	b := boot{bootVersion, s.Seed, s.TickRate, s.Width, s.Height, localeOf(s), s.Scene, map[string]json.RawMessage{}}
	for _, part := range o.parts {
		data, err := part.gather(s)
		if err != nil {
			return nil, err
		}
		b.Parts[part.name] = data
	}
	return json.Marshal(b)
}

// localeOf returns the run's language: the one given, else the user's in a live run, else English.
func localeOf(s plugins.Settings) string {
	if s.Locale != "" || !s.Live {
		return cmp.Or(s.Locale, "en")
	}
	return locale.OfPlayer()
}

func (o *booter) boot(g *Game, data []byte) error {
	var b boot
	if err := decodeParams(contract.EditBoot, data, &b); err != nil {
		return err
	}
	if b.Version != bootVersion || b.TickRate < 1 {
		return fault.New("boot-version", "the run was started by another engine (format %d, tick rate %d)",
			b.Version, b.TickRate).
			Fix("use the engine that recorded it, or a newer one")
	}
	if err := g.world.Format(g.memory); err != nil {
		return err
	}
	g.clock.time.Get().Rate = uint32(b.TickRate)
	g.random.reseed(b.Seed)
	*g.screen.surface.Get() = Surface{Locale: g.world.Text(b.Locale), Focused: true}
	g.screen.resize(b.Width, b.Height, 1)
	t := &g.tick
	return g.run.between(Shared, new(world.Scope), func() error {
		g.scenes.fresh = true // even with no scene file
		for _, part := range o.parts {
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
		for _, start := range o.starts {
			start(t)
		}
		started()
		return nil
	})
}
