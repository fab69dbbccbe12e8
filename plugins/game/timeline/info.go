package timeline

import (
	"io/fs"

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
	s := game.Load(t, scripts, id)
	if s == nil {
		return Info{}
	}
	info := Info{Duration: s.Duration, Loop: s.Loop}
	for _, tr := range s.Tracks {
		info.Tracks = append(info.Tracks, TrackInfo{tr.Kind, tr.Entity, tr.Field, len(tr.Keys)})
	}
	return info
}

// Check reads a timeline's file, for tools, and returns the sounds that it names.
func Check(fsys fs.FS, path string) (sounds []string, err error) {
	s, err := loadScript(fsys, path)
	if err != nil {
		return nil, err
	}
	for _, track := range s.Tracks {
		for _, key := range track.Keys {
			if key.Sound != "" {
				sounds = append(sounds, key.Sound)
			}
		}
	}
	return sounds, nil
}
