package sound

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Desk is everything that a mixer must know besides its voices.
type Desk struct {
	Mix       Mix
	Listener  Listener
	Transport Transport
}

// NewDesk is the desk of a game that has changed nothing.
func NewDesk() Desk {
	open := Fader{Gain: 1}
	return Desk{Mix: Mix{open, open, open, open}, Listener: Listener{Right: geom.V3(1, 0, 0)}}
}

// Mix holds the fader of each bus.
type Mix struct{ Master, Music, SFX, Voice Fader }

// Fader is the setting of one bus.
type Fader struct {
	Gain  float32 `og:"tunable,min=0,max=16,default=1"`
	Muted bool    `og:"tunable"`
	_     [3]byte
}

// Bus returns the fader of a bus.
func (m *Mix) Bus(b Bus) *Fader { return [NumBuses]*Fader{&m.SFX, &m.Music, &m.Voice}[b] }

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

// Position spells the place of the transport at a time as "bars:beats:sixteenths", each from 0.
func (t Transport) Position(now float64) string {
	_, beats := t.At(now)
	whole, perBar := int64(beats), int64(max(t.BeatsPerBar, 1))
	sixteenths := float64(int((beats-float64(whole))*4000)) / 1000
	return fmt.Sprintf("%d:%d:%g", whole/perBar, whole%perBar, sixteenths)
}
