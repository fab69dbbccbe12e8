package worker

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// maxRows is how many entities of one table are read, so that a look costs little beside a crowd's tick.
const maxRows = 512

// storyTypes are the engine's types that hold a game's own progress.
var storyTypes = []string{"og.Story", "og.Conversation"}

// sceneTypes are the engine's types that a look needs besides.
var sceneTypes = []string{"og.Transform", "og.Scene", "og.Tilemap", "og.Time", "og.Controls"}

// sensor reads a game's state as variables and bodies. It knows nothing of what they mean.
type sensor struct {
	player *player
	writer *world.ViewWriter
	buffer []byte
	view   world.RawView // of the last look
	leaves map[string][]leaf
	last   *sight
	spots  map[[2]float32]string // the kind of entity at each
}

// leaf is a field that makes one variable.
type leaf struct {
	name  string
	word  string // the last of its name
	steps []int  // the indices that lead to it
	// axes has the indices of the field's own x, y and perhaps z, if it has them.
	axes []int
}

func newSensor(p *player) *sensor {
	s := &sensor{player: p, leaves: map[string][]leaf{}, last: new(sight), spots: map[[2]float32]string{}}
	names := slices.Clone(sceneTypes)
	for _, typ := range p.world.Schema().Types {
		if typ.Role != world.RoleEvent && !typ.Hidden && (isGames(typ) || slices.Contains(storyTypes, typ.Name)) {
			names = append(names, typ.Name)
			s.leaves[typ.Name] = leavesOf(&typ.Field, typ.Name, nil)
		}
	}
	s.writer = world.NewViewWriter(names)
	return s
}

func isGames(typ *world.Type) bool { return !strings.HasPrefix(typ.Name, "og.") }

func leavesOf(field *world.Field, name string, steps []int) (leaves []leaf) {
	if field.Kind == world.KindEntity { // its number depends on what was spawned before
		return nil
	}
	if field.Fields == nil && field.Kind != world.KindStruct {
		return []leaf{{name: name, word: lastWord(name), steps: steps}}
	}
	whole := leaf{name: name, steps: steps}
	for i, child := range field.Fields {
		leaves = append(leaves, leavesOf(child, name+"."+child.Name, append(slices.Clip(steps), i))...)
		if slices.Contains([]string{"x", "y", "z"}, child.Name) && len(whole.axes) < 3 {
			whole.axes = append(whole.axes, i)
		}
	}
	if len(whole.axes) >= 2 {
		leaves = append(leaves, whole)
	}
	return leaves
}

func (l leaf) in(value world.Value) world.Value {
	for _, step := range l.steps {
		value = value.Index(step)
	}
	return value
}

// look reads the game as it stands.
func (s *sensor) look() (*sight, error) {
	if err := s.copyWorld(); err != nil {
		return nil, err
	}
	seen := &sight{
		variables: make(map[string]job.Reading, len(s.last.variables)),
		bodies:    make(map[string]job.Point, len(s.last.bodies)),
	}
	s.readScene(seen)
	s.readFields(seen)
	s.readBodies(seen)
	for kind := range s.player.events {
		if !strings.HasPrefix(kind, job.EventPrefix+"og.") {
			seen.variables[kind] = readingOf(1)
		}
	}
	facts, err := s.player.facts()
	if err != nil {
		return nil, s.factsFault(err)
	}
	seen.readFacts(facts)
	elements, err := s.player.ui()
	seen.readUI(elements)
	s.last = seen
	return seen, err
}

// factsFault is the fault of facts that fail, with an expectation that asks for them.
func (s *sensor) factsFault(err error) *job.Fault {
	fault := faultOf(err)
	for name := range s.last.variables {
		if form := name + "!=null"; strings.HasPrefix(name, job.FactPrefix) && form > fault.Expect {
			fault.Expect = form
		}
	}
	return fault
}

func (s *sensor) copyWorld() (err error) {
	size, err := s.writer.Write(s.player.world, s.buffer)
	if errors.Is(err, io.ErrShortBuffer) {
		s.buffer = make([]byte, 2*size)
		size, err = s.writer.Write(s.player.world, s.buffer)
	}
	if err != nil {
		return err
	}
	view, err := world.OpenView(s.buffer[:size])
	s.view = world.Raw(view)
	return err
}

// resource returns a field of one of the engine's resources, as JSON.
func (s *sensor) resource(name, path string) string {
	value, _ := s.view.Resource(s.view.Schema().Type(name)).At(path)
	return strings.Trim(value.String(), `"`)
}

func (s *sensor) readScene(seen *sight) {
	seen.Area = s.resource("og.Scene", "path")
	for _, tilemap := range world.Reader[scene.Tilemap](s.view.View).All() {
		seen.Area += " " + s.view.AssetPath(uint64(tilemap.Map))
	}
	seen.Area = strings.TrimSpace(seen.Area)
	seen.gated = s.resource("og.Controls", "gate") != ""
	seen.paused = s.resource("og.Time", "paused") == "true"
	if seen.paused {
		seen.Menu = "paused"
	}
}

// readFields makes a variable of each field of the game's types, and of the number of entities that have each.
func (s *sensor) readFields(seen *sight) {
	var values []world.Value
	for _, typ := range s.view.Schema().Types {
		leaves, read := s.leaves[typ.Name]
		if !read {
			continue
		}
		count := 0
		values, count = s.valuesOf(typ, values[:0])
		if typ.Role == world.RoleComponent {
			seen.variables["count:"+typ.Name] = readingOf(float64(count))
		}
		for _, l := range leaves {
			seen.readLeaf(l, values)
		}
	}
}

func (s *sensor) valuesOf(typ *world.Type, values []world.Value) (_ []world.Value, count int) {
	if typ.Role == world.RoleResource {
		return append(values, s.view.Resource(typ)), 1
	}
	for _, table := range s.view.Tables() {
		if !slices.Contains(table.Types, typ) {
			continue
		}
		count += len(table.Entities)
		for _, e := range table.Entities[:min(len(table.Entities), maxRows)] {
			values = append(values, s.view.Value(e, typ))
		}
	}
	return values, count
}

func (s *sight) readLeaf(l leaf, values []world.Value) {
	if l.axes == nil {
		var t tally
		for _, value := range values {
			t.value(l.in(value))
		}
		s.variables[l.name] = t.reading()
		s.Lost = s.Lost || len(values) == 1 && meansLost(l.word, t.sum)
	} else if len(values) == 1 {
		var at [3]float32
		for axis, index := range l.axes {
			at[axis] = float32(l.in(values[0]).Index(index).Float())
		}
		s.bodies[l.name] = pointAt(at)
	}
}

func (t *tally) value(v world.Value) {
	switch v.Field.Kind {
	case world.KindEntity:
	case world.KindText, world.KindAsset:
		t.mix(uint64(world.TextOf(v.String())))
	case world.KindList, world.KindArray, world.KindStruct, world.KindVector:
		before := t.sum
		for i := range min(v.Len(), 16*maxRows) {
			t.value(v.Index(i))
		}
		if v.Field.Kind == world.KindList {
			t.sum = before + float64(v.Len())
			t.mix(uint64(v.Len()))
		}
	default:
		t.number(v.Float())
	}
}
