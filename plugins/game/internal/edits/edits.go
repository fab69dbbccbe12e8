// Package edits applies the named changes that reach a game through the journal, each wholly or not at all.
package edits

import (
	"errors"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
)

// Edit is the handler of one name.
type Edit struct {
	Side    world.Partition // a local one may not write shared state
	Apply   func(data []byte) (answer []byte, err error)
	Careful bool // it checks before it writes, so needs no snapshot to fall back on
}

// Between runs work between two ticks, as code of a partition, in a scope.
type Between func(side world.Partition, scope *world.Scope, work func() error) error

// Table holds a game's edits.
type Table struct {
	world   world.Driver
	between Between
	byName  map[string]Edit

	scope   world.Scope
	barrier bool
	undo    []byte // the world before the edit
}

// New returns an empty table.
func New(w world.Driver, between Between) *Table {
	return &Table{world: w, between: between, byName: map[string]Edit{}}
}

// Add adds an edit.
func (t *Table) Add(name string, e Edit) error {
	if _, taken := t.byName[name]; taken {
		return fault.New("game-duplicate", "there are two edits called %q", name).Fix("rename one")
	}
	t.byName[name] = e
	return nil
}

// Barrier says that the running edit depends on more than its data.
func (t *Table) Barrier() { t.barrier = true }

// Apply carries out an edit. If it is refused the world is as it was; if it panics, the game has failed.
func (t *Table) Apply(name string, data []byte) (contract.Applied, error) {
	e, known := t.byName[name]
	if !known {
		return contract.Applied{}, fault.New("edit-unknown", "the game has no edit %q", name).
			Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(t.byName))))
	}
	tick := t.world.Tick()
	if !e.Careful {
		t.undo = t.world.Snapshot(t.undo[:0])
	}
	answer, returned, err := t.run(e, data)
	switch {
	case !returned:
		return contract.Applied{}, errors.Join(fault.New(plugins.CodeGameFailed, "edit %s failed at tick %d",
			name, tick), err)
	case err != nil && e.Careful:
		return contract.Applied{}, err
	case err != nil:
		return contract.Applied{}, errors.Join(err, t.world.Restore(t.undo))
	}
	return contract.Applied{Result: answer, Shared: t.scope.WroteShared, Barrier: t.barrier}, t.world.Tidy()
}

func (t *Table) run(e Edit, data []byte) (answer []byte, returned bool, err error) {
	defer blame.Recover(&err)
	t.barrier = false
	t.scope.Rule = world.AnyPartition
	if e.Side == world.Local {
		t.scope.Rule = world.WriteLocal
	}
	err = t.between(e.Side, &t.scope, func() (err error) {
		answer, err = e.Apply(data)
		return err
	})
	return answer, true, err
}
