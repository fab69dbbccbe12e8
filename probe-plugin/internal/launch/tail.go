package launch

import (
	"slices"
	"sync"
)

// tail is a writer that keeps the last bytes written.
type tail struct {
	limit int
	grew  chan struct{} // signalled after a write

	mu   sync.Mutex
	kept []byte
}

func newTail(limit int) *tail { return &tail{limit: limit, grew: make(chan struct{}, 1)} }

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-t.limit):]
	select {
	case t.grew <- struct{}{}:
	default:
	}
	return len(p), nil
}

func (t *tail) bytes() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.kept)
}
