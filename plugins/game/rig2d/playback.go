package rig2d

import (
	"errors"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Skeleton](g, side, game.Without[scene.Parts]())
	skeletons := game.Query2[Skeleton, scene.Parts](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(scene.Parts{})
		}
		for e, row := range skeletons.Rows() {
			s, parts := row.Get()
			if rig := game.Load(t, dragonbones.Rigs, s.Rig); rig != nil {
				m.report(t, s.Rig, rig)
				m.advance(t, e, s, clipOf(t, s, rig, s.Clip))
				m.assemble(t, e, s, rig)
				m.draw(t, parts, rig)
			}
		}
	}
}

// report warns of what a rig has that is not drawn: once, since putting that into words allocates.
func (m *Module) report(t *game.Tick, id Rig, rig *dragonbones.Rig) {
	if len(rig.Skipped) > 0 && !errors.Is(m.reported[id], rig.Skipped[0]) {
		m.reported[id] = rig.Skipped[0]
		for _, skipped := range rig.Skipped {
			t.Warn(skipped)
		}
	}
}

// tolerance makes a second 60 ticks, though 1/60 is not exact.
const tolerance = 1e-5

func (m *Module) advance(t *game.Tick, e game.Entity, s *Skeleton, clip *dragonbones.Clip) {
	if s.Paused || t.Dt == 0 {
		return
	}
	step := float64(s.Speed * t.Dt)
	s.fade.Time += step
	s.fade.Left -= t.Dt
	if s.fade.Left <= 0 {
		s.fade = fading{}
	}
	if !(step > 0) {
		return
	}
	if clip == nil || s.Done {
		s.overtime += step
		return
	}
	s.overtime = 0
	from := s.Time
	end := float64(clip.Plays) * clip.Duration
	s.Time += step
	s.Done = clip.Plays > 0 && s.Time >= end-tolerance
	if s.Done {
		s.Time = end
	}
	for _, event := range clip.Events {
		if now := passes(clip, event.Time, s.Time); now > 0 && (from == 0 || now > passes(clip, event.Time, from)) {
			m.Cues.Send(t, Cue{Entity: e, Clip: t.Text(clip.Name), Name: t.Text(event.Name)})
		}
	}
	if s.Done {
		m.Ended.Send(t, Ended{Entity: e, Clip: t.Text(clip.Name)})
	}
}

// passes counts how often a clip has reached one of its moments after playing for a time.
func passes(clip *dragonbones.Clip, moment, time float64) float64 {
	count := max(0, 1+math.Floor((time+tolerance-moment)/max(clip.Duration, 1e-3)))
	if clip.Plays > 0 {
		return min(count, float64(clip.Plays))
	}
	return count
}
