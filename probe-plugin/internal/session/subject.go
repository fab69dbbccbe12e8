package session

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// subject is the held game as an expectation sees it.
type subject struct {
	*Session
	fence tally
	// provisional marks a check that will be made again if it fails, and so
	// leaves no pictures.
	provisional bool
}

func (s subject) Entity(ctx context.Context, id string) (inspect.EntityDump, error) {
	return ask[inspect.EntityDump](ctx, s.Session, inspect.MethodEntity, inspect.Target{ID: id})
}

func (s subject) Position(ctx context.Context, id string) ([3]float64, error) {
	return ask[[3]float64](ctx, s.Session, inspect.MethodPosition, inspect.Target{ID: id})
}

func (s subject) VisibleBox(ctx context.Context, id string) (expect.Box, error) {
	dump, err := s.Entity(ctx, id)
	if err != nil {
		return expect.Box{}, err
	}
	return s.visibleBox(ctx, dump.ID)
}

func (s subject) EventCount(ctx context.Context, name string) (int, error) {
	if count, seen := s.events.tally().Counts[name]; seen {
		return count - s.fence.Counts[name], nil
	}
	names, err := ask[inspect.Names](ctx, s.Session, inspect.MethodNames, nil)
	if err == nil && !slices.Contains(names.Events, name) {
		err = fmt.Errorf("the game has no event %s; %s", name, fault.Suggest(name, names.Events))
	}
	return 0, err
}

func (s subject) UI(ctx context.Context) ([]inspect.UIElement, error) {
	dump, err := s.ui(ctx)
	return slices.DeleteFunc(dump.Elements, func(e inspect.UIElement) bool { return e.Clipped }), err
}

func (s subject) Facts(ctx context.Context) (json.RawMessage, error) {
	return ask[json.RawMessage](ctx, s.Session, inspect.MethodFacts, nil)
}

func (s subject) Timings(ctx context.Context, drawn bool) (protocol.Timings, error) {
	if drawn { // a headless run draws no frame unasked
		if err := s.kernel.Call(ctx, callRenderStats, map[string]bool{"draw": true}, nil); unserved(err) {
			return protocol.Timings{}, expect.ErrNoRenderer
		}
	}
	return s.timings(ctx)
}

func (s subject) Frame(ctx context.Context, size image.Point) (image.Image, error) {
	picture, err := s.capture(ctx, frameSize{size.X, size.Y})
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(picture.PNG))
}
