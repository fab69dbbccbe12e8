package session

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// ask calls a method that another plugin serves.
func ask[R any](ctx context.Context, s *Session, method string, params any) (result R, err error) {
	err = s.kernel.Call(ctx, method, params, &result)
	return result, err
}

// askOptional is ask, except that it returns the zero R when nobody serves the method.
func askOptional[R any](ctx context.Context, s *Session, method string, params any) (R, error) {
	result, err := ask[R](ctx, s, method, params)
	if unserved(err) {
		err = nil
	}
	return result, err
}

func unserved(err error) bool { return fault.Code(err) == plugins.CodeNotServed }

// edit has the game apply an edit, and returns its answer.
func (s *Session) edit(ctx context.Context, name string, data any) (json.RawMessage, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	if made, err := s.madeBefore(ctx, name, encoded); made || err != nil {
		return nil, err
	}
	return s.kernel.Edit(ctx, name, encoded)
}

// apply is edit where the answer does not matter.
func (s *Session) apply(ctx context.Context, name string, data any) error {
	_, err := s.edit(ctx, name, data)
	if err == nil && name == plugins.EditInput {
		s.Accepted++
	}
	return err
}

func (s *Session) inject(ctx context.Context, event input.Event) error {
	if err := event.Validate(); err != nil {
		return err
	}
	return s.apply(ctx, plugins.EditInput, event)
}
