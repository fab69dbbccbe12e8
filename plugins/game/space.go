package game

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/game/internal/smoothing"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Placement returns the matrix from an entity's own space to the world, through all its parents.
func (t *Tick) Placement(e Entity) geom.Mat4 { return t.placement(e, nil) }

// Shown returns the point of the world at which an entity is drawn. It differs from its place only for a few
// frames after a rollback has moved it. It is local state, for a marker or a camera that follows the entity.
func (t *Tick) Shown(e Entity) Vec3 { return t.placement(e, t.game.smoother).Translation() }

func (t *Tick) placement(e Entity, smoother *smoothing.Smoother) geom.Mat4 {
	place := geom.Mat4Identity()
	// A scene or a patch may have tied the parents in a knot, so the walk is bounded.
	for depth := 0; e != 0 && depth < t.Len(); e, depth = t.Parent(e), depth+1 {
		at := t.game.screen.transforms.Read(e)
		if at == nil {
			continue
		}
		shown := *at
		if smoother != nil {
			shown = smoother.Shown(e, shown)
		}
		place = shown.Matrix().Mul(place)
	}
	return place
}

// Camera returns the entity whose camera shows the world, or zero.
func (t *Tick) Camera() Entity {
	var best Entity
	var priority int16
	for e, camera := range t.game.screen.cameras.All() {
		if !camera.Disabled && (best == 0 || camera.Priority > priority) {
			best = e
			priority = camera.Priority
		}
	}
	return best
}

// Eye relates the world to the pixels of this player's surface. It is local state.
func (t *Tick) Eye() scene.Eye {
	var camera Camera
	e, surface := t.Camera(), t.Surface()
	if e != 0 {
		camera = *Read[Camera](t, e)
	}
	return scene.NewEye(camera, t.Placement(e), image.Pt(int(surface.Width), int(surface.Height)))
}
