package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func (s *Session) saveScene(ctx context.Context, p inspect.SaveScene) (inspect.SavedScene, error) {
	saved, err := ask[inspect.SavedScene](ctx, s, inspect.MethodSaveScene, p)
	if err != nil || !p.Write {
		return saved, err
	}
	for i := range saved.Scenes {
		if err := s.replace(&saved.Scenes[i]); err != nil {
			return saved, fault.New("scene-unsaved", "cannot write the scene back: %w", err).At(saved.Scenes[i].Source, 0)
		}
	}
	if len(saved.Scenes) > 0 {
		saved.SavedFile = saved.Scenes[0]
	}
	// Once the game has seen its tunings in the files, it takes whatever changes there next for the user's edit.
	_, err = ask[inspect.SavedScene](ctx, s, inspect.MethodSaveScene, inspect.SaveScene{})
	return saved, err
}

// replace writes a scene's new text over its source, or over what that links to.
func (s *Session) replace(scene *inspect.SavedFile) error {
	path := filepath.FromSlash(scene.Source)
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.kernel.Settings.Dir, path)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if old, _ := os.ReadFile(target); string(old) != scene.Text {
		err = atomicfile.WriteFile(target, []byte(scene.Text), 0o666)
	}
	scene.Written = path
	return err
}

// actSaveScene writes every scene over its source or, given a path, only the
// first, into the output folder.
func (s *Session) actSaveScene(ctx context.Context, c cue) error {
	var p inspect.SaveScene
	if n := len(c.Args); n > 0 && c.Args[n-1] == "spawned" {
		p.Spawned, c.Args = true, c.Args[:n-1]
	}
	p.Write = c.Rest(0) == ""
	saved, err := s.saveScene(ctx, p)
	if err != nil {
		return err
	}
	for _, reason := range saved.Skipped {
		s.warn(errors.New("save_scene skipped " + reason))
	}
	if p.Write {
		return nil
	}
	_, err = s.write(c.Rest(0), []byte(saved.Text))
	return err
}
