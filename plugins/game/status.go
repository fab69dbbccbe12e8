package game

import (
	"io/fs"

	"github.com/ogkernel/ogkernel/internal/asset/readers"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/asset/hdr"
	"github.com/ogkernel/ogkernel/plugins/fault"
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
	kind := id.AssetKind()
	if asset.Ext(t.Assets().Path(asset.ID(id))) == ".hdr" {
		kind = ".hdr"
	}
	if kind == "image" && Module(t.game, targets.New).Has(asset.Image(id)) {
		return asset.Loaded, nil
	}
	if err := checkOf(t, kind)(t.Assets(), asset.ID(id)); err != nil {
		return asset.Failed, err
	}
	return asset.Loaded, nil
}

// LoadWith tells [AssetStatus] which loader reads a module's kind of asset.
func LoadWith[ID asset.Ref, T any](g *Game, loader *asset.Loader[T]) {
	(*Module(g, newAssetChecks))[ID(0).AssetKind()] = readers.With(loader)
}

// assetChecks has a way to load each kind of asset.
type assetChecks map[string]readers.Check

func newAssetChecks(*Game) *assetChecks {
	return &assetChecks{
		"image": readers.With(asset.Images),
		".hdr":  readers.With(hdr.Images),
		"sound": readers.With(sound.Infos),
	}
}

// modulesOfKinds names the package that links the reader of each kind that is not always there.
var modulesOfKinds = map[string]string{"map": "tilemap", "model": "model", "font": "ui"}

func checkOf(t *Tick, kind string) readers.Check {
	if check := (*Module(t.game, newAssetChecks))[kind]; check != nil {
		return check
	}
	if check := readers.Of(kind); check != nil {
		return check
	}
	if module := modulesOfKinds[kind]; module != "" {
		t.Warn(fault.New("asset-no-reader", "AssetStatus can tell only whether a %s's file is there", kind).
			Fix(`add: import _ "github.com/ogkernel/ogkernel/plugins/game/%s"`, module))
	}
	return readers.With(readable)
}

var readable = asset.NewLoader(func(fsys fs.FS, path string) (struct{}, error) {
	_, err := asset.Read(fsys, path)
	return struct{}{}, err
})
