package sheet

import (
	"bytes"
	"encoding/json"
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
)

// rawSheet mirrors the JSON that TexturePacker defined, with what Aseprite, PixiJS and Phaser add to it.
type rawSheet struct {
	Frames   rawFrames
	Textures []struct { // Phaser's several pages in one file
		Image  string
		Frames rawFrames
	}
	Animations members[[]string]
	Meta       struct {
		App       string
		Image     string
		Related   []string `json:"related_multi_packs"`
		FrameTags []rawTag
		Layers    []struct {
			Cels []struct {
				Frame int
				Data  string
			}
		}
		Slices []struct {
			Name string
			Keys []struct {
				Frame          int
				Bounds, Center rawRect
				Pivot          *image.Point
			}
		}
	}
}

type rawTag struct {
	Name      string
	From, To  int
	Direction Direction
	Repeat    json.Number // Aseprite quotes it
}

// rawRect has floats, since some packers write "16.0".
type rawRect struct{ X, Y, W, H float32 }

func (r rawRect) corner() image.Point { return image.Pt(pixel(r.X), pixel(r.Y)) }
func (r rawRect) size() image.Point   { return image.Pt(max(pixel(r.W), 0), max(pixel(r.H), 0)) }

func (r rawRect) rect() image.Rectangle { return image.Rectangle{Max: r.size()}.Add(r.corner()) }

// pixel rounds, within what a picture can have.
func pixel(v float32) int { return geom.RoundInt(geom.Clamp(v, -1<<15, 1<<15)) }

type rawFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize rawRect
	Rotated                             bool
	Pivot, Anchor                       *geom.Vec2
	Duration                            *uint32
}

// members is an object whose keys are kept in the order written.
type members[T any] []member[T]

type member[T any] struct {
	name  string
	value T
}

// UnmarshalJSON takes an object. It ignores anything else.
func (ms *members[T]) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var m member[T]
		m.name, _ = key.(string)
		if err := decoder.Decode(&m.value); err != nil {
			return err
		}
		*ms = append(*ms, m)
	}
	return nil
}

// rawFrames keeps the frames of the hash form in the order written, which is the order of play; sorting the keys
// would put frame 10 before frame 2.
type rawFrames []rawFrame

// UnmarshalJSON takes an array or an object.
func (fs *rawFrames) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*[]rawFrame)(fs))
	}
	var hash members[rawFrame]
	err := hash.UnmarshalJSON(data)
	for _, m := range hash {
		m.value.Filename = m.name
		*fs = append(*fs, m.value)
	}
	return err
}
