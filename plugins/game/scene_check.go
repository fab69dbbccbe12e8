package game

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// CheckScene returns what is wrong with a scene or prefab file, or nil.
func (t *Tick) CheckScene(path string) error {
	_, err := t.game.sceneAt(Asset[asset.ID](t, path))
	return err
}

// SceneAssets reads a scene or prefab file, and returns the sorted paths of the
// assets that its entities name, or what is wrong with it.
func (t *Tick) SceneAssets(path string) ([]string, error) {
	check, err := t.game.checkScene(t, inspect.Path{Path: path})
	for _, problem := range check.Errors {
		err = errors.Join(err, problem)
	}
	return check.Assets, err
}

func (g *Game) checkScene(t *Tick, p inspect.Path) (check inspect.SceneCheck, _ error) {
	s, err := scenefile.Load(g.world.World, g.host.Assets, asset.Clean(p.Path))
	if err != nil {
		return inspect.SceneCheck{Errors: fault.List(err)}, nil
	}
	var collect func(v world.Value)
	collect = func(v world.Value) {
		var path string
		if v.Field.Kind == world.KindAsset && json.Unmarshal(v.AppendJSON(nil), &path) == nil && path != "" {
			check.Assets = append(check.Assets, path)
		}
		for i := range v.Len() {
			collect(v.Index(i))
		}
	}
	in, settings := instance{game: t.game}, slices.Clone(s.Resources)
	for _, e := range s.Entities {
		settings = append(settings, e.Components...)
	}
	for _, setting := range settings {
		collect(in.draft(setting))
	}
	slices.Sort(check.Assets)
	check.Assets = slices.Compact(check.Assets)
	return check, nil
}
