package inventory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/sound/mixer"
)

// A loader reads an item's file and fills in what it is.
type loader func(fsys fs.FS, item *Item) error

// kinds has the loader of each extension.
var kinds = map[string]loader{
	".png": loadImage, ".jpg": loadImage, ".jpeg": loadImage, ".hdr": loadHDR,
	".wav": loadSound, ".ogg": loadSound, ".oga": loadSound, ".mp3": loadSound, ".flac": loadSound,
	".gltf": loadModel, ".glb": loadModel, ".obj": loadModel,
	".tmx": loadMap, ".tmj": loadMap, ".ldtk": loadMap,
	".ttf": loadFont, ".otf": loadFont,
	".glsl": loadShader, ".frag": loadShader, ".hex": loadPalette, ".gpl": loadPalette,
	".json": loadJSON, ".toml": loadTOML,
}

func init() {
	for _, extension := range videofile.Extensions() {
		kinds[extension] = loadVideo
	}
}

func load(fsys fs.FS, path string) *Item {
	item := &Item{Path: path, Kind: "file"}
	info, err := fs.Stat(fsys, path)
	if err != nil {
		_, item.err = asset.Read(fsys, path) // for its fault
	} else if item.Bytes = info.Size(); kinds[asset.Ext(path)] != nil {
		item.err = kinds[asset.Ext(path)](tap{fsys, item}, item)
	}
	item.Broken = item.err != nil
	return item
}

// tap notes the other files that a loader opens.
type tap struct {
	fs.FS
	item *Item
}

func (t tap) Open(name string) (fs.File, error) {
	file, err := t.FS.Open(name)
	if err == nil && name != t.item.Path {
		t.item.uses = append(t.item.uses, Name{Path: name, Maybe: true})
	}
	return file, err
}

func (item *Item) use(paths ...string) {
	for _, path := range paths {
		if path != "" {
			item.uses = append(item.uses, Name{Path: path, File: item.Path})
		}
	}
}

func loadImage(fsys fs.FS, item *Item) error {
	item.Kind = "image"
	picture, err := asset.LoadImage(fsys, item.Path)
	if err == nil {
		item.Detail, item.Memory = fmt.Sprintf("%dx%d", picture.Rect.Dx(), picture.Rect.Dy()), int64(len(picture.Pix))
	}
	return err
}

func loadHDR(fsys fs.FS, item *Item) error {
	item.Kind = "image"
	picture, err := hdr.Images.Load(asset.NewStore(fsys), item.Path)
	if err == nil {
		item.Detail, item.Memory = fmt.Sprintf("%dx%d", picture.Width, picture.Height), 12*int64(len(picture.Pixels))
	}
	return err
}

// loadSound reads only headers: the decoders belong to the audio plugin.
func loadSound(fsys fs.FS, item *Item) error {
	item.Kind = "sound"
	info, err := sound.Infos.Load(asset.NewStore(fsys), item.Path)
	item.Detail = fmt.Sprintf("%.2f s, %d Hz", info.Seconds(), info.Rate)
	item.Memory = 8 * int64(math.Round(info.Seconds()*mixer.Rate))
	return err
}

func loadModel(fsys fs.FS, item *Item) error {
	item.Kind = "model"
	model, err := modelfile.Load(fsys, item.Path)
	if err != nil {
		return err
	}
	item.Triangles = model.Triangles()
	item.Detail = fmt.Sprintf("%d triangles, %d animations", item.Triangles, len(model.Clips))
	err = errors.Join(model.Warnings...)
	for _, image := range model3d.UsedImages(model) {
		pixels, failure := image.Pixels()
		if err = errors.Join(err, failure); failure == nil {
			item.Memory += int64(len(pixels.Pix))
		}
	}
	return err
}

func loadMap(fsys fs.FS, item *Item) error {
	item.Kind = "map"
	level, err := tiled.Maps.Load(asset.NewStore(fsys), item.Path)
	if err == nil {
		tiles, objects := level.Counts()
		item.Detail = fmt.Sprintf("%d tiles, %d objects", tiles, objects)
	}
	return err
}

func loadFont(fsys fs.FS, item *Item) error {
	item.Kind = "font"
	return font.NewLibrary(fsys, nil).Check(item.Path)
}

func loadShader(fsys fs.FS, item *Item) error {
	item.Kind = "shader"
	source, err := shader.Load(fsys, item.Path)
	if err == nil {
		item.Detail = fmt.Sprintf("%d parameters", len(source.Params))
	}
	return err
}

func loadPalette(fsys fs.FS, item *Item) error {
	item.Kind = "palette"
	palette, err := look.Palettes.Load(asset.NewStore(fsys), item.Path)
	item.Detail = fmt.Sprintf("%d colours", len(palette))
	return err
}

// loadVideo reads the sidecar, and has ffmpeg decode the first frame.
func loadVideo(fsys fs.FS, item *Item) error {
	item.Kind = "video"
	info, err := videofile.LoadInfo(fsys, item.Path)
	if err != nil {
		return err
	}
	item.Detail = fmt.Sprintf("%dx%d, %.2f s, %d frames", info.Width, info.Height, info.Seconds(), info.Frames)
	decoder, err := ffmpeg.NewDecoder(fsys, item.Path, info)
	if err != nil {
		return err
	}
	defer decoder.Close()
	_, err = decoder.Frame(0, true)
	return err
}

// loadJSON tells the formats that share the extension apart by their keys.
func loadJSON(fsys fs.FS, item *Item) error {
	item.Kind = "data"
	text, err := asset.ReadText(fsys, item.Path)
	if err = cmp.Or(err, asset.DecodeJSON(item.Path, text, new(json.RawMessage))); err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return err
	}
	var keys map[string]json.RawMessage
	switch err := json.Unmarshal(text, &keys); {
	case err != nil:
		return err
	case keys["layers"] != nil && keys["tilesets"] != nil:
		return loadMap(fsys, item)
	case keys["frames"] != nil && keys["meta"] != nil:
		return loadFlipbook(fsys, item)
	case keys["armature"] != nil:
		return loadRig(fsys, item)
	}
	return nil
}

func loadRig(fsys fs.FS, item *Item) error {
	item.Kind = "rig"
	rig, err := dragonbones.Load(fsys, item.Path)
	if err == nil {
		item.Detail = fmt.Sprintf("%d bones, %d clips", len(rig.Bones), len(rig.Clips))
		item.use(rig.Image)
	}
	return err
}

func loadFlipbook(fsys fs.FS, item *Item) error {
	item.Kind = "flipbook"
	book, err := flipbook.Books.Load(asset.NewStore(fsys), item.Path)
	if err == nil {
		item.Detail = fmt.Sprintf("%d frames, %d clips", len(book.Clips[0].Frames), len(book.Clips)-1)
		item.use(book.Image)
	}
	return err
}
