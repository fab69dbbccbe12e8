package sound

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Desk is everything that a mixer must know besides its voices.
type Desk struct {
	Mix       Mix
	Listener  Listener
	Transport Transport
}

// Mix holds the fader of each bus.
type Mix struct{ Master, Music, SFX, Voice Fader }

// Fader is the setting of one bus.
type Fader struct {
	Gain  float32 `og:"tunable,min=0,max=16,default=1"`
	Muted bool    `og:"tunable"`
	_     [3]byte
}

// Listener is the pair of ears that hears positional voices, each with a gain of
// (1 - distance/range) squared.
type Listener struct {
	Position geom.Vec3
	Right    geom.Vec3 `og:"default=[1,0,0]"` // a unit vector out of the right ear
}

// TransportState says whether musical time is passing.
type TransportState uint8

// The states of a transport.
const (
	TransportNone TransportState = iota // the game has never started it
	TransportStarted
	TransportPaused
	TransportStopped
)

// EnumNames lists the states as dumps spell them.
func (TransportState) EnumNames() []string { return []string{"none", "started", "paused", "stopped"} }

// Transport is a musical clock. It is a function of world time, so that its
// beats fall on the same ticks in every run.
type Transport struct {
	Since       float64 // when this record was written
	Seconds     float64 // how long it had run by then
	Beats       float64 // how many beats had passed by then
	BPM         float32
	BeatsPerBar uint8
	State       TransportState
	_           [2]byte
}

// At is how long the transport has run by a time, in seconds and in beats.
func (t Transport) At(now float64) (seconds, beats float64) {
	if t.State != TransportStarted {
		return t.Seconds, t.Beats
	}
	run := max(now-t.Since, 0)
	// A beat that is due exactly now must not be missed by a rounding error.
	const nudge = 1e-9
	return t.Seconds + run, t.Beats + run*float64(t.BPM)/60 + nudge
}
