package scenes

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// Assets reads a scene file afresh, and returns the sorted paths of the assets that it names.
func (s *Scenes) Assets(path string) ([]string, error) {
	scene, err := scenefile.Load(s.world.World, s.assets.FS(), asset.Clean(path))
	if err != nil {
		return nil, err
	}
	settings := slices.Clone(scene.Resources)
	for _, e := range scene.Entities {
		settings = append(settings, e.Components...)
	}
	paths := map[string]bool{}
	for _, setting := range settings {
		collectAssets(s.unplaced().value(setting.Type, setting), paths)
	}
	return slices.Sorted(maps.Keys(paths)), nil
}

func collectAssets(v world.Value, paths map[string]bool) {
	var path string
	if v.Field.Kind == world.KindAsset && json.Unmarshal(v.AppendJSON(nil), &path) == nil && path != "" {
		paths[path] = true
	}
	for i := range v.Len() {
		collectAssets(v.Index(i), paths)
	}
}
