package game

import (
	"maps"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// declareToolEdits declares the ways in which tools change the world.
func (g *Game) declareToolEdits() {
	carefulEdit(g, inspect.EditSet, g.set)
	carefulEdit(g, inspect.EditPatch, g.patch)
	carefulEdit(g, inspect.EditDespawn, g.despawn)
	carefulEdit(g, inspect.EditTeleport, g.teleport)
	carefulEdit(g, inspect.EditFrame, g.frame)
	carefulEdit(g, inspect.EditSeed, func(_ *Tick, s inspect.Seed) error {
		g.reseed(s.Seed)
		return nil
	})
	Edit(g, inspect.EditSpawn, Shared, g.spawn)
}

// carefulEdit declares an edit with no answer that checks all before it writes, and so costs no snapshot.
func carefulEdit[Data any](g *Game, name string, apply func(*Tick, Data) error) {
	Edit(g, name, Shared, func(t *Tick, data Data) (struct{}, error) { return struct{}{}, apply(t, data) })
	g.edits[name].careful = true
}

func (g *Game) set(t *Tick, a inspect.Assignment) error {
	at, err := locate(t, a.Path)
	if err != nil {
		return err
	}
	value, err := at.value(t)
	if err != nil {
		return err
	}
	return g.tune(at, value.SetString(a.Value))
}

func (g *Game) patch(t *Tick, p inspect.Patch) error {
	e, err := findEntity(t, p.ID)
	if err != nil {
		return err
	}
	at, err := locateIn(t, e, p.Parameter)
	if err != nil {
		return err
	}
	value, err := at.value(t)
	if err != nil {
		return err
	}
	if !value.Field.Tunable {
		return fault.New("not-tunable", "%s is not tunable", p.Parameter).Fix(`tag the field og:"tunable", or use set`)
	}
	return g.tune(at, value.SetJSON(p.Value))
}

// tune passes on the outcome of a write and, unless it was refused, notes the field for writing back.
func (g *Game) tune(at address, refusal error) error {
	if refusal == nil {
		g.tuned(at.entity, at.typ, at.field)
	}
	return refusal
}

func (g *Game) spawn(t *Tick, s inspect.Spawn) (string, error) {
	if s.Name != "" && (t.Find(s.Name) != 0 || strings.HasPrefix(s.Name, "#")) {
		return "", fault.New("entity-name", "%q is taken, or looks like a handle", s.Name).Fix("choose another name")
	}
	e := t.SpawnIn(partitionOf(s.Local))
	if s.Name != "" {
		t.SetName(e, s.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Components)) {
		typ, err := findComponent(t, name)
		if err != nil {
			return "", err
		}
		if err := world.Reflect(t).AddType(e, typ).SetJSON(s.Components[name]); err != nil {
			return "", err
		}
	}
	return t.ID(e), nil
}

func (g *Game) despawn(t *Tick, target inspect.Target) error {
	e, err := findEntity(t, target.ID)
	if err == nil {
		t.Despawn(e)
	}
	return err
}

func (g *Game) teleport(t *Tick, to inspect.Teleport) error {
	e, err := g.findPlaced(t, to.ID)
	if err != nil {
		return err
	}
	now := t.Placement(e).Translation()
	position := [3]float32{now.X, now.Y, now.Z}
	copy(position[:], to.Position)
	g.place(t, e, V3(position[0], position[1], position[2]))
	g.tuned(e, g.transforms.Type(), "position")
	return nil
}

// place teleports an entity to a point of the world, whatever its parents.
func (g *Game) place(t *Tick, e Entity, at Vec3) {
	if parent := t.Parent(e); parent != 0 {
		at = t.Placement(parent).Inverse().Point(at)
	}
	g.transforms.Get(e).Teleport(at)
}

// frame slides the camera, without turning it, until the entity is straight ahead.
func (g *Game) frame(t *Tick, f inspect.Frame) error {
	e, err := g.findPlaced(t, f.ID)
	if err != nil {
		return err
	}
	centre := t.Placement(e).Translation()
	if s := f.Sphere; s != nil {
		centre = V3(s[0], s[1], s[2])
	}
	camera := t.Camera()
	if camera == 0 {
		camera = t.SpawnIn(world.Local, Camera{}, Transform{})
	}
	eye := t.Placement(camera)
	ahead := eye.Vector(V3(0, 0, -1)).Normalize()
	distance := centre.Sub(eye.Translation()).Dot(ahead)
	if fov := Read[Camera](t, camera).Fov; fov > 0 {
		const margin = 1.15
		if distance = centre.Sub(eye.Translation()).Len(); f.Sphere != nil {
			distance = margin * f.Sphere[3] / geom.Sin(fov/2*geom.Pi/180)
		}
	}
	g.place(t, camera, centre.Sub(ahead.Scale(distance)))
	return nil
}
