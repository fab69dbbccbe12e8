package game

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Library is a [Game] or a [Tick].
type Library interface {
	// Assets returns the store through which the game's loaders read, and which has each asset's status and error.
	Assets() *asset.Store

	assetID(path string) uint64
}

// Asset returns the id of a file under the assets folder, as in game.Asset[asset.Map](g, "level1.tmx").
// It reads nothing: whatever needs the file loads it, and reports it if it is missing or broken.
func Asset[ID asset.Ref](from Library, path string) ID { return ID(from.assetID(path)) }

// Load returns what a loader makes of an asset, reading it now if need be. If that fails, it warns once and
// returns the last good value, or the zero one; [asset.Store.Status] has the error. A zero id gives zero.
func Load[T any, ID asset.Ref](t *Tick, loader *asset.Loader[T], id ID) (value T) {
	if id != 0 {
		var err error
		value, err = loader.Get(t.game.assets, asset.ID(id))
		t.Warn(err)
	}
	return value
}

func (g *Game) assetID(path string) uint64 { return g.world.Asset(path) }
func (t *Tick) assetID(path string) uint64 { return t.Asset(path) }

// Assets returns the store through which loaders read. It has no files until set-up is over.
func (g *Game) Assets() *asset.Store { return g.assets }

// Assets returns the store through which loaders read, and which has each asset's status and error.
func (t *Tick) Assets() *asset.Store { return t.game.assets }

// Image returns the id of a picture.
func (g *Game) Image(path string) asset.Image { return Asset[asset.Image](g, path) }

// Image returns the id of a picture.
func (t *Tick) Image(path string) asset.Image { return Asset[asset.Image](t, path) }

// Publish makes bytes available to every plugin as the asset "@name", replacing any that had that name,
// and returns that path. The name's extension says what they are. The bytes are not part of the world.
func (t *Tick) Publish(name string, data []byte) string {
	g, path := t.game, "@"+strings.TrimPrefix(name, "@")
	t.Asset(path) // so that saves hold it, even if only another asset names it
	if !g.run.dryRun {
		if err := g.host.Publish(path, data); err != nil {
			t.Warn(fault.New("asset-publish", "%s was not published: %w", path, err))
		}
		g.assets.Invalidate(path)
	}
	return path
}

// Texture makes a picture from pixels. Calling it again with the same name replaces the picture.
func (t *Tick) Texture(name string, pixels image.Image) asset.Image {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, pixels); err != nil {
		panic(fault.New("asset-publish", "texture %s: %w", name, err).Fix("give it at least one pixel"))
	}
	return t.Image(t.Publish(strings.TrimSuffix(name, ".png")+".png", file.Bytes()))
}

// reloadAssets forgets files that changed, and carries the changes in scenes into the world.
func (g *Game) reloadAssets(t *Tick, paths []string) (report assetReport, _ error) {
	// Publish did those.
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, "@") })
	paths, err := g.keepSaved(paths)
	if err != nil {
		return report, err
	}
	reloadScenes := g.scenes.reloader.Begin()
	changed := g.assets.Invalidate(append(paths, g.scenes.Drafts.Supersede(paths)...)...)
	if len(changed) > 0 {
		t.Barrier()
		g.warnings.forget()
		reloadScenes()
	}
	for _, id := range changed {
		if _, err := g.assets.Status(id); err != nil {
			report.Warnings = append(report.Warnings, err.Error())
		}
	}
	return report, nil
}

// assetReport says which of the changed files are now broken, and so keep their last good contents.
type assetReport struct {
	Warnings []string `json:"warnings,omitempty"`
}

// hostFS lets the store exist before the host, and so its files, are known.
type hostFS struct{ game *Game }

func (f hostFS) Open(name string) (fs.File, error) {
	if f.game.host.Assets == nil {
		panic(fault.New("game-early-load", "%s is loaded during set-up", name).Fix("load it in g.Start or in a system"))
	}
	return f.game.host.Assets.Open(name)
}
