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

func (s Stage) transformType() *world.Type {
	return s.values.Schema().Type(world.TypeName[scene.Transform]())
}

// misplaced yields the current scene's entities that are not where its file puts them, with the transform that it
// gives them.
func (s Stage) misplaced(yield func(world.Entity, world.Value) bool) {
	typ := s.transformType()
	for e, authored := range s.scenes.Settings(typ) {
		live := s.values.Value(e, typ)
		if !live.Valid() {
			continue
		}
		const position, rotation, scale = 0, 1, 2
		same := func(part int) bool { return live.Index(part).Equal(authored.Index(part)) }
		if (!same(position) || !same(rotation) || !same(scale)) && !yield(e, authored) {
			return
		}
	}
}

// Survey says how the world differs from its scene's file.
func (s Stage) Survey() inspect.Survey {
	survey := inspect.Survey{Scene: s.world.AssetPath(uint64(s.scenes.Current()))}
	for e := range s.misplaced {
		survey.Moved = append(survey.Moved, s.world.ID(e))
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
	for e, authored := range s.misplaced {
		s.values.Value(e, s.transformType()).Assign(authored)
	}
	for _, a := range look.Preview {
		_ = s.editor.Set(a) // what cannot be shown is refused when it is made an edit
	}
	s.resetResources("og.UI", "og.Transition")
	s.replaceCamera(look.Camera)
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
