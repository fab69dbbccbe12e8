package peer

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/link"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// membership is one stay in one room: a session, its link, and the lock between the
// link's goroutine and the kernel's calls.
type membership struct {
	join    online.Join
	bound   bool // the run ends if the membership fails
	players int
	log     hclog.Logger
	began   time.Time

	mu         sync.Mutex
	changed    chan struct{} // closed, and replaced, on every event
	link       *link.Link
	session    *session.Session
	state      online.State // Connecting, Lobby or Reconnecting; the session knows the rest
	members    []protocol.Member
	messages   []online.Message
	allowances map[protocol.Peer]*allowance
	failure    error
	closed     bool
}

// update is what a membership has for the game and the report.
type update struct {
	status   online.Status
	messages []online.Message
	place    session.Place
	desync   *session.Desync // a copy
	failure  error
}

func newMembership(
	join online.Join, bound bool, log hclog.Logger, rules session.Config, options link.Options,
) *membership {
	m := &membership{
		join: join, bound: bound, players: rules.Players, log: log, began: time.Now(),
		changed: make(chan struct{}), state: online.Connecting, allowances: map[protocol.Peer]*allowance{},
	}
	if options.Resumed {
		m.state = online.Reconnecting
	}
	rules.Send = func(to protocol.Peer, message []byte) { m.link.Send(protocol.Pack(to, message)) }
	m.mu.Lock()
	defer m.mu.Unlock()
	m.session = session.New(0, rules)
	m.link = link.Open(options, m)
	return m
}

func (m *membership) now() time.Duration { return time.Since(m.began) }

// event runs f under the lock, and wakes whoever awaits.
func (m *membership) event(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		f()
		close(m.changed)
		m.changed = make(chan struct{})
	}
}

// await returns, with the lock held as it was, when done holds or ctx ends.
func (m *membership) await(ctx context.Context, done func() bool) {
	for !done() && ctx.Err() == nil {
		changed := m.changed
		m.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		m.mu.Lock()
	}
}

// Receive takes an event from the link.
func (m *membership) Receive(e protocol.Event) {
	m.event(func() {
		switch e.Type {
		case protocol.Joined:
			m.state = online.Lobby
			m.members = e.Peers
			m.log.Info("joined a room", "room", e.Room, "peer", e.Peer, "peers", len(e.Peers))
		case protocol.PeerJoined:
			if e.Name != nil {
				m.members = append(m.members, protocol.Member{Peer: e.Peer, Name: *e.Name})
			}
		case protocol.PeerLeft:
			delete(m.allowances, e.Peer)
			m.members = slices.DeleteFunc(m.members, func(p protocol.Member) bool { return p.Peer == e.Peer })
		case protocol.Message:
			m.queueMessage(e)
		case protocol.Error:
			m.log.Debug("the relay refused a frame", "code", e.Code, "reason", e.Message)
		}
		m.session.Receive(m.now(), e)
	})
}

// Dropped hears that the link is reconnecting.
func (m *membership) Dropped(why error) {
	m.event(func() {
		m.log.Warn("lost the relay, and trying again: " + why.Error())
		m.state = online.Reconnecting
		m.members = nil
		m.session.Disconnected(m.now())
	})
}

// Failed hears that the link has given up.
func (m *membership) Failed(why error) { m.event(func() { m.failure = why }) }

// queueMessage keeps a message for the game, unless its sender has used up its allowance.
func (m *membership) queueMessage(e protocol.Event) {
	data := append(e.Bytes, e.Data...) // it has one of the two
	a := m.allowances[e.From]
	if a == nil {
		a = newAllowance()
		m.allowances[e.From] = a
	}
	if !a.take(len(data)) {
		if !a.warned {
			a.warned = true
			m.log.Warn(fault.New("room-flood", "some of peer %d's messages are too many or too long, and are ignored",
				e.From).
				Fix("send at most %d messages and %d bytes a second", messagesPerSecond, bytesPerSecond).Error())
		}
		return
	}
	msg := online.Message{Peer: uint32(e.From), Channel: e.Channel, Data: data}
	if i := slices.IndexFunc(m.members, func(p protocol.Member) bool { return p.Peer == e.From }); i >= 0 {
		msg.Name = m.members[i].Name
	}
	m.messages = append(m.messages, msg)
}

