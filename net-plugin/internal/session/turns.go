package session

import (
	"bytes"
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func (m *match) plan(mayRun bool) plugins.Plan {
	s := m.session
	if m.snapshot != nil {
		m.loading = true
		s.stats.Confirmed = m.tick
		return plugins.Plan{Load: m.snapshot, Confirmed: m.tick}
	}
	m.fillInputs()
	m.timeHolds()
	if s.self.Keeper {
		m.judgePlayers()
	}
	if s.kept && s.stats.Wrong {
		m.seekRepair()
	}
	turns, wrong := m.currentTurns()
	if wrong < len(turns) && !mayRun && s.now-m.ranAt < s.config.TickLength {
		return plugins.Plan{Confirmed: m.settled} // one rollback will do for all that comes before the next tick
	}
	plan := m.correct(turns, wrong)
	if m.correcting && !mayRun {
		plan.Confirmed = s.stats.Confirmed // so that a run that is ending comes back with the new hashes
	}
	s.stats.Confirmed = plan.Confirmed
	if mayRun {
		m.claim()
	}
	switch {
	case mayRun && m.runnable():
		turn := m.turn(m.tick)
		m.played = append(m.played, turn)
		m.stall = stall{}
		plan.Turn = &turn
		plan.Hurry = m.ledger.frontier() > m.tick+claimDistance || m.tick+1 < m.behind
		plan.Slip = m.sync.delay(m.ledger, m.seat, s.config.TickLength)
	case mayRun && !m.correcting && m.deserted():
		s.leaveMatch()
		if s.config.Spectator {
			s.err = ErrOver
		}
	case mayRun || m.settled < m.tick:
		if mayRun && !m.stall.counted {
			s.stats.Waits++
			m.stall.counted = true
		}
		m.wait()
	case m.runnable():
		m.stall = stall{}
	}
	return plan
}

// correct plans the rollback of the turns from the first wrong one, and settles those that are final.
func (m *match) correct(turns []plugins.Turn, wrong int) plugins.Plan {
	s := m.session
	plan := plugins.Plan{Rollback: slices.Clone(turns[wrong:]), Confirmed: min(m.ledger.frontier(), m.tick)}
	m.correcting = len(plan.Rollback) > 0
	if m.correcting {
		s.stats.Rollbacks++
		s.stats.Resimulated += len(plan.Rollback)
	}
	m.played = turns[plan.Confirmed-m.settled:]
	m.settled = plan.Confirmed
	return plan
}

// deserted reports whether there is nothing more for us in the match. A keeper's lasts for as long as it has a seat
// that someone may come back to, and even then ends only for those who came to watch.
func (m *match) deserted() bool {
	s := m.session
	if !s.kept {
		return m.ledger.over()
	}
	taken := m.ledger.seating().Taken
	return s.config.Spectator && !s.self.Keeper && m.watched && !slices.Contains(taken[:], true)
}

// runnable reports whether enough is known of the next tick to run it.
func (m *match) runnable() bool {
	s := m.session
	frontier := m.ledger.frontier()
	if m.seat == nil {
		return m.tick < frontier
	}
	others := min(m.ledger.frontierWithout(m.seat), frontier+maxUnconfirmed)
	return m.tick < min(others+uint64(s.config.Prediction), frontier+maxUnconfirmed)
}

// turn gathers the best that is known of every seat's input for a tick.
func (m *match) turn(tick uint64) plugins.Turn {
	s := m.session
	turn := plugins.Turn{Tick: tick, Seats: make([]plugins.Seat, m.ledger.Seats), Local: noSeat}
	for _, h := range m.ledger.Holds {
		if h.covers(tick) {
			turn.Seats[h.Seat].State = plugins.SeatAway
		}
	}
	for _, t := range m.ledger.Terms {
		if !t.covers(tick) {
			continue
		}
		seat := &turn.Seats[t.Seat]
		if t == m.seat {
			turn.Local = t.Seat
		}
		switch {
		case tick < t.next():
			*seat = plugins.Seat{State: plugins.SeatActual, Record: t.Records[tick-t.From]}
		case t == m.seat && tick < m.own.next():
			*seat = plugins.Seat{State: plugins.SeatActual, Record: m.own.Records[tick-m.own.From]}
		case t == m.seat:
			seat.State = plugins.SeatOwn
		case len(t.Records) > 0:
			*seat = plugins.Seat{State: plugins.SeatPredicted, Record: s.config.Predict(t.Records[len(t.Records)-1])}
		default: // a guess of no input: the record that the game would repeat is not this player's
			seat.State = plugins.SeatActual
		}
	}
	return turn
}

// currentTurns returns the unsettled turns as they are now known, and the index of the
// first that ran otherwise.
func (m *match) currentTurns() (turns []plugins.Turn, wrong int) {
	played := m.played
	turns = make([]plugins.Turn, len(played), len(played)+1)
	wrong = len(played)
	for i, old := range played {
		turns[i] = m.turn(old.Tick)
		if i < wrong && !slices.EqualFunc(old.Seats, turns[i].Seats, sameInput) {
			wrong = i
		}
	}
	return turns, wrong
}

func sameInput(a, b plugins.Seat) bool {
	unplayed := func(s plugins.Seat) bool { return s.State == plugins.SeatAbsent || s.State == plugins.SeatAway }
	if unplayed(a) || unplayed(b) {
		return a.State == b.State
	}
	return bytes.Equal(a.Record, b.Record)
}

// ran notes that the planned tick has run, and made this record of our input.
func (m *match) ran(record []byte) {
	s := m.session
	if len(record) > MaxRecord {
		s.err = fault.New("room-input", "the input for tick %d is %d bytes; the limit is %d",
			m.tick, len(record), MaxRecord).
			Fix("send fewer or smaller commands in one tick")
		return
	}
	record = bytes.Clone(record)
	turn := m.played[m.tick-m.settled]
	if turn.Local != noSeat && turn.Seats[turn.Local].State == plugins.SeatOwn {
		turn.Seats = slices.Clone(turn.Seats) // the plan's are the kernel's
		turn.Seats[turn.Local] = plugins.Seat{State: plugins.SeatActual, Record: record}
		m.played[m.tick-m.settled] = turn
	}
	if m.seat != nil {
		m.sync.measure(m.tick, m.ledger.frontierWithout(m.seat))
		m.offerInput(record)
	}
	m.tick++
	m.ranAt = s.now
}
