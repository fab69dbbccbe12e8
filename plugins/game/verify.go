package game

import (
	"fmt"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// verifier runs each tick twice from the same snapshot. A result that depends on anything outside the
// world need not repeat a third time, so the first run keeps the world as each system left it.
type verifier struct {
	before []byte
	after  [][]byte // by system
	hashes []uint64
}

func (g *Game) verifyTick(step plugins.Step) error {
	v, w, watcher := &g.verifier, g.world, g.run.observe
	defer func() { g.run.observe, g.run.rehearsal = watcher, false }()
	if v.after == nil {
		v.after, v.hashes = make([][]byte, len(g.systems)), make([]uint64, len(g.systems))
	}
	if err := g.findNaN("an edit"); err != nil {
		return err
	}
	v.before = w.Snapshot(v.before[:0])
	g.run.observe = func(s *system) {
		if watcher != nil {
			watcher(s)
		}
		if err := g.findNaN("system " + s.name); err != nil {
			panic(mistake{err})
		}
		v.hashes[s.index], v.after[s.index] = w.Hash(), w.Snapshot(v.after[s.index][:0])
	}
	g.runTick(step)

	if err := w.Restore(v.before); err != nil {
		return err
	}
	g.run.rehearsal = true
	g.run.observe = func(s *system) {
		if w.Hash() != v.hashes[s.index] {
			panic(mistake{fault.New("verify-diverged", "system %s gave another result when tick %d ran again: %s",
				s.name, g.run.began, firstDifference(v.after[s.index], w.Snapshot(nil))).
				Fix("keep all state in the world, and use no wall time, global random numbers, map order or goroutines; ogkernel vet finds most")})
		}
	}
	g.runTick(step)
	return nil
}

func (g *Game) findNaN(culprit string) error {
	e, path := g.world.FindNaN()
	if path == "" {
		return nil
	}
	if e != 0 {
		path = "entity " + g.world.ID(e) + ", field " + path
	}
	return fault.New("verify-nan", "%s left a NaN at tick %d: %s", culprit, g.world.Tick(), path).
		Fix("look for 0/0, the root of a negative number, or infinity minus infinity")
}

// firstDifference describes the first thing in which two snapshots differ.
func firstDifference(first, second []byte) string {
	d, err := world.Diff(first, second)
	if err != nil {
		return err.Error()
	}
	for _, list := range [][]world.TypeDifference{d.Components, d.Resources, d.Events} {
		if len(list) == 0 {
			continue
		}
		where, f := "field "+list[0].Component, list[0].Fields[0]
		if f.Field != "" {
			where += "." + f.Field
		}
		if list[0].Entity != "" {
			where = "entity " + list[0].Entity + ", " + where
		}
		return fmt.Sprintf("%s was %.200s, then %.200s", where, f.Local, f.Remote)
	}
	if only := append(d.Entities.OnlyLocal, d.Entities.OnlyRemote...); len(only) > 0 {
		return "entity " + only[0] + " exists in only one of the runs"
	}
	return "entities were spawned, despawned or moved in another order"
}
