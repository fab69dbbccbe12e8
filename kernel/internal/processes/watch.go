package processes

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/watch"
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
		save, ok := w.NextSave(ctx, h.game.sources())
		if !ok {
			return
		}
		if save.Code {
			to.ReloadCode(ctx, save.Since)
		}
		if save.Assets != nil {
			to.ReloadAssets(ctx, save.Assets, save.Since)
		}
	}
}

// sources returns the files that the slot's program was built from, or else that program.
func (s *slot) sources() []string {
	if program := s.built.Load(); program != nil {
		return program.Files
	}
	path, _ := launcher.Find(s.Command, s.manifest.Dir)
	return []string{path}
}
