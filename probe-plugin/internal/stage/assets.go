package stage

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

const (
	maxAssets     = 20_000 // that are listed
	thumbnailSide = 96     // pixels
)

// Asset is a file of the assets folder.
type Asset struct {
	Path     string `json:"path"`
	Kind     string `json:"kind" doc:"scene, image, model, map, sound, font or file."`
	Modified int64  `json:"modified" doc:"In UTC milliseconds."`
}

var kinds = map[string]string{
	".gltf": "model", ".glb": "model", ".obj": "model", ".vrm": "model",
	".tmx": "map", ".tmj": "map", ".ldtk": "map",
	".wav": "sound", ".ogg": "sound", ".opus": "sound", ".mp3": "sound", ".flac": "sound",
	".ttf": "font", ".otf": "font", ".fnt": "font",
}

// The first key of a scene, which tells it from the other things that are written in TOML.
var (
	firstKey  = regexp.MustCompile(`(?m)^[\x{feff}\s\[]*["']?([\w-]+)`)
	sceneKeys = []string{"entities", "resources"}
)

func kindOf(fsys fs.FS, path string) string {
	switch extension := asset.Ext(path); {
	case picture.Is(path):
		return "image"
	case kinds[extension] != "":
		return kinds[extension]
	case extension != ".toml":
		return "file"
	}
	text, _ := asset.Read(fsys, path) // opening it says what is wrong
	for _, key := range firstKey.FindAllSubmatch(text, 2) {
		if slices.Contains(sceneKeys, string(key[1])) {
			break
		}
		if string(key[1]) != "version" {
			return "file"
		}
	}
	return "scene"
}

// Assets lists the files of the assets folder but for hidden ones, and the scenes that have not been saved yet.
func (s *Stage) Assets(ctx context.Context) ([]Asset, error) {
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	fsys, assets := s.kernel.Assets(), []Asset{}
	_ = fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := err != nil || path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case len(assets) == maxAssets:
			return fs.SkipAll
		case hidden && entry != nil && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		if info, err := entry.Info(); err == nil {
			assets = append(assets, Asset{path, kindOf(fsys, path), info.ModTime().UnixMilli()})
		}
		return nil
	}) // which skips what it cannot read
	for _, path := range s.workspace.Unsaved() {
		if !slices.ContainsFunc(assets, func(a Asset) bool { return a.Path == path }) {
			assets = append(assets, Asset{Path: path, Kind: "scene"})
		}
	}
	return assets, nil
}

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
	if ignoring(err, expect.ErrNoRenderer) == nil && thumbnail.PNG == nil {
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
