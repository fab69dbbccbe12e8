// Package pick finds the entity at a point of a 2D world, such as the card under the pointer.
//
//	cards := pick.Among[Card](g)
//	aim := g.Vector("aim", game.Aim())
//	...
//	card := cards.At(t, aim.Vector(t))
//
// It reads only the world, so it gives the same answer on every peer and with no renderer.
package pick

import (
	"cmp"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Picker looks among the entities that have the component T, and a sprite or a shape.
type Picker[T any] struct {
	shapes  *world.Query2[T, game.Shape]
	sprites *world.Query2[T, game.Sprite]
}

// Among declares a picker, during set-up.
func Among[T any](g *game.Game) Picker[T] {
	return Picker[T]{
		shapes:  game.Query2[T, game.Shape](g, game.ReadOnly()),
		sprites: game.Query2[T, game.Sprite](g, game.ReadOnly()),
	}
}

// At returns the entity that is drawn in front at a point of the world, or zero. A sprite counts as its whole
// rectangle, and a shape as filled. What is hidden does not count, but what is transparent does.
func (p Picker[T]) At(t *game.Tick, point game.Vec2) game.Entity {
	var front hit
	for e, row := range p.shapes.Rows() {
		shape := row.B
		place := t.Placement(e)
		if !shape.Hidden && inShape(shape, place.Affine(), point) {
			front = front.orNearer(hit{e, shape.Layer, depth(place.Translation(), shape.YSort)})
		}
	}
	for e, row := range p.sprites.Rows() {
		sprite := row.B
		place := t.Placement(e)
		if !sprite.Hidden && inSprite(sprite, sizeOf(t, sprite), place.Affine(), point) {
			front = front.orNearer(hit{e, sprite.Layer, depth(place.Translation(), sprite.YSort)})
		}
	}
	return front.entity
}

// hit is an entity at the point, with its place in the drawing order.
type hit struct {
	entity game.Entity
	layer  int16
	depth  float32
}

// orNearer returns the hit that is drawn in front. Of two that are level, that is the later.
func (h hit) orNearer(later hit) hit {
	if h.entity != 0 && cmp.Or(cmp.Compare(h.layer, later.layer), cmp.Compare(h.depth, later.depth)) > 0 {
		return h
	}
	return later
}

func depth(origin game.Vec3, ySort bool) float32 {
	if ySort {
		return -origin.Y
	}
	return origin.Z
}

func inShape(shape *game.Shape, place geom.Affine, point game.Vec2) bool {
	if place.Det() == 0 {
		return false
	}
	half := shape.Size.Abs().Scale(0.5)
	local := place.Inverse().Point(point).Abs()
	if shape.Ellipse {
		return local.Div(half).LenSq() <= 1
	}
	// A corner is drawn round however the shape is stretched, and keeps its share of the shorter side.
	share := min(shape.Corner/min(half.X, half.Y), 1)
	stretch := game.V2(place.X.Len(), place.Y.Len())
	half = half.Mul(stretch)
	corner := share * min(half.X, half.Y)
	inner := half.Sub(game.V2(corner, corner))
	return local.Mul(stretch).Sub(inner).Max(game.Vec2{}).Len() <= corner
}

func inSprite(sprite *game.Sprite, size game.Vec2, place geom.Affine, point game.Vec2) bool {
	if place.Det() == 0 {
		return false
	}
	if sprite.FlipX {
		size.X = -size.X
	}
	if sprite.FlipY {
		size.Y = -size.Y
	}
	fromCentre := place.Inverse().Point(point).Div(size).Add(sprite.Pivot).Abs()
	return fromCentre.X <= 0.5 && fromCentre.Y <= 0.5
}

func sizeOf(t *game.Tick, sprite *game.Sprite) game.Vec2 {
	given := cmp.Or(sprite.Size, game.V2(float32(sprite.Source.W), float32(sprite.Source.H)))
	if given != (game.Vec2{}) {
		return given
	}
	pixels := game.Load(t, asset.ImageSizes, sprite.Image)
	return game.V2(float32(pixels.X), float32(pixels.Y))
}
