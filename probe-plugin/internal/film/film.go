// Package film takes the pictures that reports show.
package film

import (
	"context"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

const (
	stripFrames = 8
	stripWidth  = 320 // pixels
)

// ErrNoRenderer is why a machine without OpenGL takes no pictures.
var ErrNoRenderer = errors.New("there is no renderer")

// start starts a game that can draw.
func start(ctx context.Context, options client.Options) (*client.Client, error) {
	game, err := client.Start(ctx, options)
	if err == nil && game.Hello.Tier == "none" {
		game.Close()
		return nil, ErrNoRenderer
	}
	return game, err
}

// Strip starts a game that plays a replay, and pictures evenly spaced ticks up to its end or a last one.
func Strip(ctx context.Context, replaying client.Options, last uint64) (frames []protocol.Capture, err error) {
	game, err := start(ctx, replaying)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	var surface protocol.Capture
	var status answers.Status
	if err := game.Do(ctx, "capture", nil, &surface); err != nil {
		return nil, err
	}
	if err := game.Call(ctx, "status", nil, &status); err != nil {
		return nil, err
	}
	last = max(min(last, status.Last), status.First)
	var ticks []uint64
	for i := range uint64(stripFrames) {
		ticks = append(ticks, status.First+(last-status.First)*i/(stripFrames-1))
	}
	size := map[string]int{"width": stripWidth, "height": max(1, stripWidth*surface.Height/surface.Width)}
	for _, tick := range slices.Compact(ticks) {
		var frame protocol.Capture
		if err := game.Do(ctx, "seek", map[string]uint64{"tick": tick}, nil); err != nil {
			return frames, err
		}
		if err := game.Do(ctx, "capture", size, &frame); err != nil {
			return frames, err
		}
		frames = append(frames, frame)
	}
	return frames, nil
}
