package session

import (
	"bytes"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// blockage is a wait for the input of one tick.
type blockage struct {
	active   bool
	counted  bool // among the waits
	frontier uint64
	since    time.Duration
}

func (s *Session) planInside(mayRun bool) plugins.Plan {
	m := s.match
	if m.snapshot != nil {
		m.loading, s.stats.Confirmed = true, m.tick
		return plugins.Plan{Load: m.snapshot, Confirmed: m.tick}
	}
	for m.seat != nil && m.own.next() < m.tick+uint64(s.config.Delay) {
		s.sendInput(nil) // the match's first ticks, which no input phase came before
	}
	turns, wrong := s.recall()
	if wrong < len(turns) && !mayRun && s.now-m.ranAt < s.config.TickLength {
		return plugins.Plan{Confirmed: m.settled} // one rollback will do for all that comes before the next tick
	}
	plan := plugins.Plan{Rollback: slices.Clone(turns[wrong:])}
	s.stats.Rollbacks += rank(wrong < len(turns))
	s.stats.Resimulated += len(plan.Rollback)
	frontier := m.ledger.frontier()
	plan.Confirmed = min(frontier, m.tick)
	m.played, m.settled = turns[plan.Confirmed-m.settled:], plan.Confirmed
	if m.correcting = len(plan.Rollback) > 0; m.correcting && !mayRun {
		plan.Confirmed = s.stats.Confirmed // so that a run that is ending comes back with the new hashes
	}
	s.stats.Confirmed = plan.Confirmed
	if mayRun {
		s.claim()
	}
	switch {
	case mayRun && s.runnable():
		turn := s.turn(m.tick)
		m.played, m.blocked = append(m.played, turn), blockage{}
		plan.Turn = &turn
		plan.Hurry = frontier > m.tick+nearBy
		plan.Slip = m.sync.delay(m.ledger, m.seat, s.config.TickLength)
	case mayRun && m.ledger.over() && len(plan.Rollback) == 0:
		if s.goOutside(); s.config.Spectator {
			s.err = ErrOver
		}
	case mayRun || m.settled < m.tick:
		s.stats.Waits += rank(mayRun && !m.blocked.counted)
		s.wait(frontier)
		m.blocked.counted = m.blocked.counted || mayRun
	default:
		m.blocked = blockage{}
	}
	return plan
}

// runnable reports whether enough is known of the next tick to run it.
func (s *Session) runnable() bool {
	m := s.match
	frontier := m.ledger.frontier()
	if m.seat == nil {
		return m.tick < frontier
	}
	others := min(m.ledger.frontierWithout(m.seat), frontier+maxUnconfirmed)
	return m.tick < min(others+uint64(s.config.Prediction), frontier+maxUnconfirmed)
}

// turn gathers the best that is known of every seat's input for a tick.
func (s *Session) turn(tick uint64) plugins.Turn {
	m := s.match
	turn := plugins.Turn{Tick: tick, Seats: make([]plugins.Seat, m.ledger.Seats), Local: noSeat}
	for _, t := range m.ledger.Tenures {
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

// recall returns the unsettled turns as they are now known, and the index of the
// first that ran otherwise.
func (s *Session) recall() (turns []plugins.Turn, wrong int) {
	played := s.match.played
	turns, wrong = make([]plugins.Turn, len(played), len(played)+1), len(played)
	for i, old := range played {
		turns[i] = s.turn(old.Tick)
		if i < wrong && !slices.EqualFunc(old.Seats, turns[i].Seats, sameInput) {
			wrong = i
		}
	}
	return turns, wrong
}

func sameInput(a, b plugins.Seat) bool {
	return (a.State == plugins.SeatAbsent) == (b.State == plugins.SeatAbsent) && bytes.Equal(a.Record, b.Record)
}

// ran notes that the planned tick has run, and made this record of our input.
func (s *Session) ran(record []byte) {
	m := s.match
	if len(record) > MaxRecord {
		s.err = fault.New("room-input", "the input for tick %d is %d bytes; the limit is %d", m.tick, len(record), MaxRecord).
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
		if m.own.next() == m.tick+uint64(s.config.Delay) {
			s.sendInput(record)
		}
	}
	m.tick, m.ranAt = m.tick+1, s.now
}

func (s *Session) sendInput(record []byte) {
	m := s.match
	s.send(protocol.Everyone, message{Input: &input{m.own.next(), m.sync.report(), record}})
	echoed := min(m.seat.next(), m.own.next())
	m.own.From, m.own.Records = echoed, append(m.own.Records[echoed-m.own.From:], record)
}

// wait takes the seats of those who stall the match for too long.
func (s *Session) wait(frontier uint64) {
	m := s.match
	if !m.blocked.active || m.blocked.frontier != frontier {
		m.blocked = blockage{true, m.blocked.counted, frontier, s.now}
	}
	if s.now-m.blocked.since < s.config.Timeout {
		return
	}
	m.blocked.since = s.now
	for _, t := range m.ledger.Tenures {
		if !t.Closed && t != m.seat && t.next() == frontier {
			s.warnf("player %d has sent no input for %v, and loses the seat at tick %d", t.Seat, s.config.Timeout, frontier)
			s.send(protocol.Everyone, message{Session: m.ledger.Session, Evict: &eviction{t.Peer, frontier}})
		}
	}
}
