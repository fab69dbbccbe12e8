package game

import (
	"image"

	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Surface is the local resource og.Surface: where this player sees the game.
type Surface struct {
	Width, Height int32   `og:"unit=px"`
	Scale         float32 `doc:"Device pixels for each of the surface's."`
	Locale        Text    `doc:"The player's language, such as en or pt-BR."`
	Focused       bool    `doc:"The window has the keyboard."`
	Hidden        bool    `doc:"The window is minimised."`
}

// Size returns the surface's width and height.
func (s Surface) Size() Vec2 { return V2(float32(s.Width), float32(s.Height)) }

// Surface returns the play surface. It is local state.
func (t *Tick) Surface() Surface { return *t.game.surface.Read() }

// Locale returns the player's language tag. It is local state.
func (t *Tick) Locale() string { return t.game.surface.Read().Locale.In(t) }

// SetLocale changes the player's language.
func (t *Tick) SetLocale(tag string) { t.game.surface.Get().Locale = t.Text(tag) }

// maxAncestors stops a walk up parents that a scene or a patch has tied in a knot.
const maxAncestors = 256

// Placement returns the matrix from an entity's own space to the world, through all its parents.
func (t *Tick) Placement(e Entity) geom.Mat4 {
	place := geom.Mat4Identity()
	for depth := 0; e != 0 && depth < maxAncestors; e, depth = t.Parent(e), depth+1 {
		if at := t.game.transforms.Read(e); at != nil {
			place = at.Matrix().Mul(place)
		}
	}
	return place
}

// Camera returns the entity whose camera shows the world, or zero.
func (t *Tick) Camera() Entity {
	var best Entity
	var priority int16
	for e, camera := range t.game.cameras.All() {
		if !camera.Disabled && (best == 0 || camera.Priority > priority) {
			best, priority = e, camera.Priority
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
