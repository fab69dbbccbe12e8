package scenes

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"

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
func (r *Reloader) publishBacklog(instances []*instance) {
	refused := backlog{}
	for _, in := range instances {
		if _, err := r.scenes.loader.Get(r.scenes.assets, asset.IDOf(in.scene.Path)); err != nil {
			refused[in.scene.Path] = in.scene.Sources
		}
	}
	if len(refused) > 0 || len(r.readBacklog()) > 0 {
		r.writeBacklog(refused)
	}
}

func (r *Reloader) readBacklog() (b backlog) {
	if data, err := fs.ReadFile(r.scenes.assets.FS(), backlogAsset); err == nil {
		_ = json.Unmarshal(data, &b) // only we write it
	}
	return b
}

func (r *Reloader) writeBacklog(b backlog) {
	data, _ := json.Marshal(b)
	r.publish(backlogAsset, data)
}

// ApplyBacklog carries out the edits that earlier code refused, where this code accepts them.
func (r *Reloader) ApplyBacklog() {
	b := r.readBacklog()
	if len(b) == 0 {
		return
	}
	older := map[string]*scenefile.Scene{}
	for _, path := range slices.Sorted(maps.Keys(b)) {
		older[path], _ = scenefile.LoadFrom(r.scenes.world.World, r.scenes.assets.FS(), path, b[path])
	}
	left := maps.Clone(b)
	var before []*instance
	for _, in := range r.scenes.instances() {
		delete(left, in.scene.Path)
		if old := older[in.scene.Path]; old != nil {
			before = append(before, in.withScene(old))
		}
	}
	r.update(before)
	r.writeBacklog(left)
}
