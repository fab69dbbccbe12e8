package timeline

import (
	"math"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
)

// fire acts on the keys after from and up to to, and at the start also on those at 0.
func (m *Module) fire(t *game.Tick, e game.Entity, s *script, from, to float64) {
	if from == 0 {
		from = -1
	}
	for i := range s.Tracks {
		tr := &s.Tracks[i]
		for j, end := tr.reached(from), tr.reached(to); j < end; j++ {
			switch k := &tr.Keys[j]; {
			case tr.Kind == eventTrack:
				m.Cues.Send(t, Cue{Entity: e, Name: t.Text(k.Name)})
			case tr.Kind == soundTrack:
				m.sound.Play(t, game.Asset[audio.Sound](t, k.Sound), audio.Options{Gain: k.Gain})
			case tr.Kind == cameraTrack && k.Shake > 0:
				m.cameras.Shake(t, k.Shake, shakeSeconds)
			}
		}
	}
}

// shakeSeconds is how long the shake of a camera key lasts.
const shakeSeconds = 0.5

// apply writes the field tracks. The step does the shared targets of shared
// timelines and the late phase the rest, so that an online game keeps its rule.
func (tl *Timeline) apply(t *game.Tick, owner game.Entity) {
	s := game.Load(t, scripts, tl.Script)
	if s == nil || !tl.active {
		return
	}
	for i := range s.Tracks {
		if s.Tracks[i].Kind != fieldTrack {
			continue
		}
		if err := tl.applyTrack(t, owner, &s.Tracks[i]); err != nil {
			t.Warn(s.locate(fault.List(err)[0], i))
		}
	}
}

func (tl *Timeline) applyTrack(t *game.Tick, owner game.Entity, tr *track) error {
	typ, err := field.Type(t.World, tr.Field)
	if err != nil {
		return err
	}
	late, target := t.Side() == game.Local, owner
	if tr.Entity != "" {
		if target = find(t, owner, tr.Entity); target == 0 && late {
			return fault.New("timeline-no-entity", "no entity is called %q", tr.Entity).Fix("name one so, or correct the track")
		}
	}
	if target == 0 || late != (owner.Local() || target.Local() || typ.Local) {
		return nil
	}
	ref, err := field.Find(t.World, target, tr.Field)
	if err != nil {
		return err
	}
	reached := tr.reached(tl.shown)
	from, to := &tr.Keys[max(reached-1, 0)], &tr.Keys[min(reached, len(tr.Keys)-1)]
	switch {
	case tr.parts > 0 && tr.parts <= ref.Parts():
		var progress float32
		if to.Time > from.Time {
			progress = float32((tl.shown - from.Time) / (to.Time - from.Time))
		}
		ref.Blend(from.Value.numbers, to.Value.numbers, to.Ease.At(progress), tr.parts)
	case !tl.continuing || tr.reached(tl.last) != reached: // setting allocates, so only at a new key
		return ref.Set(from.Value.written)
	}
	return nil
}

// find prefers a member of the prefab that the timeline is in, so that each instance moves its own.
func find(t *game.Tick, owner game.Entity, name string) game.Entity {
	const maxAncestors = 256 // a patch can tie parents in a knot
	for e, depth := owner, 0; e != 0 && depth < maxAncestors; e, depth = t.Parent(e), depth+1 {
		if member := t.Member(e, name); member != 0 {
			return member
		}
	}
	return t.Find(name)
}

// cut is the camera that a timeline has put in front, and the priority to give back to it.
type cut struct {
	_        struct{} `og:"name=og.TimelineCut"`
	Camera   game.Entity
	Priority int16
}

func (m *Module) switchCamera(t *game.Tick) {
	var wanted game.Entity
	for e, tl := range m.all.All() {
		s := game.Load(t, scripts, tl.Script)
		for i := 0; s != nil && tl.active && tl.State != Done && i < len(s.Tracks); i++ {
			if key, ok := s.Tracks[i].cutAt(tl.shown); ok {
				wanted = s.camera(t, e, i, key)
			}
		}
	}
	if m.cut.Read().Camera == wanted {
		return
	}
	now := m.cut.Get()
	if c := game.Get[game.Camera](t, now.Camera); c != nil {
		c.Priority = now.Priority
	}
	*now = cut{}
	if c := game.Get[game.Camera](t, wanted); c != nil {
		*now = cut{Camera: wanted, Priority: c.Priority}
		c.Priority = math.MaxInt16
	}
}

// cutAt finds the latest key that names a camera, unless that is the game's own.
func (tr *track) cutAt(time float64) (key int, ok bool) {
	for i := tr.reached(time) - 1; i >= 0 && tr.Kind == cameraTrack; i-- {
		if name := tr.Keys[i].Camera; name != nil {
			return i, *name != ""
		}
	}
	return 0, false
}
