package run

import (
	"context"
	"sync"
	"time"
)

// frameDeadline is how long a reload waits to see its first frame drawn.
const frameDeadline = time.Second

// screen knows how far the picture has got. A plugin that follows the world by
// waiting for views has drawn one when it asks for the next.
type screen struct {
	mu    sync.Mutex
	taken uint64 // the jumps of the last view that was taken, plus one
	drawn uint64
}

func (s *screen) asked() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drawn = s.taken
}

func (s *screen) took(jumps uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken = jumps + 1
}

func (s *screen) hasDrawn(jumps uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.taken == 0 || s.drawn > jumps
}

// await waits until a view with so many jumps is drawn, if anything draws.
func (s *screen) await(ctx context.Context, jumps uint64) {
	ctx, cancel := context.WithTimeout(ctx, frameDeadline)
	defer cancel()
	for ctx.Err() == nil && !s.hasDrawn(jumps) {
		time.Sleep(time.Millisecond)
	}
}
