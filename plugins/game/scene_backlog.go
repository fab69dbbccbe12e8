package game

import (
	"encoding/json"
	"io/fs"
	"maps"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenefile"
)

// A new component and the scene that uses it are often saved together. The running code refuses that scene,
// and the code that replaces it could not tell what had changed. So a process that refuses an edit publishes
// the texts that the world still reflects, and its successor applies the difference.
const backlogAsset = "@og/scene-backlog.json"

// backlog holds the last good texts of scenes and their prefabs, by the scene's path and then the file's.
type backlog map[string]map[string][]byte

// publishBacklog records which of the scenes in use have an edit that was refused.
func (g *Game) publishBacklog(uses []use) {
	refused := backlog{}
	for _, u := range uses {
		if s, err := g.scenes.loader.Get(g.assets, asset.IDOf(u.scene.Path)); err != nil {
			refused[s.Path] = s.Sources
		}
	}
	if len(refused) > 0 || len(g.readBacklog()) > 0 {
		g.writeBacklog(refused)
	}
}

func (g *Game) readBacklog() (b backlog) {
	if data, err := fs.ReadFile(g.host.Assets, backlogAsset); err == nil {
		_ = json.Unmarshal(data, &b) // only we write it
	}
	return b
}

func (g *Game) writeBacklog(b backlog) {
	data, _ := json.Marshal(b)
	g.tick.Publish(backlogAsset, data)
}

// applyBacklog carries out the edits that earlier code refused, where this code accepts them.
func (g *Game) applyBacklog(*Tick) error {
	b := g.readBacklog()
	if len(b) == 0 {
		return nil
	}
	left, before := maps.Clone(b), []use(nil)
	for _, u := range g.scenesInUse() {
		delete(left, u.scene.Path)
		if old, err := scenefile.Reread(g.world.World, u.scene.Path, b[u.scene.Path]); err == nil {
			before = append(before, use{old, u.root})
		}
	}
	g.reloadScenes(before)
	g.writeBacklog(left)
	return nil
}
