package manifest

import (
	"cmp"
	"runtime"
	"time"

	"github.com/ogkernel/ogkernel/internal/patience"
)

const (
	silenceLimit = 2 * time.Second
	callLimit    = 60 * time.Second
	slowAfter    = 3 * time.Second
	systemLimit  = 30 * time.Second
	// playerPatience allows for a player's machine, which may be swapping, or scanning each program for viruses.
	playerPatience = 15
)

// Deadlines is how long a slot's plugin may take over things. Zero is for ever.
type Deadlines struct {
	Patience time.Duration // multiplies those of the handshake and the exit
	Silence  time.Duration // without a sign of life
	Call     time.Duration // for one call
	// A game's system or edit is named in the log after Slow, or ended then if the run is to end anyway.
	// Otherwise it is ended after System, or Edit.
	Slow, System, Edit time.Duration
}

// Deadlines returns a slot's deadlines. In a player's build, nothing is ended for being slow.
func (m *Manifest) Deadlines(s *Slot) Deadlines {
	factor, timeout := patience.Factor, time.Duration(s.Timeout*float64(time.Second))
	switch {
	case s.Debug || s.Attach != "":
		return Deadlines{Patience: factor}
	case runtime.GOOS == "js": // with one thread, a plugin is seen to be slow only when it waits, as for a download
		return Deadlines{Patience: factor}
	case m.Game.Build != "dev":
		slow := slowAfter * factor
		factor *= playerPatience
		return Deadlines{Patience: factor, Silence: max(timeout, silenceLimit*factor), Slow: slow}
	}
	return Deadlines{
		Patience: factor,
		Silence:  cmp.Or(timeout, silenceLimit*factor),
		Call:     max(timeout, callLimit*factor),
		Slow:     slowAfter * factor,
		System:   cmp.Or(timeout, systemLimit*factor),
		Edit:     max(timeout, systemLimit*factor),
	}
}
