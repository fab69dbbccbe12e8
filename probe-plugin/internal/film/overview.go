package film

import (
	"context"
	"math"

	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// View is a picture of part of the world, without perspective.
type View struct {
	Centre        [3]float32
	Height        float32 // of the world, from the picture's top to its bottom
	FromAbove     bool    // with -Z at the top, rather than from the front
	Width, Pixels int     // of the picture: across, and down
}

// Overview starts a game, lets it play for some ticks, and pictures it through a camera of its own. The picture has the
// shape of the game's surface, so it is larger than the view on two sides.
func Overview(ctx context.Context, options client.Options, ticks int, view View) (png []byte, err error) {
	game, err := start(ctx, options)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	for ; ticks > 0; ticks -= answers.MaxAdvance {
		if err := game.Do(ctx, "advance", map[string]int{"steps": min(ticks, answers.MaxAdvance)}, nil); err != nil {
			return nil, err
		}
	}
	var surface protocol.Capture
	if err := game.Do(ctx, "capture", nil, &surface); err != nil {
		return nil, err
	}
	width := max(view.Width, view.Pixels*surface.Width/surface.Height)
	height := width * surface.Height / surface.Width
	worldHeight := view.Height * float32(height) / float32(view.Pixels)
	rotation := [4]float32{0, 0, 0, 1}
	if view.FromAbove {
		rotation = [4]float32{-math.Sqrt2 / 2, 0, 0, math.Sqrt2 / 2}
	}
	type object = map[string]any
	camera := object{"local": true, "components": object{
		"og.Transform": object{"position": view.Centre, "rotation": rotation},
		"og.Camera":    object{"height": worldHeight, "priority": math.MaxInt16},
	}}
	if err := game.Do(ctx, "spawn", camera, nil); err != nil {
		return nil, err
	}
	var frame protocol.Capture
	err = game.Do(ctx, "capture", object{"width": width, "height": height, "noUI": true}, &frame)
	return frame.PNG, err
}
