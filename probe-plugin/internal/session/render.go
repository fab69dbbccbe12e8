package session

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Limits on pictures.
const (
	maxFrameEdge   = 4096 // pixels
	maxSweepValues = 64
)

// frameSize is the size of a picture; the zero value is the surface's.
type frameSize struct {
	Width  int `json:"width,omitempty" range:"0,4096"`
	Height int `json:"height,omitempty" range:"0,4096"`
}

const callRenderStats = "og.render.stats"

// renderStats is what the renderer says of its last frame.
type renderStats struct {
	Tier      string
	Render    float64
	Passes    []inspect.Timing
	GPUPasses []inspect.Timing
	Triangles int
	Hidden    bool
}

func (s *Session) renderStats(ctx context.Context) (renderStats, error) {
	return askOptional[renderStats](ctx, s, callRenderStats, nil)
}

// capture draws the held tick. Without a renderer its error is expect.ErrNoRenderer.
func (s *Session) capture(ctx context.Context, size frameSize) (protocol.Capture, error) {
	if (size.Width == 0) != (size.Height == 0) {
		return protocol.Capture{}, invalidParams("give both width and height, or neither")
	}
	picture, err := ask[protocol.Capture](ctx, s, "capture", size)
	if unserved(err) {
		err = fault.New("no-renderer", "%w", expect.ErrNoRenderer)
	}
	return picture, err
}

type sweepParams struct {
	ID        string            `json:"id"`
	Parameter string            `json:"parameter"`
	Values    []json.RawMessage `json:"values"`
	Steps     uint64            `json:"steps" range:"0,3600"`
	Width     int               `json:"width,omitempty" range:"0,4096"`
	Height    int               `json:"height,omitempty" range:"0,4096"`
}

// sweep pictures the same ticks for each value of a tunable, and leaves the world as it was.
func (s *Session) sweep(ctx context.Context, p sweepParams) (sweep protocol.Sweep, err error) {
	if len(p.Values) == 0 || len(p.Values) > maxSweepValues {
		return sweep, invalidParams("there are %d values; give 1 to %d", len(p.Values), maxSweepValues)
	}
	if s.status.InRoom {
		return sweep, fault.New(plugins.CodeRefused, "a sweep rewinds the world, which a room does not allow")
	}
	s.detour.Lock()
	defer s.detour.Unlock()
	const start = "sweep"
	if _, err := s.kernel.Snapshot(ctx, start); err != nil {
		return sweep, err
	}
	for _, value := range p.Values {
		frame, failure := s.try(ctx, p, value)
		_, err = s.kernel.Restore(ctx, start)
		if err = errors.Join(failure, err); err != nil {
			break
		}
		sweep.Frames = append(sweep.Frames, protocol.SweepFrame{Value: value, Tick: frame.Tick, PNG: frame.PNG})
	}
	return sweep, errors.Join(err, s.kernel.Forget(ctx, start))
}

func (s *Session) try(ctx context.Context, p sweepParams, value json.RawMessage) (protocol.Capture, error) {
	if err := s.apply(ctx, inspect.EditPatch, inspect.Patch{ID: p.ID, Parameter: p.Parameter, Value: value}); err != nil {
		return protocol.Capture{}, err
	}
	if _, err := s.kernel.Advance(ctx, p.Steps, true); err != nil {
		return protocol.Capture{}, err
	}
	return s.capture(ctx, frameSize{p.Width, p.Height})
}
