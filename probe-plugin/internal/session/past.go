package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

type historyParams struct {
	Entity string `json:"entity,omitempty"` // left out for a resource
	Field  string `json:"field"`
	Ticks  uint64 `json:"ticks,omitempty"` // how far to look back
}

// history runs the last ticks again while the game watches a field, and so ends
// where it began.
func (s *Session) history(ctx context.Context, p historyParams) (inspect.History, error) {
	path := inspect.Path{Path: p.Field}
	if p.Entity != "" {
		path.Path = p.Entity + "." + p.Field
	}
	if err := s.kernel.Call(ctx, inspect.MethodGet, path, nil); err != nil {
		return inspect.History{}, err
	}
	now := s.status.Tick
	from := max(s.status.First, now-min(now, cmp.Or(p.Ticks, protocol.MaxAdvance)))
	s.detour.Lock()
	defer s.detour.Unlock()
	s.events.deaf.Store(true)
	defer s.events.deaf.Store(false)
	if _, err := s.kernel.Seek(ctx, from, false); err != nil {
		return inspect.History{}, err
	}
	unwatched := s.kernel.Call(ctx, inspect.MethodWatch, path, nil)
	stranded := s.jumped(s.kernel.Seek(ctx, now, true))
	history, err := ask[inspect.History](ctx, s, inspect.MethodWatch, inspect.Path{})
	return history, errors.Join(unwatched, stranded, err)
}

func (s *Session) journal(ctx context.Context, p struct {
	From uint64 `json:"from,omitempty"`
}) ([]protocol.Edit, error) {
	journalled, err := s.kernel.Edits(ctx, p.From)
	edits := []protocol.Edit{}
	for _, e := range journalled {
		edit := protocol.Edit{Tick: e.Tick, Name: e.Name}
		if json.Valid(e.Data) {
			edit.Data = e.Data
		}
		edits = append(edits, edit)
	}
	return edits, err
}
