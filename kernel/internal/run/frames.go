package run

import (
	"context"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/wire"
)

// frameDeadline is how long a reload waits to see its first frame drawn.
const frameDeadline = time.Second

// frames knows how far the screen has got. A plugin that follows the world by
// waiting for views has drawn one when it asks for the next.
type frames struct {
	mu    sync.Mutex
	taken uint64 // the jumps of the last view that was waited for, plus one
	drawn uint64
}

func (f *frames) view(ctx context.Context, s *service, r *wire.ViewRequest) (*wire.ViewReply, error) {
	f.mu.Lock()
	f.drawn = f.taken
	f.mu.Unlock()
	reply, err := s.slot.run.loop.View(ctx, s.views, r)
	if err == nil && s.instance.Plays(wire.Role_ROLE_INPUT) {
		f.mu.Lock()
		f.taken = reply.Jumps + 1
		f.mu.Unlock()
	}
	return reply, err
}

// await waits until a view with so many jumps is drawn, if anything draws.
func (f *frames) await(ctx context.Context, jumps uint64) {
	for start := time.Now(); time.Since(start) < frameDeadline && ctx.Err() == nil; time.Sleep(time.Millisecond) {
		f.mu.Lock()
		done := f.taken == 0 || f.drawn > jumps
		f.mu.Unlock()
		if done {
			return
		}
	}
}
