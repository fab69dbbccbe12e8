package dialogue

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/yarn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Saliency is how a line group or a node group picks among the members whose conditions hold.
type Saliency uint8

// The ways to pick. The more that a member's conditions ask, the more specific it is.
const (
	LeastSeen       = Saliency(yarn.LeastSeen)       // the least seen, then the most specific, then the first
	Best            = Saliency(yarn.Best)            // the most specific, then the first
	First           = Saliency(yarn.First)           // the first
	RandomLeastSeen = Saliency(yarn.RandomLeastSeen) // as LeastSeen, with ties settled by the tick's generator
)

// story is what outlasts a conversation: the variables of all scripts, and counts of what has been seen.
type story struct {
	_         struct{} `og:"name=og.Story"`
	Saliency  Saliency `og:"enum=leastSeen|best|first|randomLeastSeen"`
	Variables game.List[variable]
}

// variable is a [yarn.Value] with its name. The list of them is in the order of their names' text.
type variable struct {
	Name   game.Text
	Kind   yarn.Kind `og:"enum=none|number|string|bool"`
	Number float32
	Text   game.Text
}

// memory is the [yarn.Memory] in a world.
type memory struct {
	tick  *game.Tick
	story world.Resource[story]
}

func (m memory) find(name string) (index int, found bool) {
	return slices.BinarySearchFunc(m.story.Read().Variables.Items(m.tick), name, func(v variable, name string) int {
		return cmp.Compare(v.Name.In(m.tick), name)
	})
}

func (m memory) Get(name string) yarn.Value {
	index, found := m.find(name)
	if !found {
		return yarn.Value{}
	}
	v := m.story.Read().Variables.Items(m.tick)[index]
	return yarn.Value{Kind: v.Kind, Number: v.Number, Text: strings.Clone(v.Text.In(m.tick))}
}

func (m memory) Set(name string, value yarn.Value) {
	t, list := m.tick, &m.story.Get().Variables
	stored := variable{t.Text(name), value.Kind, value.Number, t.Text(value.Text)}
	index, found := m.find(name)
	if !found {
		items := list.Resize(t, list.Len()+1)
		copy(items[index+1:], items[index:])
	}
	list.Items(t)[index] = stored
}

// SetSaliency says how groups pick from now on.
func (m *Module) SetSaliency(saliency Saliency) { m.story.Get().Saliency = saliency }

// Scalar is what a variable can hold.
type Scalar interface{ bool | int | float32 | string }

// Set sets a variable, such as "$coins", for all scripts.
func Set[T Scalar](t *game.Tick, m *Module, name string, value T) {
	if !strings.HasPrefix(name, "$") {
		panic(fault.New("yarn-no-variable", "%q is no variable's name", name).Fix("start it with $"))
	}
	memory{t, m.story}.Set(name, valueOf(reflect.ValueOf(value)))
}

// Get returns a variable as a script sees it: what it was set to, else what the script declares or computes.
func Get[T Scalar](t *game.Tick, m *Module, script, name string) (result T) {
	runner := m.runnerOf(t, game.Asset[asset.ID](t, script))
	if runner == nil {
		return result
	}
	value, err := runner.Get(name)
	if err == nil {
		err = assign(reflect.ValueOf(&result).Elem(), value)
	}
	t.Warn(err)
	return result
}
