package scene

import "github.com/ogkernel/ogkernel/plugins/world"

// Register adds the standard components, and the local resources [Window] and
// [Debug], to a world's schema. The game SDK does so for every game.
func Register(w *world.World) {
	world.Register[Transform](w)
	world.Register[Sprite](w)
	world.Register[Shape](w)
	world.Register[Text](w)
	world.Register[Tilemap](w)
	world.Register[Camera](w)
	world.Register[Layers](w)
	world.RegisterResource[Window](w, world.Local)
	world.RegisterResource[Debug](w, world.Local)
}
