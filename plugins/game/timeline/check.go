package timeline

import (
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
)

// check warns of the fields, cameras and sounds that a timeline names and the game lacks.
// It does so at load and when the timeline starts, so that no mistake waits for its key.
func (tl *Timeline) check(t *game.Tick, owner game.Entity) {
	if t.Phase() != game.PhaseEdit && (!tl.active || tl.continuing) {
		return
	}
	s := game.Load(t, scripts, tl.Script)
	for i := 0; s != nil && i < len(s.Tracks); i++ {
		tr := &s.Tracks[i]
		if tr.Kind == fieldTrack {
			if _, err := field.Blank(t.World, tr.Field); err != nil {
				t.Warn(s.locate(fault.List(err)[0], i))
			}
		}
		for j := range tr.Keys {
			switch k := &tr.Keys[j]; {
			case tr.Kind == soundTrack:
				if _, err := game.AssetStatus(t, game.Asset[audio.Sound](t, k.Sound)); err != nil {
					t.Warn(s.locateKey(fault.New("timeline-bad-sound", "the sound cannot be played: %w", err).Fix("give the path of a sound, from this file"), i, j))
				}
			case tr.Kind == cameraTrack && k.Camera != nil && *k.Camera != "":
				s.camera(t, owner, i, j)
			}
		}
	}
}

// camera finds the camera that a key names, or warns and gives zero.
func (s *script) camera(t *game.Tick, owner game.Entity, track, key int) game.Entity {
	name := *s.Tracks[track].Keys[key].Camera
	e := find(t, owner, name)
	if game.Read[game.Camera](t, e) == nil {
		t.Warn(s.locateKey(fault.New("timeline-no-camera", "no camera is called %q", name).Fix("name an entity with an og.Camera so, or correct the key"), track, key))
		return 0
	}
	return e
}
