package verify

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// ReadOnly undoes what code that may only look at the world does to it. Such code is not in the journal, so a
// change would be missing from replays. It is free to ask for write access, and only then costs a snapshot.
type ReadOnly struct {
	world  world.Driver
	scope  world.Scope
	saved  bool
	before []byte
	hash   uint64
}

// NewReadOnly returns a guard of a world.
func NewReadOnly(w world.Driver) *ReadOnly {
	r := &ReadOnly{world: w}
	r.scope.BeforeWrite = r.save
	return r
}

// Begin returns the scope in which to run the code.
func (r *ReadOnly) Begin() *world.Scope {
	r.saved = false
	return &r.scope
}

func (r *ReadOnly) save() {
	if !r.saved {
		r.saved = true
		r.before = r.world.Snapshot(r.before[:0])
		r.hash = r.world.Hash()
	}
}

// End follows the named call, even if it panicked. If that changed the world, End puts it back and says so.
func (r *ReadOnly) End(call string) error {
	if !r.saved || r.world.Hash() == r.hash {
		return nil
	}
	difference := firstDifference(r.before, r.world.Snapshot(nil))
	if err := r.world.Restore(r.before); err != nil {
		return err
	}
	return fault.New("call-wrote", "answering %s changed the world, which was put back: %s", call, difference).
		Fix("only read in Facts, Provide and Serve; change the world in a Command or an Edit")
}
