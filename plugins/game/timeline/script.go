package timeline

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/game/internal/field"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const scriptVersion = 1

var scripts = asset.NewLoader(loadScript)

// script is a timeline's file; docs/timelines.md has the keys.
type script struct {
	Duration float64
	Loop     bool
	Tracks   []track

	file *tomlfile.File
}

// The kinds of track.
const (
	fieldTrack  = "field"
	eventTrack  = "event"
	soundTrack  = "sound"
	cameraTrack = "camera"
)

type track struct {
	Kind   string
	Entity string
	Field  string
	Keys   []key

	parts int // of every key's value, if they are all numbers; else 0
}

type key struct {
	Time   float64
	Value  value
	Ease   ease.Curve // of the way to this key
	Name   string
	Sound  string
	Gain   float32
	Camera *string
	Shake  float32
}

// value is what a field key holds: numbers to blend, or anything else to set outright.
type value struct {
	written any // as TOML decoded it
	numbers field.Numbers
	parts   int
}

// UnmarshalTOML implements toml.Unmarshaler.
func (v *value) UnmarshalTOML(written any) error {
	v.written = written
	if text, ok := written.(string); ok && len(text) > 0 && text[0] == '#' {
		if c, err := geom.ParseColor(text); err == nil {
			v.numbers, v.parts = field.Numbers{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}, 4
		}
		return nil
	}
	list, ok := written.([]any)
	if !ok {
		list = []any{written}
	}
	if len(list) > len(v.numbers) {
		return nil
	}
	for i, item := range list {
		switch n := item.(type) {
		case int64:
			v.numbers[i] = float64(n)
		case float64:
			if v.numbers[i] = n; math.IsNaN(n - n) {
				return errors.New("want a finite number")
			}
		default:
			return nil
		}
	}
	v.parts = len(list)
	return nil
}

// reached counts the keys at or before a time.
func (tr *track) reached(time float64) int {
	return sort.Search(len(tr.Keys), func(i int) bool { return tr.Keys[i].Time > time+tolerance })
}

// tolerance lets a key at 0.1 s fall on the sixth tick, though 1/60 is not exact.
const tolerance = 1e-5

func loadScript(fsys fs.FS, name string) (*script, error) {
	var err error
	s := &script{}
	if s.file, err = asset.ReadTOML(fsys, name, scriptVersion, s); err != nil {
		return nil, err
	}
	var errs []error
	var last float64
	for i := range s.Tracks {
		errs = append(errs, s.check(i)...)
		for _, k := range s.Tracks[i].Keys {
			last = max(last, k.Time)
		}
	}
	if s.Duration == 0 {
		s.Duration = last
	}
	if !(s.Duration >= last) || s.Loop && s.Duration < 0.01 {
		errs = append(errs, s.file.Locate(fault.New("timeline-bad-duration", "the duration is too short").
			Fix("make it reach the last key, at %g s, and at least 0.01 s for a loop", last), "duration"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return s, nil
}

// locate places a fault at a track.
func (s *script) locate(f *fault.Error, track int, path ...string) *fault.Error {
	return s.file.Locate(f, append([]string{"tracks", strconv.Itoa(track)}, path...)...)
}

func (s *script) locateKey(f *fault.Error, track, key int) *fault.Error {
	return s.locate(f, track, "keys", strconv.Itoa(key))
}

func (s *script) check(index int) (errs []error) {
	tr := &s.Tracks[index]
	kinds := []string{fieldTrack, eventTrack, soundTrack, cameraTrack}
	if tr.Kind == "" && tr.Field != "" {
		tr.Kind = fieldTrack
	}
	if !slices.Contains(kinds, tr.Kind) {
		return []error{s.locate(fault.New("timeline-bad-track", "%q is not a kind of track", tr.Kind).Fix("%s", fault.Suggest(tr.Kind, kinds)), index, "kind")}
	}
	if len(tr.Keys) == 0 || (tr.Kind == fieldTrack) != (tr.Field != "") {
		return []error{s.locate(fault.New("timeline-bad-track", "the track is incomplete").Fix("give it keys, and a field if it is a field track"), index)}
	}
	tr.parts = tr.Keys[0].Value.parts
	for i := range tr.Keys {
		k := &tr.Keys[i]
		refuse := func(problem, fix string) {
			errs = append(errs, s.locateKey(fault.New("timeline-bad-key", "%s", problem).Fix("%s", fix), index, i))
		}
		switch {
		case !(k.Time >= 0 && k.Time <= 1e6) || i > 0 && k.Time < tr.Keys[i-1].Time:
			refuse("the key's time is out of order", "list keys by rising time, from 0")
		case tr.Kind == fieldTrack && (k.Value.written == nil || k.Value.parts != tr.parts):
			refuse("the key has no value, or one unlike the first key's", "give every key a value with as many numbers")
		case tr.Kind == eventTrack && k.Name == "":
			refuse("the event has no name", `add name = "..."`)
		case tr.Kind == cameraTrack && (k.Camera == nil && k.Shake == 0 || !(k.Shake >= 0)):
			refuse("the key has neither a camera nor a shake above 0", `add camera = "name" or shake = 0.3`)
		case tr.Kind == soundTrack && !(k.Gain >= 0):
			refuse("the gain is below 0", "use 1 for the sound as it is")
		case tr.Kind == soundTrack && k.Sound == "":
			refuse("the key has no sound", `add sound = "path.wav"`)
		case tr.Kind == soundTrack:
			var err error
			if k.Sound, err = asset.Resolve(s.file.Name, k.Sound); err != nil {
				refuse("the sound is outside the assets folder", "give its path from this file")
			}
		}
	}
	return errs
}
