package flipbook

import (
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Face plays the view of a tag that suits a direction, for a game that is seen from above. For "walk" those are the
// tags "walk-up", "walk-down", "walk-left" and "walk-right". Where the sheet lacks one, it plays "walk-side" for left
// and right, and failing that "walk". Those two are drawn facing right, and are flipped for left.
func (m *Module) Face(t *game.Tick, e game.Entity, tag string, direction geom.Vec2) {
	f := game.Read[Flipbook](t, e)
	if f == nil {
		return
	}
	book := m.Info(t, f.Sheet)
	if book == nil {
		return
	}
	view := viewOf(direction)
	clip, flipped := book.Clip(tag+view), false
	if clip == nil {
		flipped = direction.X < 0
		if view == "-left" || view == "-right" {
			clip = book.Clip(tag + "-side")
		}
	}
	if clip != nil {
		tag = clip.Tag
	}
	m.Play(t, e, tag)
	if sprite := game.Get[game.Sprite](t, e); sprite != nil {
		sprite.FlipX = flipped
	}
}

// viewOf is the end of a tag. A diagonal counts as sideways, with a margin, so that the view does not flicker on one.
func viewOf(direction geom.Vec2) string {
	const margin = 1.1
	switch sideways := margin * geom.Abs(direction.X); {
	case direction.Y > sideways:
		return "-up"
	case -direction.Y >= sideways:
		return "-down"
	case direction.X < 0:
		return "-left"
	}
	return "-right"
}
