package inspector

import (
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// Space is the game's idea of where things are.
type Space interface {
	// Placement returns the matrix from an entity's own space to the world.
	Placement(e world.Entity) geom.Mat4
	// Camera returns the entity whose camera shows the world, or zero.
	Camera() world.Entity
}

// Placer finds and moves entities in world space, whatever their parents.
type Placer struct {
	finder
	space      Space
	tunings    *scenes.Tunings
	transforms world.Component[scene.Transform]
	cameras    world.Component[scene.Camera]
}

// NewPlacer returns a placer for a world.
func NewPlacer(w *world.World, space Space, tunings *scenes.Tunings) Placer {
	return Placer{newFinder(w), space, tunings, world.Register[scene.Transform](w), world.Register[scene.Camera](w)}
}

// placed finds an entity that has a Transform.
func (p Placer) placed(id string) (world.Entity, error) {
	e, err := p.entity(id)
	if err == nil && !p.transforms.Has(e) {
		err = fault.New("unknown-component", "%s has no og.Transform, and so no position", id)
	}
	return e, err
}

// Position returns where an entity is.
func (p Placer) Position(target inspect.Target) ([3]float32, error) {
	e, err := p.placed(target.ID)
	at := p.space.Placement(e).Translation()
	return [3]float32{at.X, at.Y, at.Z}, err
}

// Teleport moves an entity. The coordinates that are left out stay as they are.
func (p Placer) Teleport(to inspect.Teleport) error {
	e, err := p.placed(to.ID)
	if err != nil {
		return err
	}
	now := p.space.Placement(e).Translation()
	position := [3]float32{now.X, now.Y, now.Z}
	given := copy(position[:], to.Position)
	p.place(e, geom.V3(position[0], position[1], position[2]))
	if p.world.Parent(e) != 0 {
		given = len(position) // the parent may be turned
	}
	p.tunings.Note(e, world.TypeOf(p.transforms), []string{"position.x", "position.y", "position.z"}[:given]...)
	return nil
}

func (p Placer) place(e world.Entity, at geom.Vec3) {
	if parent := p.world.Parent(e); parent != 0 {
		at = p.space.Placement(parent).Inverse().Point(at)
	}
	p.transforms.Get(e).Teleport(at)
}

// Frame slides the camera, without turning it, until the entity is straight ahead.
func (p Placer) Frame(f inspect.Frame) error {
	e, err := p.placed(f.ID)
	if err != nil {
		return err
	}
	centre := p.space.Placement(e).Translation()
	if s := f.Sphere; s != nil {
		centre = geom.V3(s[0], s[1], s[2])
	}
	camera := p.space.Camera()
	if camera == 0 {
		camera = p.world.SpawnIn(world.Local, scene.Camera{}, scene.Transform{})
	}
	eye := p.space.Placement(camera)
	ahead := eye.Vector(geom.V3(0, 0, -1)).Normalize()
	toCentre := centre.Sub(eye.Translation())
	var distance float32
	switch fov := p.cameras.Read(camera).Fov; {
	case fov <= 0:
		distance = toCentre.Dot(ahead)
	case f.Sphere == nil:
		distance = toCentre.Len()
	default:
		const margin = 1.15
		distance = margin * f.Sphere[3] / geom.Sin(fov/2*geom.Pi/180)
	}
	p.place(camera, centre.Sub(ahead.Scale(distance)))
	return nil
}
