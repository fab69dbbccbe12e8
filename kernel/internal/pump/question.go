package pump

import (
	"context"
	"errors"
)

// ErrNotYet is the answer that has a question put again after whatever happens next.
var ErrNotYet = errors.New("not yet")

var errClosed = errors.New("the run is over")

// Ask runs answer on the loop's goroutine: again and again, for as long as it returns [ErrNotYet].
func Ask[T any](ctx context.Context, p *Pump, answer func() (T, error)) (T, error) {
	return NewQuestion(p, answer).Ask(ctx)
}

// Question is [Ask] for something that is asked in every frame: asking it allocates nothing.
type Question[T any] struct {
	pump     *Pump
	answer   func() (T, error)
	request  request // its own try
	answered chan struct{}

	ctx   context.Context // of the present asking
	value T
	err   error
}

// NewQuestion returns a question that has not been asked.
func NewQuestion[T any](p *Pump, answer func() (T, error)) *Question[T] {
	q := &Question[T]{pump: p, answer: answer, answered: make(chan struct{}, 1)}
	q.request = q.try
	return q
}

// Ask waits for the answer. After an error the loop may still hold the question, so it must not be asked again.
func (q *Question[T]) Ask(ctx context.Context) (T, error) {
	var none T
	q.ctx = ctx
	q.pump.submit(q.request)
	select {
	case <-q.answered:
		return q.value, q.err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-q.pump.closed:
		return none, errClosed
	}
}

func (q *Question[T]) try() (done bool) {
	if q.ctx.Err() != nil {
		return true
	}
	q.value, q.err = q.answer()
	if errors.Is(q.err, ErrNotYet) {
		return false
	}
	q.answered <- struct{}{}
	return true
}
