package protocol

import (
	"runtime"
	"sync"
)

// Queue holds frames between those who must never wait and one writer.
type Queue[F interface{ Size() int }] struct {
	limit int
	wake  chan struct{}

	mu     sync.Mutex
	frames []F
	bytes  int // of the frames, and of the batch that the writer has
	closed bool
}

// frameOverhead is what a queued frame costs beyond its bytes, so that a flood
// of tiny frames meets the limit too.
const frameOverhead = 64

// NewQueue returns a queue that holds at most limit bytes.
func NewQueue[F interface{ Size() int }](limit int) *Queue[F] {
	return &Queue[F]{limit: limit, wake: make(chan struct{}, 1)}
}

// Push adds a frame and reports whether it fitted. The first that does not
// closes the queue and empties it: the reader never sees a gap.
func (q *Queue[F]) Push(f F) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return true
	}
	q.bytes += f.Size() + frameOverhead
	if q.bytes > q.limit {
		q.frames = nil
		q.closed = true
	} else {
		q.frames = append(q.frames, f)
	}
	q.signal()
	return !q.closed
}

// Close ends the queue after the frames that it holds.
func (q *Queue[F]) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.signal()
}

func (q *Queue[F]) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// Take removes the frames that wait. It is for a queue that nobody drains.
func (q *Queue[F]) Take() []F {
	q.mu.Lock()
	defer q.mu.Unlock()
	frames := q.frames
	q.frames = nil
	q.bytes = 0
	return frames
}

// Drain hands each frame to write, in order, until the queue ends or write fails.
// more says that another follows at once.
func (q *Queue[F]) Drain(write func(f F, more bool) error) error {
	var batch []F
	for closed := false; !closed; {
		<-q.wake
		runtime.Gosched() // on a busy machine, whoever else has a frame for us adds it first
		q.mu.Lock()
		batch, q.frames = q.frames, batch[:0]
		taken := q.bytes
		closed = q.closed
		q.mu.Unlock()
		for i, f := range batch {
			if err := write(f, i+1 < len(batch)); err != nil {
				return err
			}
		}
		clear(batch)
		q.mu.Lock()
		q.bytes -= taken
		q.mu.Unlock()
	}
	return nil
}
