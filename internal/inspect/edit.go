package inspect

import (
	"encoding/json"
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
)

// The edits that a game applies, each with its data and its answer.
const (
	EditSet      = "og.Set"      // Assignment
	EditPatch    = "og.Patch"    // Patch
	EditSpawn    = "og.Spawn"    // Spawn → the new entity's id
	EditDespawn  = "og.Despawn"  // Target
	EditTeleport = "og.Teleport" // Teleport
	EditFrame    = "og.Frame"    // Frame
	EditSeed     = "og.Seed"     // Seed
	EditCommand  = "og.Command"  // Command
	EditAction   = "og.Action"   // Action
)

var repeatable = []string{
	plugins.EditInput, EditSet, EditPatch, EditSpawn, EditDespawn, EditTeleport, EditFrame, EditSeed, EditCommand,
	EditAction,
}

// IsRepeatable reports whether an edit comes from a player or a tool, and so must be made again for a stretch of the
// journal to play as it did. The others are the game's or the kernel's, which make them again by themselves.
func IsRepeatable(edit string) bool { return slices.Contains(repeatable, edit) }

// The codes of the faults with which a game refuses an [Action] or a [Command].
const (
	CodeUnknownAction  = "action-unknown"
	CodeInputGated     = "input-gated" // a menu has the input
	CodeUnknownCommand = "command-unknown"
	CodeCommandArgs    = "command-args"
	CodeCommandFailed  = "command-failed"
)

// Assignment sets any field, within its range.
type Assignment struct {
	Path  string `json:"path"`
	Value string `json:"value"` // JSON, bare text, or a vector as x,y,z
}

// Command runs one of the game's commands.
type Command struct {
	Name string   `json:"name"`
	Args []string `json:"args,omitempty"`
}

// Action sets a named input action until it is set again.
type Action struct {
	Name   string          `json:"name"`
	Value  json.RawMessage `json:"value"` // a bool, a number or [x, y]
	Player int             `json:"player,omitempty" range:"0,15"`
}

// Patch sets a tunable field of an entity or a resource, within its range.
type Patch struct {
	ID        string          `json:"id"`
	Parameter string          `json:"parameter"` // "Component.field"
	Value     json.RawMessage `json:"value"`
}

// Spawn describes a new entity. Fields that are left out have their defaults.
type Spawn struct {
	Name       string                     `json:"name,omitempty"`
	Local      bool                       `json:"local,omitempty"`
	Components map[string]json.RawMessage `json:"components,omitempty"`
}

// Teleport moves an entity to x, y and, if given, z, with no blur between.
type Teleport struct {
	ID       string    `json:"id"`
	Position []float32 `json:"position"`
}

// Frame moves the camera so that an entity is in the middle of its view.
type Frame struct {
	ID string `json:"id"`
	// Sphere, when known, is the centre and radius of what the entity draws. A
	// perspective camera backs off until it fits.
	Sphere *[4]float32 `json:"sphere,omitempty"`
}

// Seed restarts the world's random numbers.
type Seed struct {
	Seed uint64 `json:"seed"`
}
