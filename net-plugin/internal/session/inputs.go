package session

import (
	"bytes"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// ownInputs is our term as it will be once the inputs that we have sent come back.
type ownInputs struct {
	seatTerm
	sent []time.Duration // when each record was
	last []byte
}

// sendInput sends the record for the next tick that has none.
func (m *match) sendInput(record []byte) {
	s, own := m.session, &m.own
	s.send(protocol.Everyone, message{Input: &input{own.next(), m.sync.report(), record}})
	echoed := min(m.seat.next(), own.next()) - own.From
	own.From += echoed
	own.Records = append(own.Records[echoed:], record)
	own.sent = append(own.sent[echoed:], s.now)
	own.last = record
}

// fillInputs repeats what is held for the ticks that no input phase will make a record for: the match's first, and
// those by which the delay has grown.
func (m *match) fillInputs() {
	s := m.session
	s.delay.ticks = max(s.delay.ticks, s.delay.wanted)
	for m.seat != nil && m.own.next() < m.tick+uint64(s.delay.ticks) {
		m.sendInput(s.config.Predict(m.own.last))
	}
}

// offerInput sends the record that the present tick's input phase made. The delay shrinks by leaving one out, if it
// says nothing that the next will not.
func (m *match) offerInput(record []byte) {
	s := m.session
	switch {
	case m.own.next() != m.tick+uint64(s.delay.ticks):
	case s.delay.ticks > s.delay.wanted && bytes.Equal(record, s.config.Predict(record)):
		s.delay.ticks--
	default:
		m.sendInput(record)
	}
}

// noteEcho times one of our inputs that has come back.
func (m *match) noteEcho(player *seatTerm, d delivery) {
	if i := d.Input.tick - m.own.From; player == m.seat && i < uint64(len(m.own.sent)) {
		m.session.delay.measure(d.at - m.own.sent[i])
	}
}

// unechoed returns for how long the oldest of our inputs that has not come back has been on its way.
func (m *match) unechoed() time.Duration {
	if m.seat == nil {
		return 0
	}
	if i := m.seat.next() - m.own.From; i < uint64(len(m.own.sent)) {
		return m.session.now - m.own.sent[i]
	}
	return 0
}

const (
	tripSamples = 45  // round trips that make one estimate
	tripShare   = 0.8 // of them, that the delay is to cover
	calmWindows = 3   // estimates in a row that must be lower, before the delay follows them down
	usualGuess  = 6   // ticks of the trip that rollback hides at most, so that its everyday corrections are small
	// maxGuessedDelay is the most that rollback adapts to. Beyond it, waiting is better than sluggish controls.
	maxGuessedDelay = 8
)

// inputDelay is the ticks between making an input and using it.
//
// An input reaches another player in half our round trip to the relay and half theirs. If each delays by their own
// whole round trip, the two delays cover the two ways between them, and time sync shares that out. So nobody pays
// for another's link, or has to believe what another says of it.
type inputDelay struct {
	ticks, wanted int
	least, most   int
	guessed       int // ticks of the trip that rollback is to hide
	tick          time.Duration
	trips         []time.Duration
	calm          int
}

func newInputDelay(c Config) inputDelay {
	d := inputDelay{ticks: c.Delay, wanted: c.Delay, least: c.Delay, most: c.Delay, tick: c.TickLength}
	switch {
	case c.Adaptive && c.Prediction > 0:
		d.most = maxGuessedDelay
		d.guessed = min(c.Prediction*3/4, usualGuess) // the rest is for jitter and lost packets
	case c.Adaptive:
		d.most = MaxDelay
	}
	return d
}

func (d *inputDelay) measure(trip time.Duration) {
	d.trips = append(d.trips, trip)
	if len(d.trips) < tripSamples {
		return
	}
	slices.Sort(d.trips)
	usual := d.trips[int(tripShare*tripSamples)]
	d.trips = d.trips[:0]
	// A record is sent after its tick has run, which costs one more.
	needed := min(max(int((usual+d.tick-1)/d.tick)+1-d.guessed, d.least), d.most)
	d.calm++
	if needed >= d.wanted || d.calm >= calmWindows {
		d.wanted = needed
		d.calm = 0
	}
}
