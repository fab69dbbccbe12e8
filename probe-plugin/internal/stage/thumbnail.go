package stage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io/fs"

	"golang.org/x/image/draw"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

const thumbnailSide = 96 // pixels

// Thumbnail is a small picture of an asset.
type Thumbnail struct {
	PNG    []byte `json:"png"`
	Width  int    `json:"width,omitempty" doc:"Of a picture itself, in pixels."`
	Height int    `json:"height,omitempty"`
}

var errNothingToSee = fault.New("asset-invisible", "there is nothing of it to picture")

// Thumbnail pictures a picture, a model, a map or a scene.
func (s *Stage) Thumbnail(ctx context.Context, path string) (thumbnail Thumbnail, err error) {
	with := func(component, field string) inspect.Isolate {
		fields, _ := json.Marshal(map[string]string{field: path}) // strings always encode
		return inspect.Isolate{Components: map[string]json.RawMessage{component: fields}}
	}
	var subject inspect.Isolate
	switch kindOf(s.kernel.Assets(), path) {
	case "image":
		return shrink(s.kernel.Assets(), path)
	case "model":
		subject = with("og.Model", "asset")
	case "map":
		subject = with("og.Tilemap", "map")
	case "scene":
		subject.Prefab = path
	default:
		return thumbnail, errNothingToSee
	}
	err = s.glance(ctx, func() error {
		if err := s.apply(ctx, inspect.EditIsolate, subject); err != nil {
			return err
		}
		if err := s.frameSubject(ctx); err != nil {
			return err
		}
		capture, err := s.game.Capture(ctx, observe.Shot{})
		thumbnail.PNG = capture.PNG
		return err
	})
	if errors.Is(err, expect.ErrNoRenderer) {
		return thumbnail, errNothingToSee
	}
	return thumbnail, err
}

func shrink(fsys fs.FS, path string) (Thumbnail, error) {
	data, err := asset.Read(fsys, path)
	if err != nil {
		return Thumbnail{}, err
	}
	file, err := picture.Open(path, data, "")
	if err != nil {
		return Thumbnail{}, err
	}
	whole, err := file.First()
	if err != nil {
		return Thumbnail{}, err
	}
	size, long := file.Size, max(file.Size.X, file.Size.Y, thumbnailSide)
	small := image.NewNRGBA(image.Rect(0, 0, max(size.X*thumbnailSide/long, 1), max(size.Y*thumbnailSide/long, 1)))
	draw.ApproxBiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Src, nil)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, small)
	return Thumbnail{encoded.Bytes(), size.X, size.Y}, err
}

// frameSubject aims at all that the world shows: at solids from above and to one side, else from the front.
func (s *Stage) frameSubject(ctx context.Context) error {
	sphere, err := s.game.Viewer.Sphere(ctx, inspect.IsolatedName)
	if err != nil {
		return err
	}
	if sphere == nil {
		return s.frameFlat(ctx)
	}
	const fov, distance = 30, 3.4 // degrees, and radii
	turn := geom.QuatLook(geom.V3(-0.6, -0.45, -1), geom.V3(0, 1, 0))
	at := geom.V3(sphere[0], sphere[1], sphere[2]).Add(turn.Rotate(geom.V3(0, 0, distance*sphere[3])))
	camera := inspect.Camera{
		Position: [3]float32{at.X, at.Y, at.Z}, Rotation: [4]float32{turn.X, turn.Y, turn.Z, turn.W},
		Fov: fov, Far: 100 * sphere[3],
	}
	return s.aim(ctx, Shot{camera, thumbnailSide, thumbnailSide}, nil)
}

// frameFlat closes in from far away, since nothing says how large a flat thing is in a game's units.
func (s *Stage) frameFlat(ctx context.Context) error {
	const side, farthest, tries, margin = thumbnailSide, 32768, 8, 1.1
	camera, found := inspect.Camera{Height: farthest}, false
	for range tries {
		if err := s.aim(ctx, Shot{camera, side, side}, nil); err != nil {
			return err
		}
		_, pixels, err := s.game.Viewer.Identify(ctx)
		if err != nil {
			return err
		}
		var box image.Rectangle
		for _, bounds := range boundsOf(pixels, side) {
			box = box.Union(bounds)
		}
		long := max(box.Dx(), box.Dy())
		endless := box.Dx() == side // as a map's backdrop is, which repeats
		if endless {
			long = box.Dy()
		}
		switch pixel := camera.Height / side; {
		case long > side*3/4:
			return nil
		case long == 0:
			camera.Height /= side / 8
		default:
			camera.Position[0] += pixel * float32(box.Min.X+box.Max.X-side) / 2
			camera.Position[1] -= pixel * float32(box.Min.Y+box.Max.Y-side) / 2
			camera.Height, found = pixel*float32(long+2)*margin, true
			if endless {
				camera.Position[0] = camera.Height / 2 // a map starts at its entity
			}
		}
	}
	if !found {
		return errNothingToSee
	}
	return nil
}
