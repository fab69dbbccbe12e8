package inventory

import (
	"bytes"
	"fmt"
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/animgraph"
	"github.com/ogkernel/ogkernel/internal/asset/effectfile"
	"github.com/ogkernel/ogkernel/internal/asset/timelinefile"
	"github.com/ogkernel/ogkernel/internal/tomlfile"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/look"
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
		item.Kind = "scene"
		item.Detail = fmt.Sprintf("%d entities", len(entities))
	case keys["cell"] != nil && keys["image"] != nil:
		return loadFlipbook(fsys, item)
	case keys["life"] != nil && (keys["rate"] != nil || keys["burst"] != nil):
		item.Kind = "emitter"
		effect, err := effectfile.Load(fsys, item.Path)
		if err == nil {
			item.use(effect.Image)
		}
		return err
	case keys["toon"] != nil, keys["dither"] != nil, keys["outlineColor"] != nil, keys["pixel"] != nil:
		item.Kind = "look"
		_, err := look.Looks.Load(asset.NewStore(fsys), item.Path)
		return err
	case keys["states"] != nil && bytes.Contains(text, []byte("clip")):
		item.Kind = "graph"
		_, err := animgraph.Load(fsys, item.Path)
		return err
	case keys["tracks"] != nil && bytes.Contains(text, []byte("keys")):
		item.Kind = "timeline"
		script, err := timelinefile.Load(fsys, item.Path)
		if err == nil {
			item.use(script.Sounds()...)
		}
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
