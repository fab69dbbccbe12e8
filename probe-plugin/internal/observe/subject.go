package observe

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Subject returns the held game as an expectation sees it, with events counted from a fence. Only the
// form "frame" needs references.
func (g *Game) Subject(fence Tally, references expect.References) expect.Subject {
	return subject{references, g, fence}
}

type subject struct {
	expect.References
	game  *Game
	fence Tally
}

func (s subject) Entity(ctx context.Context, id string) (inspect.EntityDump, error) {
	return inspect.CallEntity.Call(ctx, s.game.Kernel, inspect.Target{ID: id})
}

func (s subject) Position(ctx context.Context, id string) ([3]float64, error) {
	at, err := inspect.CallPosition.Call(ctx, s.game.Kernel, inspect.Target{ID: id})
	return [3]float64{float64(at[0]), float64(at[1]), float64(at[2])}, err
}

func (s subject) VisibleBox(ctx context.Context, id string) (expect.Box, error) {
	dump, err := s.Entity(ctx, id)
	if err != nil {
		return expect.Box{}, err
	}
	description, err := s.game.Viewer.Describe(ctx)
	if err != nil {
		return expect.Box{}, err
	}
	for _, entity := range description.Entities {
		if entity.ID == dump.ID {
			return expect.Box(entity.Box), nil
		}
	}
	return expect.Box{}, fmt.Errorf("no pixel of %s is visible", id)
}

var errEventsLost = errors.New("the probe was restarted, and could not count the events that it missed")

func (s subject) EventCount(ctx context.Context, name string) (int, error) {
	now := s.game.Events.Tally()
	if now.Gaps != s.fence.Gaps {
		return 0, errEventsLost
	}
	if count, seen := now.Counts[name]; seen {
		return count - s.fence.Counts[name], nil
	}
	names, err := inspect.CallNames.Call(ctx, s.game.Kernel, struct{}{})
	if err == nil && !slices.Contains(names.Events, name) {
		err = fmt.Errorf("the game has no event %s; %s", name, fault.Suggest(name, names.Events))
	}
	return 0, err
}

func (s subject) UI(ctx context.Context) ([]inspect.UIElement, error) { return s.game.UIInSight(ctx) }

func (s subject) Facts(ctx context.Context) (json.RawMessage, error) {
	return inspect.CallFacts.Call(ctx, s.game.Kernel, struct{}{})
}

func (s subject) Timings(ctx context.Context, drawn bool) (protocol.Timings, error) {
	if drawn { // a headless run draws no frame unasked
		_, err := callRenderStats.Call(ctx, s.game.Kernel, renderStatsRequest{Draw: true})
		if IsUnserved(err) {
			return protocol.Timings{}, expect.ErrNoRenderer
		}
		if err != nil {
			return protocol.Timings{}, err
		}
	}
	return s.game.Timings(ctx)
}

func (s subject) Frame(ctx context.Context, size image.Point) (image.Image, error) {
	picture, err := s.game.Capture(ctx, Shot{Width: size.X, Height: size.Y})
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(picture.PNG))
}
