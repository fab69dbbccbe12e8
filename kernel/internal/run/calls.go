package run

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/effects"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
)

// gameCalls takes the game's calls to the plugins that serve them, one at a time and in order,
// and brings their answers back through the door.
type gameCalls struct {
	slots  slots
	member *loop.Member
	stream *effects.Stream
	wake   func()
}

func newGameCalls(r *Run) *gameCalls {
	c := &gameCalls{slots: r.slots, member: r.loop.Join(), wake: r.pump.Wake}
	c.stream = effects.NewStream([]string{contract.EffectCall}, !r.settings.Live, c.wake)
	c.stream.Open(true)
	c.member.Seat(&loop.Session{Subscriber: effects.Timeless{Stream: c.stream}})
	return c
}

// answer goes on until ctx ends.
func (c *gameCalls) answer(ctx context.Context) {
	defer c.stream.Close()
	route := func(method string, params json.RawMessage) (json.RawMessage, error) {
		return c.slots.route(ctx, nil, method, params)
	}
	_ = c.stream.Deliver(ctx, func(batch contract.Batch) error {
		for edit, data := range effects.Answers(batch, route) {
			c.member.Post(edit, data)
			c.wake()
		}
		return nil
	})
}