func (m *membership) send(msg online.Message) {
	request := protocol.Request{
		Op:      protocol.OpSend,
		Content: protocol.Content{Channel: msg.Channel, Bytes: append([]byte{}, msg.Data...)},
	}
	if msg.Peer != 0 {
		request.To = new(protocol.Peer(msg.Peer))
	}
	if frame, err := protocol.Text(request); err == nil {
		m.link.Send(frame)
	}
}

// awaitRoom waits for the first connection.
func (m *membership) awaitRoom(ctx context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.await(ctx, func() bool { return m.state != online.Connecting || m.failure != nil })
	return m.failure
}

// plan asks the session what may run, again on each event for a moment if a
// tick is wanted and the answer is nothing.
func (m *membership) plan(progress plugins.Progress) (plugins.Plan, update) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var plan plugins.Plan
	ready := func() bool {
		plan = m.session.Plan(m.now(), progress)
		progress = plugins.Progress{Tick: progress.Tick, MayRun: progress.MayRun}
		return !progress.MayRun || plan.Load != nil || len(plan.Rollback) > 0 || plan.Turn != nil || plan.Free
	}
	if !ready() {
		ctx, cancel := context.WithTimeout(context.Background(), networkWait)
		defer cancel()
		m.await(ctx, ready)
	}
	n := update{status: m.describe(), messages: m.messages, desync: m.desync(), failure: m.failure}
	m.messages = nil
	if place := m.session.Place(); place != nil {
		n.place = *place
	}
	if n.failure == nil {
		n.failure = m.session.Err()
	}
	return plan, n
}

func (m *membership) describe() online.Status {
	s := m.session.Status()
	status := online.Status{
		State:   m.state,
		Room:    m.join.Room,
		Peer:    uint32(s.Peer),
		Players: m.players,
		Ping:    int(m.link.Ping().Milliseconds()),
	}
	switch {
	case s.Running && s.Seat >= 0:
		status.State = online.Playing
	case s.Running:
		status.State = online.Watching
	}
	for _, member := range m.members {
		peer := online.Peer{Peer: uint32(member.Peer), Name: member.Name, Player: -1}
		if i := slices.IndexFunc(s.Seated, func(p session.Player) bool { return p.Peer == member.Peer }); i >= 0 {
			peer.Player = s.Seated[i].Seat
		}
		status.Peers = append(status.Peers, peer)
	}
	return status
}

func (m *membership) desync() *session.Desync {
	if d := m.session.Desync(); d != nil {
		return new(*d)
	}
	return nil
}

func (m *membership) status() session.Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.session.Status()
}

// checkResult returns the desync, having waited a little for its other side, or else
// what has been compared.
func (m *membership) checkResult(ctx context.Context) (*session.Desync, []online.Comparison) {
	m.mu.Lock()
	defer m.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	m.await(ctx, func() bool { d := m.session.Desync(); return d == nil || d.Remote.Snapshot != nil })
	return m.desync(), m.session.Status().Compared
}

// finish gives up the seat, waits for the others' last hashes, and returns the
// desync if there is one.
func (m *membership) finish(ctx context.Context, last plugins.TickHash) *session.Desync {
	m.mu.Lock()
	defer m.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, closeTimeout)
	defer cancel()
	m.session.Finish(m.now(), last)
	m.await(ctx, m.session.Finished)
	return m.desync()
}

func (m *membership) close() {
	m.event(func() { m.closed = true })
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	m.link.Close(ctx)
}
