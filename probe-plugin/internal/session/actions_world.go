package session

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// worldActions change the world directly.
type worldActions struct {
	game   *observe.Game
	editor *Editor
}

func (a worldActions) table() map[string]action {
	return map[string]action{
		"teleport":     {":<entity>:x,y[,z]", "Move an entity.", a.teleport},
		"frame_entity": {":<entity>", "Turn the camera to an entity.", a.frame},
		"set":          {":<entity.Component or Resource>.<field>=<value>", "Set a field, within its range.", a.set},
		"seed":         {":<n>", "Restart the world's random numbers.", a.seed},
		"apply_edit":   {":<name>:<JSON>", "Apply an edit as a replay holds it.", a.applyEdit},
	}
}

func (a worldActions) set(ctx context.Context, c cue) error {
	path, value, assigns := strings.Cut(c.Rest(0), "=")
	if !assigns {
		return script.ErrArguments
	}
	return a.editor.Apply(ctx, inspect.EditSet, inspect.Assignment{Path: strings.TrimSpace(path), Value: value})
}

func (a worldActions) teleport(ctx context.Context, c cue) error {
	position := script.Numbers[float32](c.Rest(1))
	if len(position) != 2 && len(position) != 3 {
		return script.ErrArguments
	}
	return a.editor.Apply(ctx, inspect.EditTeleport, inspect.Teleport{ID: c.Args[0], Position: position})
}

func (a worldActions) frame(ctx context.Context, c cue) error {
	sphere, err := a.game.Viewer.Sphere(ctx, c.Rest(0))
	if err != nil {
		return err
	}
	return a.editor.Apply(ctx, inspect.EditFrame, inspect.Frame{ID: c.Rest(0), Sphere: sphere})
}

func (a worldActions) seed(ctx context.Context, c cue) error {
	seed, err := strconv.ParseUint(c.Rest(0), 10, 64)
	if err != nil {
		return script.ErrArguments
	}
	return a.editor.Apply(ctx, inspect.EditSeed, inspect.Seed{Seed: seed})
}

// kernelEdits are not a script's to make.
var kernelEdits = []string{contract.EditBoot, contract.EditAdopt, contract.EditAssets}

func (a worldActions) applyEdit(ctx context.Context, c cue) error {
	data := json.RawMessage(c.Rest(1))
	if !json.Valid(data) || slices.Contains(kernelEdits, c.Args[0]) {
		return script.ErrArguments
	}
	return a.editor.Apply(ctx, c.Args[0], data)
}
