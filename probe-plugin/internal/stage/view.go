package stage

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// beforeLook names the snapshot to which the world returns after it has been pictured.
const beforeLook = "before the editor's look"

// Shot says how to look at the open scene.
type Shot struct {
	Camera inspect.Camera `json:"camera"`
	Width  int            `json:"width"`
	Height int            `json:"height"`
}

// Preview is a value that is shown, and not yet an edit.
type Preview struct {
	ID    string          `json:"id,omitempty"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}

// glance runs some work that may change the world, and then puts that back.
func (s *Stage) glance(ctx context.Context, work func() error) error {
	if _, err := s.editing(ctx); err != nil {
		return err
	}
	if _, err := s.kernel.Snapshot(ctx, beforeLook); err != nil {
		return err
	}
	err := work()
	_, stranded := s.kernel.Restore(ctx, beforeLook)
	return errors.Join(err, stranded)
}

func (s *Stage) apply(ctx context.Context, edit string, data any) error {
	encoded, err := json.Marshal(data)
	if err == nil {
		_, err = s.kernel.Edit(ctx, edit, encoded)
	}
	return err
}

func (s *Stage) aim(ctx context.Context, shot Shot, previews []Preview) error {
	if min(shot.Width, shot.Height) < 1 || max(shot.Width, shot.Height) > observe.MaxFrameEdge {
		return fault.New(plugins.CodeInvalidParams, "a shot is 1 to %d pixels each way", observe.MaxFrameEdge)
	}
	look := inspect.Look{Camera: shot.Camera, Width: shot.Width, Height: shot.Height}
	for _, p := range previews {
		path := p.Path
		if p.ID != "" {
			path = p.ID + "." + p.Path
		}
		look.Preview = append(look.Preview, inspect.Assignment{Path: path, Value: string(p.Value)})
	}
	return s.apply(ctx, inspect.EditLook, look)
}

// Picture is the open scene from an editor's camera.
type Picture struct {
	PNG     []byte  `json:"png" doc:"Null without a renderer."`
	Outline []int32 `json:"outline" doc:"The pixels that show the entities asked about, in runs of y, x and length."`
}

// View pictures the open scene, with some values previewed, and finds the pixels of some entities and their children.
func (s *Stage) View(ctx context.Context, shot Shot, previews []Preview, outlined []string) (p Picture, err error) {
	p.Outline = []int32{}
	err = s.glance(ctx, func() error {
		if err := s.aim(ctx, shot, previews); err != nil {
			return err
		}
		capture, err := s.game.Capture(ctx, observe.Shot{})
		p.PNG = capture.PNG
		if err != nil && !errors.Is(err, expect.ErrNoRenderer) {
			return err
		}
		if len(outlined) == 0 {
			return nil
		}
		view, pixels, err := s.game.Viewer.Identify(ctx)
		if err == nil {
			p.Outline = runsOf(pixels, shot.Width, familyOf(view, outlined))
		}
		return err
	})
	return p, err
}

// familyOf returns a test for being one of some entities, or under one.
func familyOf(view *world.View, ids []string) func(world.Entity) bool {
	known := map[world.Entity]bool{}
	for _, id := range ids {
		known[view.Find(id)] = true
	}
	known[0] = false
	var belongs func(e world.Entity) bool
	belongs = func(e world.Entity) bool {
		if _, seen := known[e]; !seen {
			known[e] = false // in case its parents are a loop
			known[e] = belongs(view.Parent(e))
		}
		return known[e]
	}
	return belongs
}

// runsOf lists the runs of pixels, along each row, whose entities pass a test.
func runsOf(pixels []world.Entity, width int, wanted func(world.Entity) bool) []int32 {
	runs := []int32{}
	y := int32(0)
	for row := range slices.Chunk(pixels, width) {
		var previous world.Entity
		inside := false
		for x, e := range row {
			if e != previous && wanted(e) != inside {
				inside = !inside
				if inside {
					runs = append(runs, y, int32(x), 0)
				}
			}
			previous = e
			if inside {
				runs[len(runs)-1]++
			}
		}
		y++
	}
	return runs
}

// Pick tells what shows at a pixel of a shot, or nil.
func (s *Stage) Pick(ctx context.Context, shot Shot, x, y float32) (picked *render.PickResult, err error) {
	err = s.glance(ctx, func() error {
		if err := s.aim(ctx, shot, nil); err != nil {
			return err
		}
		picked, err = s.game.Viewer.Pick(ctx, x, y)
		return err
	})
	return picked, err
}

// Within lists the entities of which something shows, and all that shows is inside a box of a shot.
func (s *Stage) Within(ctx context.Context, shot Shot, box image.Rectangle) (ids []string, err error) {
	ids = []string{}
	err = s.glance(ctx, func() error {
		if err := s.aim(ctx, shot, nil); err != nil {
			return err
		}
		view, pixels, err := s.game.Viewer.Identify(ctx)
		if err != nil {
			return err
		}
		for e, bounds := range boundsOf(pixels, shot.Width) {
			if bounds.In(box) {
				ids = append(ids, view.ID(e))
			}
		}
		return nil
	})
	slices.Sort(ids)
	return ids, err
}

// boundsOf returns the box round the pixels of each entity.
func boundsOf(pixels []world.Entity, width int) map[world.Entity]image.Rectangle {
	bounds := map[world.Entity]image.Rectangle{}
	for start := 0; start < len(pixels); {
		e, end := pixels[start], start+1
		for end%width != 0 && pixels[end] == e {
			end++
		}
		if x, y := start%width, start/width; e != 0 {
			bounds[e] = bounds[e].Union(image.Rect(x, y, x+end-start, y+1))
		}
		start = end
	}
	return bounds
}
