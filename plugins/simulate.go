package plugins

import "github.com/ogkernel/ogkernel/internal/contract"

// What a game's SDK exchanges with the kernel.
type (
	// Attached is what the kernel needs to know of a game.
	Attached = contract.Attached
	// Applied is the outcome of an edit.
	Applied = contract.Applied
)

// The names that a game's SDK and the probe share with the kernel.
const (
	EditBoot       = contract.EditBoot
	EditAdopt      = contract.EditAdopt
	EditAssets     = contract.EditAssets
	MethodIdentity = contract.MethodIdentity
	ActionPrefix   = contract.ActionPrefix
)

// BuildID returns a hash of the game's sources.
func BuildID() string { return contract.BuildID() }
