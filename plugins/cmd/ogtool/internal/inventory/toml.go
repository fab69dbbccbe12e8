package inventory

import (
	"bytes"
	"fmt"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
	"github.com/ogkernel/ogkernel/plugins/game/anim"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/game/timeline"
)

// loadTOML tells the formats that share the extension apart by their keys.
func loadTOML(fsys fs.FS, item *Item) error {
	item.Kind = "data"
	text, err := asset.Read(fsys, item.Path)
	if err != nil {
		return err
	}
	file, err := tomlfile.Parse(item.Path, text)
	if err != nil {
		return err
	}
	keys := file.Values
	switch entities, _ := keys["entities"].(map[string]any); {
	case entities != nil || keys["resources"] != nil:
		item.Kind, item.Detail = "scene", fmt.Sprintf("%d entities", len(entities))
	case keys["cell"] != nil && keys["image"] != nil:
		return loadFlipbook(fsys, item)
	case keys["life"] != nil && (keys["rate"] != nil || keys["burst"] != nil):
		item.Kind = "emitter"
		image, err := particles.Check(fsys, item.Path)
		item.use(image)
		return err
	case keys["toon"] != nil, keys["dither"] != nil, keys["outlineColor"] != nil, keys["pixel"] != nil:
		item.Kind = "look"
		_, err := look.Looks.Load(asset.NewStore(fsys), item.Path)
		return err
	case keys["states"] != nil && bytes.Contains(text, []byte("clip")):
		item.Kind = "graph"
		return anim.Check(fsys, item.Path)
	case keys["tracks"] != nil && bytes.Contains(text, []byte("keys")):
		item.Kind = "timeline"
		sounds, err := timeline.Check(fsys, item.Path)
		item.use(sounds...)
		return err
	}
	return nil
}

// Scenes picks the scenes and prefabs out of items. Only the game can check those.
func Scenes(items []*Item) (paths []string) {
	for _, item := range items {
		if item.Kind == "scene" {
			paths = append(paths, item.Path)
		}
	}
	return paths
}

// InScene returns a scene's name, and those of its assets at the lines that spell them.
func InScene(fsys fs.FS, scene string, assets []string) []Name {
	text, _ := asset.Read(fsys, scene) // without it, there are no lines
	names := []Name{{Path: scene}}
	for _, path := range assets {
		name := Name{Path: path, File: scene}
		if before, _, found := bytes.Cut(text, []byte(path)); found {
			name.Line = 1 + bytes.Count(before, []byte("\n"))
		}
		names = append(names, name)
	}
	return names
}
