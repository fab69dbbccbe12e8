package stage

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
)

// Play starts the open scene from tick 0, saved or not, or the game if it has no scene. With a position, the hero
// starts there.
func (s *Stage) Play(ctx context.Context, hero string, at []float32, paused bool) error {
	doc, err := s.scene(ctx)
	if fault.Code(err) == codeNoScene && len(at) == 0 {
		err = nil
	}
	if err != nil {
		return err
	}
	if len(at) > 0 && hero == "" {
		hero, err = s.heroOf(ctx, doc)
		if err != nil {
			return err
		}
	}
	if err := s.carryOver(ctx); err != nil {
		return err
	}
	if err := s.restarts.start(ctx, s.workspace.Texts()); err != nil {
		return err
	}
	if s.restarts.failure != nil {
		failure := *s.restarts.failure
		failure.Code = "scene-unplayable"
		s.state.On = true
		return &failure
	}
	if len(at) > 0 {
		if err := s.apply(ctx, inspect.EditTeleport, inspect.Teleport{ID: hero, Position: at}); err != nil {
			return err
		}
	}
	return s.beginPlay(ctx, paused)
}

// beginPlay takes what has been set so far for part of the start, and not for a change made in play.
func (s *Stage) beginPlay(ctx context.Context, paused bool) (err error) {
	s.state.On = false
	s.state.Settled, err = inspect.CallTunings.Call(ctx, s.kernel, struct{}{})
	if err != nil {
		return err
	}
	return s.clock.Pause(ctx, paused)
}

// heroOf returns the entity that the camera follows, or else the one that is called player or hero, or else the first
// character.
func (s *Stage) heroOf(ctx context.Context, doc *scenedoc.Scene) (string, error) {
	nodes := doc.Outline()
	for _, node := range nodes {
		rig := slices.IndexFunc(node.Components, followsATarget)
		if rig < 0 {
			continue
		}
		detail, _ := doc.Detail(node.ID) // it was just listed
		follow, _ := detail.Components[node.Components[rig]].(map[string]any)
		if target, _ := follow["target"].(string); target != "" {
			return target, nil
		}
	}
	for _, name := range []string{"player", "hero"} {
		if _, err := inspect.CallPosition.Call(ctx, s.kernel, inspect.Target{ID: name}); err == nil {
			return name, nil
		}
	}
	for _, node := range nodes {
		if slices.ContainsFunc(node.Components, func(c string) bool { return strings.HasPrefix(c, "og.Character") }) {
			return node.ID, nil
		}
	}
	return "", fault.New("scene-no-hero", "nothing says which entity the player is").
		Fix(`call it "player", have the camera follow it, or select it`)
}

func followsATarget(component string) bool {
	return component == "og.CameraFollow" || component == "og.OrbitCamera"
}

// Recall starts again as a recording did, for the caller to play its edits.
func (s *Stage) Recall(ctx context.Context, boot json.RawMessage) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	if err := s.carryOver(ctx); err != nil {
		return err
	}
	restart := inspect.Restart{Drafts: inspect.Drafts{Texts: s.workspace.Texts()}, Boot: boot}
	if err := s.restarts.restart(ctx, restart); err != nil {
		return err
	}
	return s.beginPlay(ctx, true)
}
