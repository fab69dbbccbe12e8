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
)

// Every message goes into the journal, so a peer that talks more than a game
// could want is not heard: each has an allowance, renewed every second.
const (
	messagesPerSecond = 256
	bytesPerSecond    = 4 * online.MaxMessage
)

// visit is one stay in one room: a session, its link, and the lock between the
// link's goroutine and the kernel's calls.
type visit struct {
	join    online.Join
	bound   bool // the run ends if the visit fails
	players int
	log     hclog.Logger
	began   time.Time

	mu       sync.Mutex
	changed  chan struct{} // closed, and replaced, on every event
	link     *link.Link
	session  *session.Session
	state    online.State // Connecting, Lobby or Reconnecting; the session knows the rest
	members  []protocol.Member
	messages []online.Message
	heard    map[protocol.Peer]usage // in the second that began at since
	since    time.Time
	failure  error
	closed   bool
}

type usage struct{ messages, bytes int }

// news is what a visit has for the game and the report.
type news struct {
	status   online.Status
	messages []online.Message
	place    session.Place
	desync   *session.Desync // a copy
	failure  error
}

func newVisit(join online.Join, bound bool, log hclog.Logger, rules session.Config, options link.Options) *visit {
	v := &visit{
		join: join, bound: bound, players: rules.Players, log: log, began: time.Now(),
		changed: make(chan struct{}), state: online.Connecting, heard: map[protocol.Peer]usage{},
	}
	if options.Resumed {
		v.state = online.Reconnecting
	}
	rules.Send = func(to protocol.Peer, message []byte) { v.link.Send(protocol.Pack(to, message)) }
	v.mu.Lock()
	defer v.mu.Unlock()
	v.session, v.link = session.New(0, rules), link.Open(options, v)
	return v
}

func (v *visit) now() time.Duration { return time.Since(v.began) }

// event runs f under the lock, and wakes whoever awaits.
func (v *visit) event(f func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.closed {
		f()
		close(v.changed)
		v.changed = make(chan struct{})
	}
}

// await returns, with the lock held as it was, when done holds or ctx ends.
func (v *visit) await(ctx context.Context, done func() bool) {
	for !done() && ctx.Err() == nil {
		changed := v.changed
		v.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		v.mu.Lock()
	}
}

// Receive takes an event from the link.
func (v *visit) Receive(e protocol.Event) {
	v.event(func() {
		switch e.Type {
		case protocol.Joined:
			v.state, v.members = online.Lobby, e.Peers
			v.log.Info("joined a room", "room", e.Room, "peer", e.Peer, "peers", len(e.Peers))
		case protocol.PeerJoined:
			if e.Name != nil {
				v.members = append(v.members, protocol.Member{Peer: e.Peer, Name: *e.Name})
			}
		case protocol.PeerLeft:
			v.members = slices.DeleteFunc(v.members, func(m protocol.Member) bool { return m.Peer == e.Peer })
		case protocol.Message:
			v.hear(e)
		case protocol.Error:
			v.log.Debug("the relay refused a frame", "code", e.Code, "reason", e.Message)
		}
		v.session.Receive(v.now(), e)
	})
}

// Dropped hears that the link is reconnecting.
func (v *visit) Dropped(why error) {
	v.event(func() {
		v.log.Warn("lost the relay, and trying again: " + why.Error())
		v.state, v.members = online.Reconnecting, nil
		v.session.Disconnected(v.now())
	})
}

// Failed hears that the link has given up.
func (v *visit) Failed(why error) { v.event(func() { v.failure = why }) }

