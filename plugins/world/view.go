package world

import "github.com/ogkernel/ogkernel/internal/world"

type (
	// View reads a copy of a world in place: a snapshot, or the columns that a plugin asked for. It is
	// valid while those bytes are, and safe for concurrent use.
	View = world.View
	// Typed reads one component or resource of a view as the Go type T, with Get, All and Resource.
	Typed[T any] = world.Typed[T]
	// Difference says how two snapshots differ. The first is called local and the second remote.
	Difference = world.Difference
)

// OpenView checks the outline of a snapshot or a view's bytes, and returns a reader of them.
func OpenView(image []byte) (*View, error) { return world.OpenView(image) }

// Reader returns typed access to a view's values of the type that has T's name. Make it once per view.
// If the view has no such type, every method returns nil.
func Reader[T any](v *View) Typed[T] { return world.Reader[T](v) }

// Diff compares two snapshots, which it validates. If either is shared, so is the comparison.
func Diff(local, remote []byte) (*Difference, error) { return world.Diff(local, remote) }
