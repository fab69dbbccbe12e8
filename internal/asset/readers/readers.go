// Package readers lists the file formats that are linked into this program. A format's package
// registers itself, so that a game can ask after any asset and still link only what it uses.
package readers

import "github.com/ogkernel/ogkernel/plugins/asset"

// Check loads an asset, and returns why it cannot be used.
type Check func(*asset.Store, asset.ID) error

// With is the check that loads through a loader.
func With[T any](loader *asset.Loader[T]) Check {
	return func(store *asset.Store, id asset.ID) error {
		_, err := loader.Get(store, id)
		return err
	}
}

var linked = map[string]Check{}

// Register names the loader of a kind of asset. Call it from an init function.
func Register[T any](kind string, loader *asset.Loader[T]) { linked[kind] = With(loader) }

// Of returns the check of a kind, or nil if its format is not linked.
func Of(kind string) Check { return linked[kind] }
