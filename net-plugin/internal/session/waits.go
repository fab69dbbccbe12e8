package session

import (
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// stall is a wait for the input of one tick.
type stall struct {
	active   bool
	counted  bool // among the waits
	frontier uint64
	since    time.Duration
	evicted  time.Duration // when we last asked to go on without someone, or else since
}

// awaited yields the other players whose input the match needs next.
func (m *match) awaited(yield func(*seatTerm) bool) {
	frontier := m.ledger.frontier()
	for _, t := range m.ledger.Terms {
		if !t.Closed && t != m.seat && t.next() == frontier && !yield(t) {
			return
		}
	}
}

// wait times a stall, and goes on without those who keep it up for too long. On a server, the keeper does that.
func (m *match) wait() {
	s := m.session
	if frontier := m.ledger.frontier(); !m.stall.active || m.stall.frontier != frontier {
		m.stall = stall{active: true, counted: m.stall.counted, frontier: frontier, since: s.now, evicted: s.now}
	}
	if s.kept || s.now-m.stall.evicted < s.config.Timeout {
		return
	}
	m.stall.evicted = s.now
	for t := range m.awaited {
		m.evict(t, s.config.Timeout)
	}
}

func (m *match) evict(t *seatTerm, waited time.Duration) {
	m.session.warnf("player %d has kept the others waiting for %v, and the match goes on without them from tick %d",
		t.Seat, waited.Round(100*time.Millisecond), t.next())
	m.sendEviction(t)
}

func (m *match) sendEviction(t *seatTerm) {
	m.session.send(protocol.Everyone, message{Session: m.ledger.Session, Evict: &eviction{t.Peer, t.next()}})
}

// Drop goes on without a player who is awaited, sooner than the timeout would. On a server it asks the keeper to.
func (s *Session) Drop(peer protocol.Peer) {
	m := s.match
	if m == nil || !m.stall.active {
		return
	}
	for t := range m.awaited {
		if t.Peer == peer {
			m.sendEviction(t)
		}
	}
}

// holdTimers says, by seat, since when we have known of its hold.
type holdTimers [protocol.MaxPeers]struct {
	running, vacated bool
	from             uint64
	since            time.Duration
}

// timeHolds gives up the held seats whose players have not come back in time. That falls to the keeper, if there
// is one, and otherwise to every player.
func (m *match) timeHolds() {
	s := m.session
	for seat := range m.ledger.Seats {
		h, timer := m.ledger.held(seat), &m.holds[seat]
		if h == nil {
			timer.running = false
			continue
		}
		if !timer.running || timer.from != h.From {
			timer.running, timer.vacated = true, false
			timer.from, timer.since = h.From, s.now
		}
		entitled := s.self.Keeper || !s.kept && m.seat != nil
		if entitled && !timer.vacated && s.now-timer.since >= s.config.Hold {
			timer.vacated = true
			s.send(protocol.Everyone, message{Session: m.ledger.Session, Vacate: &expiry{seat, h.From}})
		}
	}
}
