package timelinefile

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/tomlasset"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	maxTime      = 1e6  // of a key, in seconds
	shortestLoop = 0.01 // seconds
)

// Load reads a timeline, and reports all of its faults at once. Its sounds are then paths from the assets folder.
func Load(fsys fs.FS, name string) (*Script, error) {
	s := &Script{}
	file, err := tomlasset.Read(fsys, name, formatVersion, s)
	if err != nil {
		return nil, err
	}
	s.file = file

	var errs []error
	var last float64
	for i := range s.Tracks {
		errs = append(errs, s.checkTrack(i))
		for _, k := range s.Tracks[i].Keys {
			last = max(last, k.Time)
		}
	}
	if s.Duration == 0 {
		s.Duration = last
	}
	if !(s.Duration >= last) || s.Loop && s.Duration < shortestLoop {
		short := fault.New("timeline-bad-duration", "the duration is too short").
			Fix("make it reach the last key, at %g s, and at least %g s for a loop", last, shortestLoop)
		errs = append(errs, file.Locate(short, "duration"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Script) checkTrack(index int) error {
	tr := &s.Tracks[index]
	kinds := []string{FieldTrack, EventTrack, SoundTrack, CameraTrack}
	if tr.Kind == "" && tr.Field != "" {
		tr.Kind = FieldTrack
	}
	if !slices.Contains(kinds, tr.Kind) {
		unknown := fault.New("timeline-bad-track", "%q is not a kind of track", tr.Kind).
			Fix("%s", fault.Suggest(tr.Kind, kinds))
		return s.Locate(unknown, index, "kind")
	}
	if len(tr.Keys) == 0 || (tr.Kind == FieldTrack) != (tr.Field != "") {
		incomplete := fault.New("timeline-bad-track", "the track is incomplete").
			Fix("give it keys, and a field if it is a field track")
		return s.Locate(incomplete, index)
	}
	tr.Parts = tr.Keys[0].Value.Parts
	var errs []error
	for i := range tr.Keys {
		if problem, fix := s.checkKey(tr, i); problem != "" {
			errs = append(errs, s.LocateKey(fault.New("timeline-bad-key", "%s", problem).Fix("%s", fix), index, i))
		}
	}
	return errors.Join(errs...)
}

// checkKey says what is wrong with a key, if anything, and resolves its sound's path.
func (s *Script) checkKey(tr *Track, i int) (problem, fix string) {
	k := &tr.Keys[i]
	switch {
	case !(k.Time >= 0 && k.Time <= maxTime) || i > 0 && k.Time < tr.Keys[i-1].Time:
		return "the key's time is out of order", "list keys by rising time, from 0"
	case tr.Kind == FieldTrack && (k.Value.Written == nil || k.Value.Parts != tr.Parts):
		return "the key has no value, or one unlike the first key's", "give every key a value with as many numbers"
	case tr.Kind == EventTrack && k.Name == "":
		return "the event has no name", `add name = "..."`
	case tr.Kind == CameraTrack && (k.Camera == nil && k.Shake == 0 || !(k.Shake >= 0)):
		return "the key has neither a camera nor a shake above 0", `add camera = "name" or shake = 0.3`
	case tr.Kind == SoundTrack && k.Gain != nil && !(*k.Gain >= 0):
		return "the gain is below 0", "use 1 for the sound as it is"
	case tr.Kind == SoundTrack && k.Sound == "":
		return "the key has no sound", `add sound = "path.wav"`
	case tr.Kind == SoundTrack:
		path, err := asset.Resolve(s.file.Name, k.Sound)
		if err != nil {
			return "the sound is outside the assets folder", "give its path from this file"
		}
		k.Sound = path
	}
	return "", ""
}
