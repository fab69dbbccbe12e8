// Package remote carries the contract between a kernel in a page and a plugin's process, as JSON over a WebSocket.
// It has no gRPC, which would treble the size of the page's program. [Dial] is the page's side, and [Serve] the
// server's.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"sync"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Socket carries whole messages, in order. Send is safe for concurrent use.
type Socket interface {
	Send(message []byte) error
	Receive() ([]byte, error)
	Close()
}

// message is a call if it has a method, and otherwise the answer to one, or its cancellation.
// A call without an id wants no answer, and is handled before the next message is read.
type message struct {
	ID     uint64            `json:"id,omitempty"`
	Method string            `json:"method,omitempty"`
	Args   []json.RawMessage `json:"args,omitempty"`
	Cancel bool              `json:"cancel,omitempty"`
	Result json.RawMessage   `json:"result,omitempty"`
	Error  *failure          `json:"error,omitempty"`
}

// handlers are functions by name. Each takes a context and then the call's arguments, and returns an error,
// after a result if it has one.
type handlers map[string]any

// peer is one end of a socket, which both makes calls and answers them.
type peer struct {
	socket Socket
	life   context.Context
	end    context.CancelCauseFunc

	mu       sync.Mutex
	handlers handlers
	lastID   uint64
	answers  map[uint64]chan message       // of its own calls
	serving  map[uint64]context.CancelFunc // the other end's
}

func newPeer(socket Socket) *peer {
	p := &peer{
		socket: socket, handlers: handlers{},
		answers: map[uint64]chan message{}, serving: map[uint64]context.CancelFunc{},
	}
	p.life, p.end = context.WithCancelCause(context.Background())
	context.AfterFunc(p.life, socket.Close)
	return p
}

func (p *peer) handle(more handlers) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.Copy(p.handlers, more)
}

// listen reads messages until the socket closes.
func (p *peer) listen() {
	for {
		var m message
		data, err := p.socket.Receive()
		if err == nil {
			err = json.Unmarshal(data, &m)
		}
		if err != nil {
			p.end(err)
			return
		}
		p.dispatch(m)
	}
}

func (p *peer) dispatch(m message) {
	p.mu.Lock()
	handler, answer, cancel := p.handlers[m.Method], p.answers[m.ID], p.serving[m.ID]
	p.mu.Unlock()
	switch {
	case m.Method != "" && m.ID == 0:
		_, _ = invoke(p.life, handler, m) // nobody is listening for its error
	case m.Method != "":
		p.serve(handler, m)
	case m.Cancel && cancel != nil:
		cancel()
	case !m.Cancel && answer != nil:
		answer <- m
	}
}

func (p *peer) serve(handler any, m message) {
	ctx, cancel := context.WithCancel(p.life)
	p.mu.Lock()
	p.serving[m.ID] = cancel
	p.mu.Unlock()
	go func() {
		defer cancel()
		result, err := invoke(ctx, handler, m)
		p.mu.Lock()
		delete(p.serving, m.ID)
		p.mu.Unlock()
		p.send(message{ID: m.ID, Result: result, Error: failureOf(err)})
	}()
}

func invoke(ctx context.Context, handler any, m message) (json.RawMessage, error) {
	function := reflect.ValueOf(handler)
	if handler == nil || function.Type().NumIn() != 1+len(m.Args) {
		return nil, fmt.Errorf("there is no call %s with %d arguments", m.Method, len(m.Args))
	}
	in := []reflect.Value{reflect.ValueOf(ctx)}
	for i, encoded := range m.Args {
		arg := reflect.New(function.Type().In(1 + i))
		if err := json.Unmarshal(encoded, arg.Interface()); err != nil {
			return nil, err
		}
		in = append(in, arg.Elem())
	}
	out := function.Call(in)
	err, _ := out[len(out)-1].Interface().(error)
	if len(out) == 1 {
		return nil, err
	}
	result, encodeErr := json.Marshal(out[0].Interface())
	return result, errors.Join(err, encodeErr)
}

func (p *peer) send(m message) {
	data, err := json.Marshal(m)
	if err == nil {
		err = p.socket.Send(data)
	}
	if err != nil {
		p.end(err)
	}
}

// request sends a call, under an id if it wants an answer.
func (p *peer) request(id uint64, method string, args ...any) {
	m := message{ID: id, Method: method}
	for _, arg := range args {
		encoded, err := json.Marshal(arg)
		if err != nil {
			p.end(err)
			return
		}
		m.Args = append(m.Args, encoded)
	}
	p.send(m)
}

// call makes a call, and waits for its result.
func call[Result any](ctx context.Context, p *peer, method string, args ...any) (result Result, err error) {
	answer := make(chan message, 1)
	p.mu.Lock()
	p.lastID++
	id := p.lastID
	p.answers[id] = answer
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.answers, id)
	}()

	p.request(id, method, args...)
	select {
	case m := <-answer:
		if m.Result != nil {
			err = json.Unmarshal(m.Result, &result)
		}
		return result, errors.Join(m.Error.error(), err)
	case <-ctx.Done():
		p.send(message{ID: id, Cancel: true})
		return result, fmt.Errorf("%w: %w", contract.ErrNoAnswer, ctx.Err())
	case <-p.life.Done():
		return result, fmt.Errorf("%w: %w", contract.ErrNoAnswer, context.Cause(p.life))
	}
}

// do is call for one that has no result.
func do(ctx context.Context, p *peer, method string, args ...any) error {
	_, err := call[struct{}](ctx, p, method, args...)
	return err
}

// failure is an error on its way.
type failure struct {
	Faults   []*fault.Error `json:"faults,omitempty"`
	Text     string         `json:"text,omitempty"` // of an error that holds no fault
	NoAnswer bool           `json:"noAnswer,omitempty"`
}

func failureOf(err error) *failure {
	switch {
	case err == nil:
		return nil
	case fault.Code(err) != "":
		return &failure{Faults: fault.List(err)}
	}
	return &failure{Text: err.Error(), NoAnswer: errors.Is(err, contract.ErrNoAnswer)}
}

func (f *failure) error() error {
	switch {
	case f == nil:
		return nil
	case f.NoAnswer:
		return fmt.Errorf("%w: %s", contract.ErrNoAnswer, f.Text)
	case f.Faults == nil:
		return errors.New(f.Text)
	}
	var all []error
	for _, e := range f.Faults {
		all = append(all, e)
	}
	return errors.Join(all...)
}
