package inventory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/internal/asset/ffmpeg"
	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/asset/ldtk"
	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/asset/modelfile"
	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/asset/shader"
	"github.com/ogkernel/ogkernel/internal/asset/sheet"
	"github.com/ogkernel/ogkernel/internal/asset/videofile"
	"github.com/ogkernel/ogkernel/internal/audio/clip"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// A loader reads an item's file and fills in what it is.
type loader func(fsys fs.FS, item *Item) error

// kinds has the loader of each extension.
var kinds = map[string]loader{
	".hdr": loadHDR,
	".wav": loadSound, ".ogg": loadSound, ".oga": loadSound, ".opus": loadSound, ".mp3": loadSound, ".flac": loadSound,
	".gltf": loadModel, ".glb": loadModel, ".obj": loadModel,
	".tmx": loadMap, ".tmj": loadMap, ".ldtk": loadMap,
	".ttf": loadFont, ".otf": loadFont, ".ttc": loadFont, ".fnt": loadFont,
	".glsl": loadShader, ".frag": loadShader, ".hex": loadPalette, ".gpl": loadPalette,
	".yarn": loadDialogue, ".yarnproject": loadDialogue,
	".json": loadJSON, ".xml": loadXML, ".toml": loadTOML,
}

func init() {
	for _, extension := range picture.Extensions {
		kinds[extension] = loadImage
	}
	for _, extension := range videofile.Extensions() {
		kinds[extension] = loadVideo
	}
}

func load(fsys fs.FS, path string) *Item {
	item := &Item{Path: path, Kind: "file"}
	info, err := fs.Stat(fsys, path)
	if err != nil {
		_, item.err = asset.Read(fsys, path) // for its fault
	} else {
		item.Bytes = info.Size()
		if load := kinds[asset.Ext(path)]; load != nil {
			item.err = load(tap{fsys, item}, item)
		}
	}
	item.Broken = item.err != nil
	return item
}

// fileOf returns the file of a path, which may name a layer, a level or an armature after a "#".
func fileOf(path string) string {
	path, _, _ = ldtk.Split(path)
	path, _ = dragonbones.Split(path)
	return picture.ParseRef(path).File
}

// checkPart loads the part of a file that a path names.
func checkPart(fsys fs.FS, path string) error {
	load := kinds[asset.Ext(fileOf(path))]
	if load == nil {
		return nil // as for the whole of a file of no known kind
	}
	return load(fsys, &Item{Path: path})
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

// loadImage decodes every frame.
func loadImage(fsys fs.FS, item *Item) error {
	item.Kind = "image"
	ref := picture.ParseRef(item.Path)
	data, err := asset.Read(fsys, ref.File)
	if err != nil {
		return err
	}
	file, err := picture.Open(ref.File, data, ref.Layer)
	if err != nil {
		return err
	}
	frames := len(file.Durations)
	item.Detail = fmt.Sprintf("%dx%d", file.Size.X, file.Size.Y)
	if frames > 1 {
		item.Detail += fmt.Sprintf(", %d frames", frames)
	}
	item.Memory = int64(4 * frames * file.Size.X * file.Size.Y)
	return file.Verify()
}

func loadHDR(fsys fs.FS, item *Item) error {
	item.Kind = "image"
	picture, err := hdr.Images.Load(asset.NewStore(fsys), item.Path)
	if err == nil {
		item.Detail = fmt.Sprintf("%dx%d", picture.Width, picture.Height)
		item.Memory = 12 * int64(len(picture.Pixels))
	}
	return err
}

// loadSound reads only headers: the decoders belong to the audio plugin.
func loadSound(fsys fs.FS, item *Item) error {
	item.Kind = "sound"
	info, err := sound.Infos.Load(asset.NewStore(fsys), item.Path)
	item.Detail = fmt.Sprintf("%.2f s, %d Hz", info.Seconds(), info.Rate)
	item.Memory = clip.MemoryFor(info.Seconds())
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
		err = errors.Join(err, failure)
		if failure == nil {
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
	characters, _, err := font.Describe(fsys, item.Path)
	if err == nil {
		item.Detail = fmt.Sprintf("%d glyphs", len(characters))
	}
	return err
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
	info, err := ffmpeg.Verify(fsys, item.Path)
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
	text, err := asset.ReadText(fsys, fileOf(item.Path))
	err = cmp.Or(err, asset.DecodeJSON(item.Path, text, new(json.RawMessage)))
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return err
	}
	var keys map[string]json.RawMessage
	switch err := json.Unmarshal(text, &keys); {
	case err != nil:
		return err
	case keys["layers"] != nil && keys["tilesets"] != nil:
		return loadMap(fsys, item)
	case keys["meta"] != nil && (keys["frames"] != nil || keys["textures"] != nil):
		return loadFlipbook(fsys, item)
	case keys["armature"] != nil:
		return loadRig(fsys, item)
	}
	return nil
}

// loadXML does the same by their root elements.
func loadXML(fsys fs.FS, item *Item) error {
	item.Kind = "data"
	text, err := asset.Read(fsys, item.Path)
	switch {
	case bytes.Contains(text, []byte("<TextureAtlas")):
		return loadFlipbook(fsys, item)
	case bytes.Contains(text, []byte("<font")) && bytes.Contains(text, []byte("<char ")):
		return loadFont(fsys, item)
	}
	return err
}

func loadRig(fsys fs.FS, item *Item) error {
	item.Kind = "rig"
	rig, err := dragonbones.Load(fsys, item.Path)
	if err != nil {
		return err
	}
	item.Triangles = rig.Triangles
	item.Detail = fmt.Sprintf("%d bones, %d clips", len(rig.Bones), len(rig.Clips))
	item.use(rig.Images...)
	return nil
}

func loadFlipbook(fsys fs.FS, item *Item) error {
	item.Kind = "flipbook"
	s, err := sheet.Load(fsys, item.Path)
	if err != nil {
		return err
	}
	item.Detail = fmt.Sprintf("%d frames, %d clips", len(s.Frames), len(s.Tags))
	used := map[string]bool{}
	for _, frame := range s.Frames {
		if file := fileOf(frame.Image); !used[file] {
			used[file] = true
			item.use(file)
		}
	}
	return nil
}
