package watch

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/golist"
)

// Save is a [Change] to a game's project, whose assets folder is the watcher's tree.
type Save struct {
	Code   bool     // the program must be built again
	Assets []string // as they are written from the tree's root
	Since  time.Time
}

// NextSave is [Watcher.Next] for a game that was built from some files, whose folders it watches too.
func (w *Watcher) NextSave(ctx context.Context, sources []string) (Save, bool) {
	holdsGo := map[string]bool{} // by folder
	for _, file := range sources {
		folder := filepath.Dir(file)
		holdsGo[folder] = holdsGo[folder] || golist.IsSource(filepath.Base(file))
	}
	w.Add(slices.Collect(maps.Keys(holdsGo))...)

	change, ok := w.Next(ctx)
	save := Save{Since: change.Since}
	for _, path := range change.Paths {
		name, isAsset := w.Inside(path)
		switch {
		case slices.Contains(sources, path), holdsGo[filepath.Dir(path)] && golist.IsSource(filepath.Base(path)):
			save.Code = true
		case isAsset && !atomicfile.IsDraft(path):
			save.Assets = append(save.Assets, name)
		}
	}
	return save, ok
}
