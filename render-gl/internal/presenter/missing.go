package presenter

import (
	"context"
	"strings"

	"github.com/ogkernel/ogkernel/internal/asset/picture"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// checkPictures warns of the game's pictures that are missing or have a bad header,
// which a run that drew no frame has had no occasion to find.
func (p *Plugin) checkPictures(ctx context.Context) {
	view, err := p.kernel.View(ctx)
	if err != nil {
		return // the run ended without a world
	}
	videos := map[asset.ID]bool{}
	for _, video := range world.Reader[scene.Video](view.View).All() {
		videos[asset.ID(video.Target)] = true
	}
	store := asset.NewStore(p.kernel.Assets())
	for _, path := range world.Raw(view.View).Assets() {
		// Cameras' targets and generated pictures start with "@", and have no file.
		if !picture.Is(path) || strings.HasPrefix(path, "@") || videos[asset.IDOf(path)] {
			continue
		}
		if _, err := asset.ImageSizes.Load(store, path); err != nil {
			p.kernel.Log.Warn(err.Error())
		}
	}
}
