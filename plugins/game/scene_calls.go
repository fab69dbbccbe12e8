package game

import (
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
)

// declareSceneCalls declares the calls through which tools check scenes and save them.
func declareSceneCalls(g *Game) {
	serveCall(g, inspect.CallCheckScene, func(_ *Tick, p inspect.Path) (inspect.SceneCheck, error) {
		assets, err := g.scenes.Assets(p.Path)
		return inspect.SceneCheck{Assets: assets, Errors: fault.List(err)}, nil
	})
	writer := scenes.NewWriter(g.scenes.Scenes, g.scenes.tunings)
	serveCall(g, inspect.CallSaveScene, func(_ *Tick, request inspect.SaveScene) (inspect.SavedScene, error) {
		return saveScenes(g, writer, request)
	})
}

// saveScenes returns the scenes' texts with their tunings, for the caller to write.
func saveScenes(g *Game, writer *scenes.Writer, request inspect.SaveScene) (inspect.SavedScene, error) {
	saved, err := writer.Save(request)
	if err != nil {
		return saved, err
	}
	for i, file := range saved.Scenes {
		if request.Write && len(file.Lines) > 0 && !request.Spawned && g.Settings().Watch {
			g.scenes.Drafts.Saving(map[string]string{file.Source: file.Text})
		}
		saved.Scenes[i].Source = fromManifest(g, file.Source)
	}
	saved.SavedFile = saved.Scenes[0]
	return saved, nil
}

// fromManifest returns the path of an asset from the manifest's folder.
func fromManifest(g *Game, asset string) string {
	path := filepath.Join(g.Settings().Assets, asset)
	if relative, err := filepath.Rel(g.Settings().Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
