package main

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/timeline"
	"github.com/ogkernel/ogkernel/plugins/game/ui"
)

// The story is a timeline, story.toml, that plays in the title's scene. The name
// of each of its events is the key of a caption.

func (s *skyhop) addStory(g *game.Game) {
	timelines := timeline.Use(g)
	g.System("story", func(t *game.Tick) {
		for cue := range timelines.Cues.All() {
			s.run.Get().Caption = cue.Name
		}
		if timelines.Ended.Any(t) {
			s.enter(t, 1)
		}
	})
}

func (s *skyhop) tellStory(t *game.Tick) {
	s.run.Get().Stage = story
	t.Spawn(timeline.New(t, "story.toml"))
}

func (s *skyhop) captions(t *game.Tick, f *ui.Frame, run *Run) {
	f.Menu("story", func() {
		if run.Caption != 0 {
			f.With("bottom subtitle").ID("caption").Label(f.T(run.Caption.In(t)))
		}
		if f.With("top-right skip").Button("skip", f.T("story.skip")) || f.Back() {
			s.goTo.Send(t, GoTo{Level: 1})
		}
	})
}