// hear keeps a message for the game.
func (v *visit) hear(e protocol.Event) {
	if time.Since(v.since) > time.Second {
		clear(v.heard)
		v.since = time.Now()
	}
	data := append(e.Bytes, e.Data...) // it has one of the two
	used := usage{v.heard[e.From].messages + 1, v.heard[e.From].bytes + len(data)}
	v.heard[e.From] = used
	if len(data) <= online.MaxMessage && used.messages <= messagesPerSecond && used.bytes <= bytesPerSecond {
		m := online.Message{Peer: uint32(e.From), Channel: e.Channel, Data: data}
		if i := slices.IndexFunc(v.members, func(m protocol.Member) bool { return m.Peer == e.From }); i >= 0 {
			m.Name = v.members[i].Name
		}
		v.messages = append(v.messages, m)
	}
}

func (v *visit) send(m online.Message) {
	request := protocol.Request{Op: protocol.OpSend, Content: protocol.Content{Channel: m.Channel, Bytes: append([]byte{}, m.Data...)}}
	if m.Peer != 0 {
		request.To = new(protocol.Peer(m.Peer))
	}
	if frame, err := protocol.Text(request); err == nil {
		v.link.Send(frame)
	}
}

// awaitRoom waits for the first connection.
func (v *visit) awaitRoom(ctx context.Context) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.await(ctx, func() bool { return v.state != online.Connecting || v.failure != nil })
	return v.failure
}

// plan asks the session what may run, again on each event for a moment if a
// tick is wanted and the answer is nothing.
func (v *visit) plan(progress plugins.Progress) (plugins.Plan, news) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var plan plugins.Plan
	ready := func() bool {
		plan = v.session.Plan(v.now(), progress)
		progress = plugins.Progress{Tick: progress.Tick, MayRun: progress.MayRun}
		return !progress.MayRun || plan.Load != nil || len(plan.Rollback) > 0 || plan.Turn != nil || plan.Free
	}
	if !ready() {
		ctx, cancel := context.WithTimeout(context.Background(), newsWait)
		defer cancel()
		v.await(ctx, ready)
	}
	n := news{status: v.describe(), messages: v.messages, desync: v.desync(), failure: v.failure}
	v.messages = nil
	if place := v.session.Place(); place != nil {
		n.place = *place
	}
	if n.failure == nil {
		n.failure = v.session.Err()
	}
	return plan, n
}

func (v *visit) describe() online.Status {
	s := v.session.Status()
	status := online.Status{State: v.state, Room: v.join.Room, Peer: uint32(s.Peer), Players: v.players, Ping: int(v.link.Ping().Milliseconds())}
	switch {
	case s.Running && s.Seat >= 0:
		status.State = online.Playing
	case s.Running:
		status.State = online.Watching
	}
	for _, m := range v.members {
		peer := online.Peer{Peer: uint32(m.Peer), Name: m.Name, Player: -1}
		if i := slices.IndexFunc(s.Seated, func(p session.Player) bool { return p.Peer == m.Peer }); i >= 0 {
			peer.Player = s.Seated[i].Seat
		}
		status.Peers = append(status.Peers, peer)
	}
	return status
}

func (v *visit) desync() *session.Desync {
	if d := v.session.Desync(); d != nil {
		return new(*d)
	}
	return nil
}

func (v *visit) status() session.Status {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.session.Status()
}

// audit returns the desync, having waited a little for its other side, or else
// what has been compared.
func (v *visit) audit(ctx context.Context) (*session.Desync, []online.Comparison) {
	v.mu.Lock()
	defer v.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lastWords)
	defer cancel()
	v.await(ctx, func() bool { d := v.session.Desync(); return d == nil || d.Remote.Snapshot != nil })
	return v.desync(), v.session.Status().Compared
}

// finish gives up the seat, waits for the others' last hashes, and returns the
// desync if there is one.
func (v *visit) finish(ctx context.Context, last plugins.TickHash) *session.Desync {
	v.mu.Lock()
	defer v.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lastWords)
	defer cancel()
	v.session.Finish(v.now(), last)
	v.await(ctx, v.session.Finished)
	return v.desync()
}

func (v *visit) close() {
	v.event(func() { v.closed = true })
	ctx, cancel := context.WithTimeout(context.Background(), lastWords)
	defer cancel()
	v.link.Close(ctx)
}
