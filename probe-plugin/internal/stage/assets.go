package stage

import (
	"context"
	"io/fs"
	"regexp"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/plugins/asset"
)

const maxAssets = 20_000 // that are listed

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
	for file, err := range folder.Files(fsys, ".") {
		if len(assets) == maxAssets {
			break
		}
		if err == nil {
			assets = append(assets, Asset{file.Path, kindOf(fsys, file.Path), file.ModTime().UnixMilli()})
		}
	}
	for _, path := range s.workspace.Unsaved() {
		if !slices.ContainsFunc(assets, func(a Asset) bool { return a.Path == path }) {
			assets = append(assets, Asset{Path: path, Kind: "scene"})
		}
	}
	return assets, nil
}
