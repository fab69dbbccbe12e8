package timeline

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// cut is the camera that a timeline has put in front, and the priority to give back to it.
type cut struct {
	_        struct{} `og:"name=og.TimelineCut"`
	Camera   game.Entity
	Priority int16
}

func (m *Module) switchCamera(t *game.Tick) {
	wanted := m.wantedCamera(t)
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

// wantedCamera is the one that the last of the timelines to hold a camera has cut to, or zero.
func (m *Module) wantedCamera(t *game.Tick) (wanted game.Entity) {
	for e, tl := range m.all.All() {
		s := game.Load(t, timelinefile.Scripts, tl.Script)
		if s == nil || !tl.active || tl.State == Done {
			continue
		}
		for i := range s.Tracks {
			if key, ok := latestCut(&s.Tracks[i], tl.shown); ok {
				wanted = findCamera(t, e, s, i, key)
			}
		}
	}
	return wanted
}

// latestCut finds the latest key that names a camera, unless that is the game's own.
func latestCut(tr *timelinefile.Track, time float64) (key int, ok bool) {
	if tr.Kind != timelinefile.CameraTrack {
		return 0, false
	}
	for i := tr.Reached(time) - 1; i >= 0; i-- {
		if name := tr.Keys[i].Camera; name != nil {
			return i, *name != ""
		}
	}
	return 0, false
}

// findCamera finds the camera that a key names, or warns and gives zero.
func findCamera(t *game.Tick, owner game.Entity, s *timelinefile.Script, track, key int) game.Entity {
	name := *s.Tracks[track].Keys[key].Camera
	e := find(t, owner, name)
	if game.Read[game.Camera](t, e) == nil {
		missing := fault.New("timeline-no-camera", "no camera is called %q", name).
			Fix("name an entity with an og.Camera so, or correct the key")
		t.Warn(s.LocateKey(missing, track, key))
		return 0
	}
	return e
}
