package stage

import (
	"context"
	"maps"

	"github.com/ogkernel/ogkernel/internal/asset/mapdata"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/asset/tiled"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/scenedoc"
)

// Tree is the entities of the open scene.
type Tree struct {
	Entities []scenedoc.Node       `json:"entities" doc:"Those of its file, in order."`
	Made     []Made                `json:"made" doc:"Those that the game's code adds when it loads."`
	Moved    map[string][3]float32 `json:"moved" doc:"Those of the file that the game's code then moves, and where to."`
}

// Made is an entity that the game's code made.
type Made struct {
	inspect.Made
	Map    string `json:"map,omitempty" doc:"The tile map that has an object of its name, or where it stands."`
	Object int    `json:"object,omitempty" doc:"That object's id."`
}

// Tree lists the open scene's entities.
func (s *Stage) Tree(ctx context.Context) (Tree, error) {
	doc, err := s.scene(ctx)
	if err != nil {
		return Tree{}, err
	}
	tree := Tree{Entities: doc.Outline(), Made: []Made{}, Moved: map[string][3]float32{}}
	if !s.state.On || s.restarts.problems != nil {
		return tree, nil
	}
	survey, err := inspect.CallSurvey.Call(ctx, s.kernel, struct{}{})
	maps.Copy(tree.Moved, survey.Moved)
	if err != nil || len(survey.Made) == 0 {
		return tree, err
	}
	objects, err := s.mapObjects(ctx)
	for _, made := range survey.Made {
		object := objects.find(made)
		tree.Made = append(tree.Made, Made{made, object.file, object.id})
	}
	return tree, err
}

type mapObject struct {
	file string
	id   int
}

// mapObjects finds the object of a map from which an entity was made. The game's code does not say, so it goes by the
// object's name, or by its place.
type mapObjects struct {
	byName  map[string]mapObject
	byPlace map[[2]int]mapObject
}

// placeKey is the same for points that differ by rounding alone.
func placeKey(x, y float32) [2]int { return [2]int{geom.RoundInt(x * 64), geom.RoundInt(y * 64)} }

func (m mapObjects) find(made inspect.Made) mapObject {
	if object, named := m.byName[made.ID]; named || made.Position == nil {
		return object
	}
	return m.byPlace[placeKey(made.Position[0], made.Position[1])]
}

func (s *Stage) mapObjects(ctx context.Context) (mapObjects, error) {
	objects := mapObjects{map[string]mapObject{}, map[[2]int]mapObject{}}
	view, assets, err := s.game.Viewer.World(ctx)
	if err != nil {
		return objects, err
	}
	var moment source.Moment
	moment.Reset(view, nil, 1)
	for e, tilemap := range world.Reader[scene.Tilemap](view).All() {
		file := view.AssetPath(uint64(tilemap.Map))
		level, _ := tiled.Maps.Get(assets, assets.Register(file)) // the renderer reports a broken one
		if level == nil {
			continue
		}
		place := moment.Place(e).Affine().Mul(tilemap.Space(level.TileWidth))
		for o := range mapdata.Of(level).Objects() {
			at := place.Point(o.Box.Point(geom.V2(0.5, 0.5)).Add(o.Layer.Offset))
			objects.byPlace[placeKey(at.X, at.Y)] = mapObject{file, o.ID}
			objects.byName[o.Name] = mapObject{file, o.ID}
		}
	}
	return objects, nil
}

// Details returns every value of some of the open scene's entities. The id "" stands for its resources.
func (s *Stage) Details(ctx context.Context, ids []string) ([]scenedoc.Detail, error) {
	doc, err := s.scene(ctx)
	if err != nil {
		return nil, err
	}
	details := make([]scenedoc.Detail, len(ids))
	for i, id := range ids {
		if id == "" {
			details[i] = doc.Resources()
			continue
		}
		details[i], err = doc.Detail(id)
		if err != nil {
			return nil, err
		}
	}
	return details, nil
}
