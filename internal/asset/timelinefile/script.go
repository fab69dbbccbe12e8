// Package timelinefile reads the TOML files that describe cutscenes.
package timelinefile

import (
	"errors"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/ease"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

const formatVersion = 1

// Scripts loads timelines by their paths.
var Scripts = asset.NewLoader(Load)

// Script is a timeline's file; docs/timelines.md has the keys.
type Script struct {
	Duration float64
	Loop     bool
	Tracks   []Track

	file *tomlfile.File
}

// The kinds of track.
const (
	FieldTrack  = "field"
	EventTrack  = "event"
	SoundTrack  = "sound"
	CameraTrack = "camera"
)

// Track is the keys of one field, or of events, sounds or cameras.
type Track struct {
	Kind   string
	Entity string
	Field  string
	Keys   []Key

	Parts int // of every key's value, if they are all numbers; else 0
}

// Key is one moment of a track. Its kind says which of the fields count.
type Key struct {
	Time   float64
	Value  Value
	Ease   Curve // of the way to this key
	Name   string
	Sound  string
	Gain   *float32 // nil plays the sound as it is
	Camera *string
	Shake  float32
}

// Value is what a field key holds: numbers to blend, or anything else to set outright.
type Value struct {
	Written any // as TOML decoded it
	Numbers [4]float64
	Parts   int // how many of Numbers it has
}

// Reached counts the keys at or before a time.
func (tr *Track) Reached(time float64) int {
	return sort.Search(len(tr.Keys), func(i int) bool { return tr.Keys[i].Time > time+Tolerance })
}

// Tolerance lets a key at 0.1 s fall on the sixth tick, though 1/60 is not exact.
const Tolerance = 1e-5

// Locate places a fault at a track.
func (s *Script) Locate(f *fault.Error, track int, path ...string) *fault.Error {
	return s.file.Locate(f, append([]string{"tracks", strconv.Itoa(track)}, path...)...)
}

// LocateKey places a fault at a key of a track.
func (s *Script) LocateKey(f *fault.Error, track, key int) *fault.Error {
	return s.Locate(f, track, "keys", strconv.Itoa(key))
}

// Curve is an easing curve, written by its name.
type Curve struct{ ease.Curve }

// UnmarshalText reads a curve's name.
func (c *Curve) UnmarshalText(text []byte) error {
	i := slices.Index(c.EnumNames(), string(text))
	if i < 0 {
		return errors.New("no curve has that name: " + fault.Suggest(string(text), c.EnumNames()))
	}
	c.Curve = ease.Curve(i)
	return nil
}

// UnmarshalTOML implements toml.Unmarshaler.
func (v *Value) UnmarshalTOML(written any) error {
	v.Written = written
	if text, ok := written.(string); ok && strings.HasPrefix(text, "#") {
		if c, err := geom.ParseColor(text); err == nil {
			v.Numbers = [4]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
			v.Parts = 4
		}
		return nil
	}
	list, ok := written.([]any)
	if !ok {
		list = []any{written}
	}
	if len(list) > len(v.Numbers) {
		return nil
	}
	for i, item := range list {
		switch n := item.(type) {
		case int64:
			v.Numbers[i] = float64(n)
		case float64:
			if math.IsNaN(n) || math.IsInf(n, 0) {
				return errors.New("want a finite number")
			}
			v.Numbers[i] = n
		default:
			return nil
		}
	}
	v.Parts = len(list)
	return nil
}

// Sounds lists the files that the script plays.
func (s *Script) Sounds() []string {
	var sounds []string
	for _, track := range s.Tracks {
		for _, key := range track.Keys {
			if key.Sound != "" {
				sounds = append(sounds, key.Sound)
			}
		}
	}
	return sounds
}
