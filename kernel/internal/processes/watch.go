package processes

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/watch"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
)

// Watch implements [host.Host].
func (h *Host) Watch(ctx context.Context, to host.Reloader) {
	w, err := watch.New(h.manifest.Game.Assets)
	if err != nil {
		h.log.Warnf("cannot watch for changes: %v", err)
		return
	}
	defer w.Close()
	for {
		isCode := h.game.watchCode(w)
		change, ok := w.Next(ctx)
		if !ok {
			return
		}
		var assets []string
		for _, path := range change.Paths {
			if name, inside := w.Inside(path); inside && !isCode(path) && !atomicfile.IsDraft(path) {
				assets = append(assets, name)
			}
		}
		if slices.ContainsFunc(change.Paths, isCode) {
			to.ReloadCode(ctx, change.Since)
		}
		if assets != nil {
			to.ReloadAssets(ctx, assets, change.Since)
		}
	}
}

// watchCode watches the slot's sources, or else its program, and returns a test for them.
func (s *slot) watchCode(w *watch.Watcher) (isCode func(path string) bool) {
	program := s.built.Load()
	if program == nil {
		path, _ := launcher.Find(s.Command, s.manifest.Dir)
		program = &build.Program{Files: []string{path}}
	}
	for _, file := range program.Files {
		w.Add(filepath.Dir(file))
	}
	return func(path string) bool {
		isNewSource := build.IsSource(filepath.Base(path)) && slices.Contains(program.Folders, filepath.Dir(path))
		return isNewSource || slices.Contains(program.Files, path)
	}
}
