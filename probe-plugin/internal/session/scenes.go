package session

import (
	"context"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// SaveScene has the game write its scenes back from the world and, if asked to, replaces their files.
func SaveScene(ctx context.Context, k *plugins.Kernel, request inspect.SaveScene) (inspect.SavedScene, error) {
	saved, err := inspect.CallSaveScene.Call(ctx, k, request)
	if err != nil || !request.Write {
		return saved, err
	}
	for i := range saved.Scenes {
		scene := &saved.Scenes[i]
		path := InProject(k.Settings.Dir, filepath.FromSlash(scene.Source))
		if err := replace(path, scene.Text); err != nil {
			return saved, fault.New("scene-unsaved", "cannot write the scene back: %w", err).At(scene.Source, 0)
		}
		scene.Written = path
	}
	if len(saved.Scenes) > 0 {
		saved.SavedFile = saved.Scenes[0]
	}
	// Once the game has seen its tunings in the files, it takes whatever changes there next for the user's edit.
	_, err = inspect.CallSaveScene.Call(ctx, k, inspect.SaveScene{})
	return saved, err
}

// replace writes a text over a file that has another.
func replace(path, text string) error {
	old, err := os.ReadFile(path)
	if err != nil || string(old) == text {
		return err
	}
	return atomicfile.WriteFile(path, []byte(text), 0o666)
}
