package flipbook

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/asset/sheet"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Slice returns where one of Aseprite's slices is in the world, on the frame that an entity shows: the box round
// it, and its pivot. It reports false if that frame has no such slice. The empty name is the whole frame.
func (m *Module) Slice(t *game.Tick, e game.Entity, name string) (box geom.Rect, pivot geom.Vec2, ok bool) {
	f := game.Read[Flipbook](t, e)
	frame := m.frameOf(t, f)
	if frame == nil {
		return box, pivot, false
	}
	sprite := cmp.Or(game.Read[game.Sprite](t, e), &game.Sprite{})
	toWorld := t.Placement(e).Affine().Mul(f.canvasSpace(sprite, frame))
	if name == "" {
		return toWorld.Rect(geom.Rect{Max: vec(frame.Canvas)}), t.Placement(e).Affine().Origin, true
	}
	for _, slice := range frame.Slices {
		if slice.Name == name {
			pixels := geom.Rect{Min: vec(slice.Bounds.Min), Max: vec(slice.Bounds.Max)}
			return toWorld.Rect(pixels), toWorld.Point(slice.Pivot), true
		}
	}
	return box, pivot, false
}

func (m *Module) frameOf(t *game.Tick, f *Flipbook) *sheet.Frame {
	if f == nil {
		return nil
	}
	book := m.Info(t, f.Sheet)
	if book == nil {
		return nil
	}
	clip := book.Clip(f.Tag.In(t))
	if clip == nil || f.Frame < 0 || int(f.Frame) >= len(clip.Frames) {
		return nil
	}
	return clip.Frames[f.Frame].data
}

// canvasSpace takes the pixels of an untrimmed frame to the entity's space.
func (f *Flipbook) canvasSpace(sprite *game.Sprite, frame *sheet.Frame) geom.Affine {
	whole := f.wholeOf(sprite)
	canvas := vec(frame.Canvas).Max(geom.V2(1, 1))
	size := cmp.Or(whole.Size, canvas)
	if sprite.FlipX {
		size.X = -size.X
	}
	if sprite.FlipY {
		size.Y = -size.Y
	}
	topLeft := geom.V2(-0.5, 0.5).Sub(whole.Pivot).Sub(frame.Pivot).Mul(size)
	return geom.AffineTRS(topLeft, 0, size.Div(canvas).Mul(geom.V2(1, -1)))
}
