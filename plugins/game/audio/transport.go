package audio

import (
	"github.com/ogkernel/ogkernel/internal/audio/record"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// Beat is the event that the transport sends in the first tick at or after each
// beat. All its numbers count from 0.
type Beat struct {
	Index int64 // since the transport started
	Bar   int64
	InBar int32
}

type metronome struct {
	_         struct{} `og:"name=og.Metronome"`
	Transport sound.Transport
	Next      int64 // the first beat that has not been sent
}

// Transport returns the musical clock's state and tempo.
func (m *Module) Transport() sound.Transport { return m.metronome.Read().Transport }

// BeatTime is how many beats have passed, with the fraction of the present one.
func (m *Module) BeatTime(t *game.Tick) float64 {
	_, beats := m.Transport().At(now(t))
	return beats
}

// StartTransport starts the musical clock, which is shared state: from its first
// beat, or from where it was paused.
func (m *Module) StartTransport(t *game.Tick, bpm float32, beatsPerBar int) {
	m.SetBPM(t, bpm)
	clock := m.retime(t)
	clock.State = sound.TransportStarted
	clock.BeatsPerBar = uint8(geom.Clamp(beatsPerBar, 1, 255))
	m.announceBeats(t)
}

// PauseTransport holds the musical clock.
func (m *Module) PauseTransport(t *game.Tick) {
	if m.Transport().State == sound.TransportStarted {
		m.retime(t).State = sound.TransportPaused
	}
}

// StopTransport stops the musical clock and puts it back to its start.
func (m *Module) StopTransport(t *game.Tick) {
	clock := m.retime(t)
	clock.State = sound.TransportStopped
	clock.Seconds = 0
	clock.Beats = 0
	m.metronome.Get().Next = 0
}

// SetBPM changes the tempo from now on.
func (m *Module) SetBPM(t *game.Tick, bpm float32) {
	if !(bpm > 0) { // NaN too
		bpm = 0
	}
	bpm = min(bpm, record.MaxBPM)
	if bpm != m.Transport().BPM {
		m.retime(t).BPM = bpm
	}
}

// retime returns the transport for changing, with the time that it has run booked.
func (m *Module) retime(t *game.Tick) *sound.Transport {
	clock := &m.metronome.Get().Transport
	clock.Seconds, clock.Beats = clock.At(now(t))
	clock.Since = now(t)
	return clock
}

func (m *Module) announceBeats(t *game.Tick) {
	clock := m.Transport()
	for clock.State == sound.TransportStarted && float64(m.metronome.Read().Next) <= m.BeatTime(t) {
		next := &m.metronome.Get().Next
		perBar := int64(max(clock.BeatsPerBar, 1))
		m.Beats.Send(t, Beat{*next, *next / perBar, int32(*next % perBar)})
		*next++
	}
}
