package manifest

import (
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

// Settings returns what plugins are told of a run that began at some time.
func (m *Manifest) Settings(started span.Time) contract.Settings {
	return contract.Settings{
		EngineVersion: contract.Version,
		Game:          strings.ToValidUTF8(m.Game.Name, "\uFFFD"),
		Dir:           m.Dir,
		Assets:        m.Game.Assets,
		Out:           m.Run.Out,
		Scene:         m.Game.Scene,
		TickRate:      m.Game.TickRate,
		Seed:          m.Game.Seed,
		Width:         int(m.Game.Size.Width),
		Height:        int(m.Game.Size.Height),
		Headless:      m.Run.Headless,
		Paced:         m.Paced(),
		Live:          m.Live(),
		Replay:        m.Run.Replay != "",
		Verify:        m.Run.Verify,
		Watch:         m.Run.Watch,
		Ticks:         m.Run.Ticks,
		Clock:         m.Run.Clock,
		Locale:        m.Run.Locale,
		Store:         m.Run.Store,
		Lanes:         m.Game.Lanes,
		Build:         m.Game.Build,
		Started:       started,
	}
}
