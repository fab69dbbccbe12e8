package game

import (
	"errors"

	"github.com/ogkernel/ogkernel/plugins/inspect"
)

// SceneAssets reads a scene or prefab file, and returns the sorted paths of the
// assets that its entities name, or what is wrong with it.
func (t *Tick) SceneAssets(path string) ([]string, error) {
	check, err := t.game.checkScene(t, inspect.Path{Path: path})
	for _, problem := range check.Errors {
		err = errors.Join(err, problem)
	}
	return check.Assets, err
}
