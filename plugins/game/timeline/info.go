package timeline

import (
	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
)

// Info describes a timeline's file.
type Info struct {
	Duration float64
	Loop     bool
	Tracks   []TrackInfo
}

// TrackInfo describes one track.
type TrackInfo struct {
	Kind          string // "field", "event", "sound" or "camera"
	Entity, Field string
	Keys          int
}

// Info loads a script and describes it. It warns and gives zero if that fails.
func (m *Module) Info(t *game.Tick, id asset.Timeline) Info {
	s := game.Load(t, timelinefile.Scripts, id)
	if s == nil {
		return Info{}
	}
	info := Info{Duration: s.Duration, Loop: s.Loop}
	for _, tr := range s.Tracks {
		info.Tracks = append(info.Tracks, TrackInfo{tr.Kind, tr.Entity, tr.Field, len(tr.Keys)})
	}
	return info
}
