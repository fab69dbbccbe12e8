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
