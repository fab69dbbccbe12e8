package loop

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
)

func (l *Loop) status() *wire.RunStatus {
	return &wire.RunStatus{
		Tick: l.tick, Paused: l.paused, Entities: uint64(l.world.Len()), First: l.journal.First, Last: l.journal.Last,
		InRoom: l.pacing.room != nil, Ended: l.ended || l.tick >= l.end, Failure: wire.FaultsOf(l.failure),
	}
}

// Status says where the run stands.
func (l *Loop) Status(ctx context.Context, hashes bool) (*wire.RunStatus, error) {
	return ask(ctx, l, func() (*wire.RunStatus, error) {
		s := l.status()
		if hashes {
			s.Hash, s.NetHash = l.world.Hash(), l.world.NetHash()
		}
		return s, nil
	})
}

// View fills a plugin's buffers.
func (l *Loop) View(ctx context.Context, buffers *views.Buffers, r *wire.ViewRequest) (*wire.ViewReply, error) {
	return ask(ctx, l, func() (*wire.ViewReply, error) {
		if r.Wait && r.Have == l.version {
			return nil, errNotYet
		}
		reply := &wire.ViewReply{Version: l.version, Tick: l.tick, Due: int64(l.clock.shown), Jumps: l.jumps}
		return reply, buffers.Fill(reply, l.world, r.Json)
	})
}

// WithGame calls the game's process between two ticks.
func (l *Loop) WithGame(ctx context.Context, call func(*host.Process) (*wire.Bytes, error)) (*wire.Bytes, error) {
	return ask(ctx, l, func() (*wire.Bytes, error) { return call(l.game.Process) })
}

// Edit journals an edit and has the game apply it.
func (l *Loop) Edit(ctx context.Context, name string, data []byte) (*wire.Bytes, error) {
	return ask(ctx, l, func() (*wire.Bytes, error) {
		result, err := l.edit(name, data)
		return &wire.Bytes{Data: result}, err
	})
}

// Offer queues a device's event for the tick that follows it.
func (l *Loop) Offer(ctx context.Context, e *wire.DeviceEvent) (*wire.Empty, error) {
	return ask(ctx, l, func() (*wire.Empty, error) {
		l.devices = append(l.devices[max(len(l.devices)+1-maxDevices, 0):], e)
		return &wire.Empty{}, nil
	})
}

// Announce sends an effect of the kernel's own, before any later request is
// answered. It does not wait, so the game may cause one in the middle of a tick.
func (l *Loop) Announce(kind string, data []byte) {
	l.announcing.Lock()
	l.announced = append(l.announced, host.Emitted{Effect: &wire.Effect{Kind: kind, Data: data}})
	l.announcing.Unlock()
	l.Wake()
}

func (l *Loop) publishAnnounced() {
	l.announcing.Lock()
	announced := l.announced
	l.announced = nil
	l.announcing.Unlock()
	if announced == nil {
		return
	}
	for _, e := range announced {
		e.Tick = l.tick
	}
	l.version++ // the picture changes, though the world does not
	l.publish(l.ledger.Admit(announced, Never))
}

// End ends the run: as a failure, unless err is nil.
func (l *Loop) End(ctx context.Context, err error) (*wire.Empty, error) {
	return ask(ctx, l, func() (*wire.Empty, error) {
		if l.ended = true; l.err == nil {
			l.err = err
		}
		return &wire.Empty{}, nil
	})
}

// Pause stops or restarts the clock.
func (l *Loop) Pause(ctx context.Context, paused bool) (*wire.RunStatus, error) {
	return ask(ctx, l, func() (*wire.RunStatus, error) {
		l.paused = paused
		return l.status(), nil
	})
}

// Hold moves or lifts the member's hold.
func (m *Member) Hold(ctx context.Context, r *wire.HoldRequest) (*wire.RunStatus, error) {
	return ask(ctx, m.loop, func() (*wire.RunStatus, error) {
		if m.hold = Never; r.Tick != nil {
			m.hold = *r.Tick
		}
		if r.Cursor != nil {
			m.cursor.Store(&r.Cursor)
		}
		return m.loop.status(), nil
	})
}

// Await waits until the member's hold is reached and confirmed, or the run has ended.
func (m *Member) Await(ctx context.Context) (*wire.RunStatus, error) {
	l := m.loop
	return ask(ctx, l, func() (*wire.RunStatus, error) {
		if !l.ended && (l.tick < m.hold || !l.confirmed()) {
			return nil, errNotYet
		}
		return l.status(), nil
	})
}

// Advance runs ticks for the member, whatever its hold and the pause say.
func (m *Member) Advance(ctx context.Context, r *wire.AdvanceRequest) (*wire.RunStatus, error) {
	l, begun := m.loop, false
	status, err := ask(ctx, l, func() (*wire.RunStatus, error) {
		if !begun {
			begun, m.advance, m.quiet = true, r.Ticks, r.Quiet
		}
		if l.failure == nil && !l.ended && (m.advance > 0 && l.tick < l.end || !l.confirmed()) {
			return nil, errNotYet
		}
		m.advance = 0
		return l.status(), l.failure
	})
	if ctx.Err() != nil { // nobody wants the rest
		_, _ = ask(context.WithoutCancel(ctx), l, func() (struct{}, error) {
			m.advance = 0
			return struct{}{}, nil
		})
	}
	return status, err
}
