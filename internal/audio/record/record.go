package record

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// NewDesk is the desk of a game that has changed nothing.
func NewDesk() sound.Desk {
	open := sound.Fader{Gain: 1}
	return sound.Desk{
		Mix:      sound.Mix{Master: open, Music: open, SFX: open, Voice: open},
		Listener: sound.Listener{Right: geom.V3(1, 0, 0)},
	}
}

// Fader returns the fader of a bus.
func Fader(m *sound.Mix, b sound.Bus) *sound.Fader {
	return [StandardBuses]*sound.Fader{&m.SFX, &m.Music, &m.Voice}[b]
}

// Constant is a ramp that stays at one value.
func Constant(value float32) sound.Ramp { return sound.Ramp{From: value, To: value} }

// Toward is a ramp that leaves another now, and arrives at a value some seconds later.
func Toward(from sound.Ramp, value float32, now, seconds float64) sound.Ramp {
	return sound.Ramp{Start: now, End: now + seconds, From: from.At(now), To: value}
}

// BarPosition spells the place of a transport at a time as "bars:beats:sixteenths", each from 0.
func BarPosition(t sound.Transport, now float64) string {
	_, beats := t.At(now)
	whole := int64(beats)
	perBar := int64(max(t.BeatsPerBar, 1))
	sixteenths := float64(int((beats-float64(whole))*4000)) / 1000
	return fmt.Sprintf("%d:%d:%g", whole/perBar, whole%perBar, sixteenths)
}
