package run

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// require refuses a call unless the plugin plays one of some roles.
func (l *link) require(call string, roles ...contract.Role) error {
	if l.plugin.Plays(roles...) {
		return nil
	}
	return fault.New("plugin-role", "%s needs the role %v", call, roles[0]).
		Fix("name the role in the plugin's description")
}

// ask puts a question to the loop, for a plugin that plays one of some roles.
func ask[T any](ctx context.Context, l *link, call string, roles []contract.Role, answer func() (T, error)) (T, error) {
	if err := l.require(call, roles...); err != nil {
		var none T
		return none, err
	}
	return pump.Ask(ctx, l.run.pump, answer)
}

var (
	control        = []contract.Role{contract.Control}
	controlOrInput = []contract.Role{contract.Control, contract.Input}
	controlOrPace  = []contract.Role{contract.Control, contract.Pace}
	pace           = []contract.Role{contract.Pace}
)

// steer has a control plugin act on the loop, and returns the status once the plugin has had the effects of that.
func (l *link) steer(ctx context.Context, call string, act func() error) (contract.Status, error) {
	defer l.stream.Flush(ctx, false)
	return ask(ctx, l, call, control, func() (contract.Status, error) {
		err := act()
		return l.run.loop.Status(), err
	})
}

func waitFor(done bool) error {
	if !done {
		return pump.ErrNotYet
	}
	return nil
}

func (l *link) Offer(_ context.Context, at span.Time, event []byte) error {
	err := l.require("Offer", contract.Input)
	if err == nil && l.run.settings.Live {
		event = bytes.Clone(event)
		l.run.pump.Tell(func() { l.run.loop.Offer(at, event) })
	}
	return err
}

func (l *link) Edit(ctx context.Context, name string, data []byte) ([]byte, error) {
	defer l.stream.Flush(ctx, false)
	result, err := ask(ctx, l, "Edit", controlOrPace, func() ([]byte, error) {
		edited := l.run.loop.Edit(name, bytes.Clone(data))
		return edited.Result, edited.Err
	})
	// Answers to the edit's effects come before the plugin's next edit, unless they may be waiting for this one.
	if err == nil && l.slot.serving.Load() == 0 {
		_, err = pump.Ask(ctx, l.run.pump, func() (struct{}, error) { return struct{}{}, waitFor(l.run.loop.Settle()) })
	}
	return result, err
}

func (l *link) Post(_ context.Context, name string, data []byte) error {
	if err := l.require("Post", contract.Simulate); err != nil {
		return err
	}
	l.slot.member.Post(name, bytes.Clone(data))
	l.run.pump.Wake()
	return nil
}

func (l *link) MoveHold(ctx context.Context, tick uint64, cursor []byte) (contract.Status, error) {
	return l.steer(ctx, "Hold", func() error {
		l.slot.member.Hold(tick)
		if cursor != nil {
			l.slot.cursor.Store(new(bytes.Clone(cursor)))
		}
		return nil
	})
}

func (l *link) Await(ctx context.Context) (contract.Status, error) {
	return l.steer(ctx, "Await", func() error { return waitFor(l.slot.member.Reached()) })
}

func (l *link) Pause(ctx context.Context, paused bool) (contract.Status, error) {
	return ask(ctx, l, "Pause", controlOrInput, func() (contract.Status, error) {
		l.run.loop.Pause(paused)
		return l.run.loop.Status(), nil
	})
}

func (l *link) Advance(ctx context.Context, ticks uint64, quiet bool) (contract.Status, error) {
	return l.advance(ctx, "Advance", func() { l.slot.member.Advance(ticks, quiet) })
}

func (l *link) Frame(ctx context.Context) (contract.Status, error) {
	return l.advance(ctx, "Frame", l.slot.member.Frame)
}

// advance has begin ask the loop for ticks, and waits for them.
func (l *link) advance(ctx context.Context, call string, begin func()) (contract.Status, error) {
	member, begun := l.slot.member, false
	status, err := l.steer(ctx, call, func() error {
		if !begun {
			begun = true
			begin()
		}
		if !member.Advanced() {
			return pump.ErrNotYet
		}
		member.Advance(0, false)
		return l.run.loop.Status().Failure
	})
	if ctx.Err() != nil { // nobody wants the rest
		l.run.pump.Tell(func() { member.Advance(0, false) })
	}
	return status, err
}

func (l *link) Snapshot(ctx context.Context, name string) (contract.SnapshotInfo, error) {
	return ask(ctx, l, "Snapshot", control, func() (contract.SnapshotInfo, error) { return l.run.loop.Snapshot(name) })
}

func (l *link) Restore(ctx context.Context, name string) (contract.Status, error) {
	defer l.run.slots.settleJump(ctx)
	return l.steer(ctx, "Restore", func() error { return l.run.loop.Restore(name) })
}

func (l *link) Forget(ctx context.Context, name string) error {
	_, err := ask(ctx, l, "Forget", control, func() (struct{}, error) {
		l.run.loop.Forget(name)
		return struct{}{}, nil
	})
	return err
}

func (l *link) Seek(ctx context.Context, tick uint64, everyTick bool) (contract.Status, error) {
	defer l.run.slots.settleJump(ctx)
	return l.steer(ctx, "Seek", func() error { return l.run.loop.Seek(tick, everyTick) })
}

func (l *link) Reload(ctx context.Context) (json.RawMessage, error) {
	if err := l.require("Reload", contract.Control); err != nil {
		return nil, err
	}
	return l.run.reloader.reload(context.WithoutCancel(ctx), time.Now())
}

func (l *link) Swap(ctx context.Context, name, command string, args ...string) error {
	if err := l.require("Swap", contract.Control); err != nil {
		return err
	}
	var names []string
	for _, other := range l.run.slots[1:] {
		if other == l.slot {
			continue
		}
		if other.Name == name {
			return other.Swap(ctx, command, args)
		}
		names = append(names, other.Name)
	}
	return fault.New(contract.CodeRefused, "slot %q cannot be swapped", name).Fix("%s", fault.Suggest(name, names))
}

func (l *link) Replay(ctx context.Context) ([]byte, error) {
	if err := l.require("Replay", controlOrPace...); err != nil {
		return nil, err
	}
	return l.run.recorder.soFar(ctx)
}

func (l *link) Edits(ctx context.Context, from uint64) ([]contract.JournalEdit, error) {
	return ask(ctx, l, "Edits", control, func() ([]contract.JournalEdit, error) { return l.run.loop.Edits(from), nil })
}

func (l *link) SharedSnapshot(ctx context.Context, tick uint64) ([]byte, error) {
	return ask(ctx, l, "SharedSnapshot", pace, func() ([]byte, error) { return l.run.loop.SharedSnapshot(tick) })
}
