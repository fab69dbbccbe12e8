package game

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// AssetStatus loads an asset now, if nothing has, and says whether that worked and why not. The
// answer depends on the files alone, so any system may act on it. Of a sound it reads the headers,
// and of a kind that no module in the game knows, only whether the file can be read.
func AssetStatus[ID asset.Ref](t *Tick, id ID) (asset.Status, error) {
	if id == 0 {
		return asset.Unloaded, nil
	}
	checks, store := Module(t.game, newAssetChecks), t.Assets()
	kind := id.AssetKind()
	if asset.Ext(store.Path(asset.ID(id))) == ".hdr" {
		kind = ".hdr"
	}
	if kind == "image" && Module(t.game, targets.New).Has(asset.Image(id)) {
		return asset.Loaded, nil
	}
	check, known := (*checks)[kind]
	if !known {
		check = checkWith(readable)
	}
	if err := check(store, asset.ID(id)); err != nil {
		return asset.Failed, err
	}
	return asset.Loaded, nil
}

// LoadWith tells [AssetStatus] which loader reads a module's kind of asset.
func LoadWith[ID asset.Ref, T any](g *Game, loader *asset.Loader[T]) {
	(*Module(g, newAssetChecks))[ID(0).AssetKind()] = checkWith(loader)
}

// assetChecks has a way to load each kind of asset.
type assetChecks map[string]func(*asset.Store, asset.ID) error

func newAssetChecks(*Game) *assetChecks {
	return &assetChecks{
		"image": checkWith(asset.Images), ".hdr": checkWith(hdr.Images), "font": checkWith(fonts),
		"map": checkWith(tiled.Maps), "model": checkWith(gltf.Models), "sound": checkWith(sound.Infos),
	}
}

func checkWith[T any](loader *asset.Loader[T]) func(*asset.Store, asset.ID) error {
	return func(store *asset.Store, id asset.ID) error {
		_, err := loader.Get(store, id)
		return err
	}
}

var (
	fonts = asset.NewLoader(func(fsys fs.FS, path string) (struct{}, error) {
		return struct{}{}, font.NewLibrary(fsys, nil).Check(path)
	})
	readable = asset.NewLoader(func(fsys fs.FS, path string) (struct{}, error) {
		_, err := asset.Read(fsys, path)
		return struct{}{}, err
	})
)
