package timeline

import (
	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
)

// check warns of the fields, cameras and sounds that a timeline names and the game lacks.
// It does so at load and when the timeline starts, so that no mistake waits for its key.
func (tl *Timeline) check(t *game.Tick, owner game.Entity) {
	starting := tl.active && !tl.continuing
	if t.Phase() != game.PhaseEdit && !starting {
		return
	}
	s := game.Load(t, timelinefile.Scripts, tl.Script)
	if s == nil {
		return
	}
	for i := range s.Tracks {
		tr := &s.Tracks[i]
		if tr.Kind == timelinefile.FieldTrack {
			if _, err := field.Blank(t.World, tr.Field); err != nil {
				t.Warn(s.Locate(fault.List(err)[0], i))
			}
		}
		for j := range tr.Keys {
			switch k := &tr.Keys[j]; {
			case tr.Kind == timelinefile.SoundTrack:
				if _, err := game.AssetStatus(t, game.Asset[audio.Sound](t, k.Sound)); err != nil {
					bad := fault.New("timeline-bad-sound", "the sound cannot be played: %w", err).
						Fix("give the path of a sound, from this file")
					t.Warn(s.LocateKey(bad, i, j))
				}
			case tr.Kind == timelinefile.CameraTrack && k.Camera != nil && *k.Camera != "":
				findCamera(t, owner, s, i, j)
			}
		}
	}
}
