package timeline

import (
	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// shakeSeconds is how long the shake of a camera key lasts.
const shakeSeconds = 0.5

// apply writes the field tracks. The step does the shared targets of shared
// timelines and the late phase the rest, so that an online game keeps its rule.
func (tl *Timeline) apply(t *game.Tick, owner game.Entity) {
	s := game.Load(t, timelinefile.Scripts, tl.Script)
	if s == nil || !tl.active {
		return
	}
	for i := range s.Tracks {
		if s.Tracks[i].Kind != timelinefile.FieldTrack {
			continue
		}
		if err := tl.applyTrack(t, owner, &s.Tracks[i]); err != nil {
			t.Warn(s.Locate(fault.List(err)[0], i))
		}
	}
}

func (tl *Timeline) applyTrack(t *game.Tick, owner game.Entity, tr *timelinefile.Track) error {
	typ, err := field.Type(t.World, tr.Field)
	if err != nil {
		return err
	}
	late := t.Side() == game.Local
	target := owner
	if tr.Entity != "" {
		target = find(t, owner, tr.Entity)
		if target == 0 && late {
			return fault.New("timeline-no-entity", "no entity is called %q", tr.Entity).
				Fix("name one so, or correct the track")
		}
	}
	if target == 0 || late != (owner.Local() || target.Local() || typ.Local) {
		return nil
	}
	ref, err := field.Find(t.World, target, tr.Field)
	if err != nil {
		return err
	}
	reached := tr.Reached(tl.shown)
	from := &tr.Keys[max(reached-1, 0)]
	to := &tr.Keys[min(reached, len(tr.Keys)-1)]
	switch {
	case tr.Parts > 0 && tr.Parts <= ref.Parts():
		var progress float32
		if to.Time > from.Time {
			progress = float32((tl.shown - from.Time) / (to.Time - from.Time))
		}
		ref.Blend(from.Value.Numbers, to.Value.Numbers, to.Ease.At(progress), tr.Parts)
	case !tl.continuing || tr.Reached(tl.last) != reached: // setting allocates, so only at a new key
		return ref.Set(from.Value.Written)
	}
	return nil
}

// find prefers a member of the prefab that the timeline is in, so that each instance moves its own.
func find(t *game.Tick, owner game.Entity, name string) game.Entity {
	e := owner
	for depth := 0; e != 0 && depth < scenefile.MaxAncestors; depth++ { // a patch can tie parents in a knot
		if member := t.Member(e, name); member != 0 {
			return member
		}
		e = t.Parent(e)
	}
	return t.Find(name)
}

// fire acts on the keys after from and up to to, and at the start also on those at 0.
func (m *Module) fire(t *game.Tick, e game.Entity, s *timelinefile.Script, from, to float64) {
	if from == 0 {
		from = -1
	}
	for i := range s.Tracks {
		tr := &s.Tracks[i]
		passed := tr.Keys[tr.Reached(from):tr.Reached(to)]
		for j := range passed {
			switch k := &passed[j]; {
			case tr.Kind == timelinefile.EventTrack:
				m.Cues.Send(t, Cue{Entity: e, Name: t.Text(k.Name)})
			case tr.Kind == timelinefile.SoundTrack:
				m.playSound(t, k)
			case tr.Kind == timelinefile.CameraTrack && k.Shake > 0:
				m.cameras.Shake(t, k.Shake, shakeSeconds)
			}
		}
	}
}

func (m *Module) playSound(t *game.Tick, k *timelinefile.Key) {
	gain := float32(1)
	if k.Gain != nil {
		gain = *k.Gain
	}
	if gain > 0 {
		m.sound.Play(t, game.Asset[audio.Sound](t, k.Sound), audio.Options{Gain: gain})
	}
}
