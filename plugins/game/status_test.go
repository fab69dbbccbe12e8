package game_test

import (
	"image"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	_ "github.com/ogkernel/ogkernel/plugins/game/model" // links the reader of models
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	_ "github.com/ogkernel/ogkernel/plugins/game/tilemap" // of maps
	_ "github.com/ogkernel/ogkernel/plugins/game/ui"      // of fonts
)

func expectStatus[ID asset.Ref](t *testing.T, tick *game.Tick, path string, want asset.Status) {
	t.Helper()
	status, err := game.AssetStatus(tick, game.Asset[ID](tick, path))
	if status != want || (err != nil) != (want == asset.Failed) || err != nil && !strings.Contains(err.Error(), path) {
		t.Errorf("%s as a %s is %v (%v), want %v", path, ID(0).AssetKind(), status, err, want)
	}
}

func TestEveryKindOfAssetHasAStatus(t *testing.T) {
	files := moduletest.Files("junk.bin", "this is no kind of asset", "fx.toml", "rate = 1")
	gametest.New(t, func(g *game.Game) { particles.Use(g) }, gametest.Options{Assets: files}).Do(func(tick *game.Tick) {
		expectStatus[asset.Image](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Font](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Map](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Model](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Sound](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Emitter](t, tick, "junk.bin", asset.Failed)
		expectStatus[asset.Emitter](t, tick, "fx.toml", asset.Loaded)
		expectStatus[asset.ID](t, tick, "junk.bin", asset.Loaded)
		expectStatus[asset.ID](t, tick, "missing.bin", asset.Failed)
		expectStatus[asset.Image](t, tick, "", asset.Unloaded)
	})
}

func TestATextureIsReplacedByItsName(t *testing.T) {
	gametest.New(t, func(*game.Game) {}, gametest.Options{}).Do(func(tick *game.Tick) {
		for _, size := range []image.Point{image.Pt(2, 3), image.Pt(5, 1)} {
			id := tick.Texture("map", image.NewGray(image.Rectangle{Max: size}))
			equal(t, "the id", id, tick.Image("@map.png"))
			equal(t, "the size", game.Load(tick, asset.ImageSizes, id), size)
		}
	})
}
