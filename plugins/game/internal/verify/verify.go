// Package verify checks a running game for what would make two runs of it differ.
package verify

import (
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game/internal/blame"
	"github.com/ogkernel/ogkernel/plugins/game/internal/schedule"
)

// Verifier runs each tick twice from the same snapshot. A result that depends on anything outside the
// world need not repeat a third time, so the first run keeps the world as each system left it.
type Verifier struct {
	world    world.Driver
	schedule *schedule.Schedule

	before []byte
	after  [][]byte // by system
	hashes []uint64
}

// New returns a verifier of a sealed schedule.
func New(w world.Driver, s *schedule.Schedule) *Verifier {
	n := len(s.Systems)
	return &Verifier{world: w, schedule: s, after: make([][]byte, n), hashes: make([]uint64, n)}
}

// Tick has run do the next tick, and then do it again as a dry run, which must leave no trace outside. A NaN or
// a difference after a system is a [blame.Placed] panic, so that the system is still the running one.
func (v *Verifier) Tick(run func(dryRun bool)) error {
	w := v.world
	watcher := v.schedule.Observe
	defer func() { v.schedule.Observe = watcher }()
	if err := v.findNaN("an edit"); err != nil {
		return err
	}
	tick := w.Tick()
	v.before = w.Snapshot(v.before[:0])
	v.schedule.Observe = func(s *schedule.System) {
		if watcher != nil {
			watcher(s)
		}
		v.keep(s)
	}
	run(false)

	if err := w.Restore(v.before); err != nil {
		return err
	}
	v.schedule.Observe = func(s *schedule.System) { v.compare(s, tick) }
	run(true)
	return nil
}

func (v *Verifier) keep(s *schedule.System) {
	if err := v.findNaN("system " + s.Name); err != nil {
		panic(blame.Placed{Err: err})
	}
	v.hashes[s.Index] = v.world.Hash()
	v.after[s.Index] = v.world.Snapshot(v.after[s.Index][:0])
}

func (v *Verifier) compare(s *schedule.System, tick uint64) {
	if v.world.Hash() == v.hashes[s.Index] {
		return
	}
	difference := firstDifference(v.after[s.Index], v.world.Snapshot(nil))
	err := fault.New("verify-diverged", "system %s gave another result when tick %d ran again: %s",
		s.Name, tick, difference)
	panic(blame.Placed{Err: err.Fix("keep all state in the world, and use no wall time, global random numbers, " +
		"map order or goroutines; ogkernel vet finds most")})
}

func (v *Verifier) findNaN(culprit string) error {
	e, path := v.world.FindNaN()
	if path == "" {
		return nil
	}
	if e != 0 {
		path = "entity " + v.world.ID(e) + ", field " + path
	}
	return fault.New("verify-nan", "%s left a NaN at tick %d: %s", culprit, v.world.Tick(), path).
		Fix("look for 0/0, the root of a negative number, or infinity minus infinity")
}

// firstDifference describes the first thing in which two snapshots differ.
func firstDifference(first, second []byte) string {
	d, err := world.Diff(first, second)
	if err != nil {
		return err.Error()
	}
	if types := slices.Concat(d.Components, d.Resources, d.Events); len(types) > 0 {
		t := types[0]
		f := types[0].Fields[0]
		where := "field " + t.Component
		if f.Field != "" {
			where += "." + f.Field
		}
		if t.Entity != "" {
			where = "entity " + t.Entity + ", " + where
		}
		return fmt.Sprintf("%s was %.200s, then %.200s", where, f.Local, f.Remote)
	}
	if only := slices.Concat(d.Entities.OnlyLocal, d.Entities.OnlyRemote); len(only) > 0 {
		return "entity " + only[0] + " exists in only one of the runs"
	}
	return "entities were spawned, despawned or moved in another order"
}
