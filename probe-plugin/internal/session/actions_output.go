package session

import (
	"context"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// outputActions write what they see into files.
type outputActions struct {
	game  *observe.Game
	files *Files
}

func (a outputActions) table() map[string]action {
	return map[string]action{
		"screenshot":  {"[:path][:full|:long edge]", "Write a PNG of this tick.", a.screenshot},
		"describe":    {"[:path]", "Write what the frame shows, as JSON.", a.describe},
		"dump_world":  {"[:path]", "Write the world's tables, systems and resources.", a.dump},
		"dump_entity": {":<entity>[:path]", "Write every field of an entity.", a.dumpEntity},
		"dump_ui":     {"[:path]", "Write the UI tree.", a.dump},
		"dump_desync": {"[:path]", "Write the room's first desync.", a.dump},
		"get":         {":<Resource[.field] or entity[.Component[.field]]>[:path]", "Write one value.", a.get},
		"save_scene": {
			"[:path][:spawned]", "Write the scenes back from the world, or the first one to a path.", a.saveScene,
		},
	}
}

var notPNG = []string{".jpg", ".jpeg", ".gif", ".bmp", ".webp"}

func (a outputActions) screenshot(ctx context.Context, c cue) error {
	name, size, err := a.nameAndSize(c.Args)
	if err != nil {
		return err
	}
	if slices.Contains(notPNG, strings.ToLower(path.Ext(name))) {
		return fault.New(script.CodeArguments, "a screenshot is a PNG").Fix("end its name in .png")
	}
	picture, err := a.game.Capture(ctx, size)
	if errors.Is(err, expect.ErrNoRenderer) {
		a.files.skip(a.files.name(c.Action, name, "png"), expect.ErrNoRenderer.Error())
		return nil
	}
	if err != nil {
		return err
	}
	return a.files.output(c.Action, name, "png", picture.PNG)
}

// nameAndSize reads "[path][:full|:long edge]".
func (a outputActions) nameAndSize(args []string) (name string, size observe.Shot, err error) {
	if len(args) == 0 {
		return "", size, nil
	}
	name, last := strings.Join(args[:len(args)-1], ":"), args[len(args)-1]
	edge, notNumber := strconv.Atoi(last)
	switch {
	case last == "full":
		return name, size, nil
	case notNumber != nil:
		return strings.Join(args, ":"), size, nil
	case edge < 1 || edge > observe.MaxFrameEdge:
		return "", size, script.ErrArguments
	}
	width, height := a.game.Kernel.Settings.Width, a.game.Kernel.Settings.Height
	scale := func(n int) int { return max(1, int(math.Round(float64(n*edge)/float64(max(width, height))))) }
	return name, observe.Shot{Width: scale(width), Height: scale(height)}, nil
}

func (a outputActions) describe(ctx context.Context, c cue) error {
	description, err := a.game.Viewer.Describe(ctx)
	if err != nil {
		return err
	}
	return a.files.outputJSON(c.Action, c.Rest(0), description)
}

func (a outputActions) dump(ctx context.Context, c cue) error {
	dump, err := a.game.Dump(ctx, strings.TrimPrefix(c.Action, "dump_"), "")
	if err != nil {
		return err
	}
	return a.files.outputJSON(c.Action, c.Rest(0), dump)
}

func (a outputActions) dumpEntity(ctx context.Context, c cue) error {
	if len(c.Args) == 0 {
		return script.ErrArguments
	}
	dump, err := a.game.Dump(ctx, "entity", c.Args[0])
	if err != nil {
		return err
	}
	return a.files.outputJSON(c.Action, c.Rest(1), dump)
}

func (a outputActions) get(ctx context.Context, c cue) error {
	if len(c.Args) == 0 {
		return script.ErrArguments
	}
	value, err := inspect.CallGet.Call(ctx, a.game.Kernel, inspect.Path{Path: c.Args[0]})
	if err != nil {
		return err
	}
	return a.files.outputJSON(c.Action, c.Rest(1), value)
}

// saveScene writes every scene over its source or, given a path, only the first, into the output folder.
func (a outputActions) saveScene(ctx context.Context, c cue) error {
	var request inspect.SaveScene
	if n := len(c.Args); n > 0 && c.Args[n-1] == "spawned" {
		request.Spawned, c.Args = true, c.Args[:n-1]
	}
	request.Write = c.Rest(0) == ""
	saved, err := SaveScene(ctx, a.game.Kernel, request)
	if err != nil {
		return err
	}
	for _, reason := range saved.Skipped {
		a.game.Kernel.Log.Warn("save_scene skipped " + reason)
	}
	if request.Write {
		return nil
	}
	_, err = a.files.write(c.Rest(0), []byte(saved.Text))
	return err
}
