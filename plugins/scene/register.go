package scene

import "github.com/ogkernel/ogkernel/internal/world"

// Register adds the standard components, the shared resource [Environment], and the
// local resources [Window] and [Debug], to a world's schema. The game SDK does so for every game.
func Register(w world.Store) {
	world.Register[Transform](w)
	world.Register[Sprite](w)
	world.Register[Shape](w)
	world.Register[Caption](w)
	world.Register[Tilemap](w)
	world.Register[Parts](w)
	world.Register[Polygon](w)
	world.Register[Line](w)
	world.Register[Arc](w)
	world.Register[NineSlice](w)
	world.Register[Tiling](w)
	world.Register[Gradient](w)
	world.Register[Masked](w)
	world.Register[Light2D](w)
	world.Register[Occluder](w)
	world.Register[Lighting](w)
	world.Register[Textures](w)
	world.Register[Camera](w)
	world.Register[Layers](w)
	world.Register[Model](w)
	world.Register[Mesh](w)
	world.Register[Material](w)
	world.Register[Detail](w)
	world.Register[Animator](w)
	world.Register[Pose](w)
	world.Register[Light](w)
	world.Register[CameraView](w)
	world.Register[Mirror](w)
	world.Register[Shader](w)
	world.Register[PostPass](w)
	world.RegisterResource[Environment](w, world.Shared)
	world.RegisterResource[Window](w, world.Local)
	world.RegisterResource[Debug](w, world.Local)
}
