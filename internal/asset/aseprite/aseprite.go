// Package aseprite reads the JSON that Aseprite writes beside an exported
// sprite sheet, in its hash or its array form.
package aseprite

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"io/fs"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Sheet is a picture, the frames in it, and the tags that group them.
type Sheet struct {
	Image  string // the picture's path
	Frames []Frame
	Tags   []Tag
}

// Frame is one picture of an animation.
type Frame struct {
	Source   image.Rectangle // its pixels in the sheet
	Canvas   image.Point     // its size before it was trimmed
	Offset   image.Point     // of Source from the canvas's top left
	Duration time.Duration
	Notes    []string // the user data of its cels, bottom layer first
}

// Tag is a named run of frames.
type Tag struct {
	Name      string
	From, To  int // both included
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

// Valid reports whether d is one of the four directions.
func (d Direction) Valid() bool {
	return d == Forward || d == Reverse || d == PingPong || d == PingPongReverse
}

type rawRect struct{ X, Y, W, H uint16 }

type rawFrame struct {
	Frame, SpriteSourceSize, SourceSize rawRect
	Rotated                             bool
	Duration                            uint32
}

// rawFrames keeps the frames of the hash form in the order written, which is
// the order of play; sorting the keys would put frame 10 before frame 2.
type rawFrames []rawFrame

// UnmarshalJSON takes an array or an object.
func (fs *rawFrames) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*[]rawFrame)(fs))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var frame rawFrame
		if _, err = decoder.Token(); err == nil {
			err = decoder.Decode(&frame)
		}
		*fs = append(*fs, frame)
	}
	return err
}

type rawSheet struct {
	Frames rawFrames
	Meta   struct {
		Image     string
		FrameTags []struct {
			Name      string
			From, To  int
			Direction Direction
			Repeat    json.Number // Aseprite quotes it
		}
		Layers []struct {
			Cels []struct {
				Frame int
				Data  string
			}
		}
	}
}

// Load reads an export. It does not read the picture.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	data, err := asset.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	var raw rawSheet
	if err := asset.DecodeJSON(name, data, &raw); err != nil {
		return nil, err
	}
	if len(raw.Frames) == 0 || raw.Meta.Image == "" {
		return nil, fault.New("aseprite-empty", "the file names no frames or no picture").At(name, 0).
			Fix("use Export Sprite Sheet in Aseprite, with both Output File and JSON Data ticked")
	}
	sheet := &Sheet{}
	sheet.Image, err = asset.Resolve(name, raw.Meta.Image)
	if err = errors.Join(err, sheet.addFrames(name, &raw), sheet.addTags(name, &raw)); err != nil {
		return nil, err
	}
	return sheet, nil
}

func (s *Sheet) addFrames(name string, raw *rawSheet) error {
	var errs []error
	for i, f := range raw.Frames {
		if f.Rotated || f.Duration == 0 {
			errs = append(errs, fault.New("aseprite-bad-frame", "frame %d is rotated or has no duration", i).
				At(name, 0).Fix("export the sheet from Aseprite itself"))
		}
		size := image.Pt(int(f.Frame.W), int(f.Frame.H))
		frame := Frame{
			Source:   image.Rectangle{Max: size}.Add(image.Pt(int(f.Frame.X), int(f.Frame.Y))),
			Canvas:   image.Pt(int(f.SourceSize.W), int(f.SourceSize.H)),
			Offset:   image.Pt(int(f.SpriteSourceSize.X), int(f.SpriteSourceSize.Y)),
			Duration: time.Duration(f.Duration) * time.Millisecond,
		}
		if frame.Canvas == (image.Point{}) {
			frame.Canvas = size
		}
		s.Frames = append(s.Frames, frame)
	}
	for _, layer := range raw.Meta.Layers {
		for _, cel := range layer.Cels {
			if cel.Data != "" && cel.Frame >= 0 && cel.Frame < len(s.Frames) {
				s.Frames[cel.Frame].Notes = append(s.Frames[cel.Frame].Notes, cel.Data)
			}
		}
	}
	return errors.Join(errs...)
}

func (s *Sheet) addTags(name string, raw *rawSheet) error {
	var errs []error
	for _, t := range raw.Meta.FrameTags {
		repeat, _ := t.Repeat.Int64() // absent is 0
		if t.From < 0 || t.To < t.From || t.To >= len(s.Frames) || !t.Direction.Valid() || repeat < 0 || repeat > 1<<16 {
			errs = append(errs, fault.New("aseprite-bad-tag", "tag %q cannot play frames %d to %d of %d %s, %d times",
				t.Name, t.From, t.To, len(s.Frames), t.Direction, repeat).
				At(name, 0).Fix("export all frames, with Ignore Empty unticked"))
		}
		s.Tags = append(s.Tags, Tag{t.Name, t.From, t.To, t.Direction, int(repeat)})
	}
	return errors.Join(errs...)
}
