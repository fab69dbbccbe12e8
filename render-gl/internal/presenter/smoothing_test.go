package presenter

import (
	"testing"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func TestACorrectedEntityIsDrawnOnItsWayInACopyOfTheView(t *testing.T) {
	w := world.New()
	world.Register[scene.Transform](w)
	corrections := world.RegisterResource[drawn.Corrections](w, world.Local)
	if err := w.Format(make([]byte, world.MinSize)); err != nil {
		t.Fatal(err)
	}
	moved, still := w.Spawn(scene.At(100, 0)), w.Spawn(scene.At(5, 0))
	corrections.Get().Entities.Append(w, drawn.Correction{Entity: moved, Offset: geom.V3(-70, 0, 0)})

	view := plugins.View{View: w.View()}
	x := func(v plugins.View, e world.Entity) float32 {
		return world.Reader[scene.Transform](v.View).Get(e).Position.X
	}
	shown := smoothed(view)
	if got := [3]float32{x(shown, moved), x(shown, still), x(view, moved)}; got != [3]float32{30, 5, 100} {
		t.Errorf("the moved entity, the other, and the moved one in the kernel's view are at %v", got)
	}
}
