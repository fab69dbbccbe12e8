package inspector

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/game/internal/scenes"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// maxSurveyed is the most entities of the game's making that a survey lists.
const maxSurveyed = 20_000

// Stage shows the current scene to an editor.
type Stage struct {
	Placer
	editor Editor
	scenes *scenes.Scenes
	views  world.Component[scene.CameraView]
}

// NewStage returns the stage of a world.
func NewStage(placer Placer, editor Editor, s *scenes.Scenes) Stage {
	return Stage{placer, editor, s, world.Register[scene.CameraView](placer.world)}
}

// displaced yields the current scene's entities that the game's code has moved, with the position that the file gives.
func (s Stage) displaced(yield func(world.Entity, geom.Vec3) bool) {
	const position = 0 // the index of the field
	typ := s.values.Schema().Type(world.TypeName[scene.Transform]())
	for e, authored := range s.scenes.Settings(typ) {
		live := s.values.Value(e, typ)
		if !live.Valid() || live.Index(position).Equal(authored.Index(position)) {
			continue
		}
		part := func(i int) float32 { return float32(authored.Index(position).Index(i).Float()) }
		if !yield(e, geom.V3(part(0), part(1), part(2))) {
			return
		}
	}
}

// Survey says how the world differs from its scene's file.
func (s Stage) Survey() inspect.Survey {
	survey := inspect.Survey{Moved: map[string][3]float32{}}
	for e := range s.displaced {
		at := s.space.Placement(e).Translation()
		survey.Moved[s.world.ID(e)] = [3]float32{at.X, at.Y, at.Z}
	}
	for _, table := range s.values.Tables() {
		components := typeNames(table.Types)
		for _, e := range table.Entities {
			file, own := s.scenes.Source(e)
			if !own && len(survey.Made) < maxSurveyed {
				survey.Made = append(survey.Made, s.made(e, file, components))
			}
		}
	}
	return survey
}

func (s Stage) made(e world.Entity, prefab string, components []string) inspect.Made {
	made := inspect.Made{ID: s.world.ID(e), Prefab: prefab, Components: components}
	if parent := s.world.Parent(e); parent != 0 {
		made.Parent = s.world.ID(parent)
	}
	if s.transforms.Has(e) {
		at := s.space.Placement(e).Translation()
		made.Position = &[3]float32{at.X, at.Y, at.Z}
	}
	return made
}

// Look readies the world for a picture.
func (s Stage) Look(look inspect.Look) {
	if len(look.Preview) > 0 {
		s.preview(look.Preview)
	}
	s.resetResources("og.UI", "og.Transition")
	s.replaceCamera(look.Camera)
}

// preview sets values as if the file had them. What the game's code has moved is moved as far from its new position.
func (s Stage) preview(values []inspect.Assignment) {
	shifts := map[world.Entity]geom.Vec3{}
	for e, authored := range s.displaced {
		transform := s.transforms.Get(e)
		shifts[e] = transform.Position.Sub(authored)
		transform.Position = authored
	}
	for _, value := range values {
		_ = s.editor.Set(value) // what cannot be shown is refused when it is made an edit
	}
	for e, shift := range shifts {
		transform := s.transforms.Get(e)
		transform.Position = transform.Position.Add(shift)
	}
}

func (s Stage) resetResources(names ...string) {
	for _, name := range names {
		if typ := s.values.Schema().Type(name); typ != nil {
			s.values.Resource(typ).Assign(s.values.Draft(typ))
		}
	}
}

// replaceCamera has one camera draw the whole surface, with the background and the layers of the game's own.
func (s Stage) replaceCamera(c inspect.Camera) {
	lens := scene.Camera{Height: c.Height, Fov: c.Fov, Far: c.Far}
	if c.Fov > 0 {
		lens.Near = c.Far / 20_000
	}
	if own := s.cameras.Read(s.space.Camera()); own != nil {
		lens.Background, lens.Layers = own.Background, own.Layers
	}
	for _, table := range s.values.Tables() {
		if len(table.Entities) == 0 || !s.cameras.Has(table.Entities[0]) {
			continue
		}
		for _, e := range table.Entities {
			if view := s.views.Read(e); view == nil || view.Target == 0 {
				s.cameras.Get(e).Disabled = true
			}
		}
	}
	s.world.SpawnIn(world.Local, lens, scene.Transform{
		Position: geom.V3(c.Position[0], c.Position[1], c.Position[2]),
		Rotation: geom.Quat{X: c.Rotation[0], Y: c.Rotation[1], Z: c.Rotation[2], W: c.Rotation[3]},
	})
}

// Isolate leaves one thing in the world, under a neutral light.
func (s Stage) Isolate(what inspect.Isolate) error {
	s.scenes.Clear()
	s.resetResources("og.Environment")
	if what.Prefab == "" {
		what.Components["og.Transform"] = json.RawMessage("{}")
		_, err := s.editor.Spawn(inspect.Spawn{Name: inspect.IsolatedName, Components: what.Components})
		return err
	}
	root, err := s.scenes.Instantiate(what.Prefab, false, nil)
	if err == nil {
		s.world.SetName(root, inspect.IsolatedName)
	}
	return err
}
