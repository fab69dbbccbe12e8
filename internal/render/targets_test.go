package render_test

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func TestTheTargetOfADisabledCameraIsClearAndNotMissing(t *testing.T) {
	w := flatWorld(1 << 20)
	radar := asset.Image(w.Asset("@radar"))
	screen := square(8)
	screen.Image = radar
	w.Spawn(scene.At(0, 0), screen)
	camera := w.Spawn(scene.At(0, 0), scene.CameraView{Target: radar, Width: 32, Height: 32})
	b := render.NewBuilder(render.Options{
		Assets: asset.NewStore(fstest.MapFS{}), Surface: image.Pt(64, 64), Warn: func(err error) { t.Error(err) },
	})
	for _, disabled := range []bool{true, false, true} {
		w.Add(camera, scene.Camera{Height: 9, Disabled: disabled})
		picture := b.Build(render.Request{View: w.View()}).Main.Canvas.Batches[0].Loose
		if filmed := picture.Size == image.Pt(32, 32); filmed == disabled || picture.Missing {
			t.Errorf("disabled %v: the picture is %+v", disabled, picture)
		}
	}
}
