// Package sheet reads the frames of sprite sheets and atlases: the JSON of Aseprite and of TexturePacker, the
// XML of Starling, our own grids, and pictures that hold an animation themselves. It decodes no pixels.
package sheet

import (
	"bytes"
	"image"
	"io/fs"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/aseprite"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Limits of one sheet.
const (
	maxFrames = 1 << 16
	maxSteps  = 1 << 20 // frames, summed over tags; and slices times frames
	maxRepeat = 1 << 16
)

// defaultDuration is that of a frame of an atlas, which has no timing.
const defaultDuration = 100 * time.Millisecond

// Sheet is some frames, and the tags that group them.
type Sheet struct {
	Frames  []Frame
	Related []Frame // of the other packs of an atlas
	Tags    []Tag
	Plays   int // of all the frames; 0 is for ever
}

// Frame is one picture of an animation, or one sprite of an atlas.
type Frame struct {
	Name     string
	Image    string          // the path of a picture, as [asset.Images] takes it
	Source   image.Rectangle // its pixels there, upright; empty for a frame that has none
	Canvas   image.Point     // its size before it was trimmed
	Offset   image.Point     // of Source from the canvas's top left
	Pivot    geom.Vec2       // from the canvas's middle in shares of its size, with Y up
	Duration time.Duration
	Notes    []string // the user data of its cels, bottom layer first
	Slices   []Slice
}

// Slice is a named rectangle of a frame, from the canvas's top left.
type Slice struct {
	Name   string
	Bounds image.Rectangle
	Pivot  geom.Vec2 // the middle of Bounds if none is set
}

// Tag is a named animation.
type Tag struct {
	Name      string
	Frames    []Frame
	Direction Direction
	Repeat    int // passes through the frames; 0 is for ever
}

// Direction is the order in which a tag plays its frames.
type Direction string

// The directions.
const (
	Forward         Direction = "forward"
	Reverse         Direction = "reverse"
	PingPong        Direction = "pingpong"
	PingPongReverse Direction = "pingpong_reverse"
)

// directions are in the order in which Aseprite numbers them.
var directions = []Direction{Forward, Reverse, PingPong, PingPongReverse}

// Valid reports whether d is one of the four directions.
func (d Direction) Valid() bool { return slices.Contains(directions, d) }

// Load reads a sheet of any kind, which it tells by its content; a grid, by its extension.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	if asset.Ext(name) == ".toml" {
		return loadGrid(fsys, name)
	}
	ref := picture.ParseRef(name)
	data, err := asset.Read(fsys, ref.File)
	if err == nil && !aseprite.Is(data) { // which begins with its length, and that may look like any mark
		data, err = asset.ReadText(fsys, ref.File)
	}
	if err != nil {
		return nil, err
	}
	switch text := bytes.TrimSpace(data); {
	case aseprite.Is(data):
	case bytes.HasPrefix(text, []byte("<")):
		return loadXML(fsys, name, data)
	case bytes.HasPrefix(text, []byte("{")), asset.Ext(name) == ".json":
		return loadJSON(fsys, name, data)
	}
	return loadPicture(ref, data)
}

// loadPicture makes a sheet of a picture's own frames, which the renderer packs on pages.
func loadPicture(ref picture.Ref, data []byte) (*Sheet, error) {
	file, err := picture.Open(ref.File, data, ref.Layer)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Plays: file.Plays}
	for i, duration := range file.Durations {
		page, box := file.Locate(i)
		ref.View = picture.PageView(page)
		s.Frames = append(s.Frames, Frame{Image: ref.String(), Source: box, Canvas: file.Size, Duration: duration})
	}
	sprite := file.Sprite
	if sprite == nil {
		return s, nil
	}
	for i := range s.Frames {
		s.Frames[i].Notes = sprite.Frames[i].Notes()
	}
	for _, tag := range sprite.Tags {
		// A tag outlives the frames that are deleted under it.
		last := len(s.Frames) - 1
		frames := s.Frames[min(tag.From, last) : min(max(tag.To, tag.From), last)+1]
		s.Tags = append(s.Tags, Tag{tag.Name, frames, directions[tag.Direction%len(directions)], tag.Repeat})
	}
	if err := s.fits(ref.File, len(sprite.Slices)); err != nil {
		return nil, err
	}
	s.addSlices(sprite.Slices)
	return s, nil
}

// addSlices gives each frame the slices as they are then.
func (s *Sheet) addSlices(all []aseprite.Slice) {
	for _, slice := range all {
		keys := slice.Keys
		for i := range s.Frames {
			for len(keys) > 1 && keys[1].Frame <= i {
				keys = keys[1:]
			}
			if len(keys) > 0 && keys[0].Frame <= i && !keys[0].Bounds.Empty() {
				s.Frames[i].Slices = append(s.Frames[i].Slices, sliceAt(slice.Name, keys[0]))
			}
		}
	}
}

func sliceAt(name string, key aseprite.SliceKey) Slice {
	vec := func(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }
	slice := Slice{Name: name, Bounds: key.Bounds, Pivot: vec(key.Bounds.Min.Add(key.Bounds.Max)).Scale(0.5)}
	if key.Pivot != nil {
		slice.Pivot = vec(key.Pivot.Add(key.Bounds.Min))
	}
	return slice
}

// fits returns the limit that a sheet with some slices is past, or nil.
func (s *Sheet) fits(name string, sliceCount int) error {
	steps := sliceCount * len(s.Frames)
	for _, tag := range s.Tags {
		steps += len(tag.Frames)
	}
	if count := len(s.Frames) + len(s.Related); count > maxFrames || steps > maxSteps {
		return fault.New("sheet-too-large", "the sheet has %d frames, and %d over its tags and slices", count, steps).
			At(name, 0).Fix("keep those within %d and %d", maxFrames, maxSteps)
	}
	return nil
}
