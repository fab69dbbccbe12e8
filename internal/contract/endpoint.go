package contract

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/internal/span"
)

// ErrNoAnswer is wrapped in the error of a call that the plugin did not answer: it is dead, or out of time.
var ErrNoAnswer = errors.New("it did not answer")

// Endpoint is all the calls from the kernel to one plugin. A host carries it. The kernel makes the calls
// of a role only to a plugin whose description has that role.
type Endpoint interface {
	// Description is the plugin's side of the negotiation.
	Description() Description
	// Start configures the plugin, which calls the kernel through link from then on.
	Start(ctx context.Context, start Start, link Link) (Started, error)
	// Stop ends the plugin's work. Its report's summary is a [json.RawMessage].
	Stop(ctx context.Context) (Report, error)
	// Serve answers a call of one of the plugin's methods.
	Serve(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// Game returns what runs ticks, once a [Simulator] has started.
	Game() Game

	Presenter
	Pacer
	Observer
}

// Description says what a plugin is and wants.
type Description struct {
	Name       string
	Version    string
	Roles      []Role
	Config     []ConfigKey
	Components []string
	Effects    []string
	Methods    []Method
	// SharedMemory says that it can map the kernel's memory by name, and Linked that it needs
	// no mapping, since it is in the kernel's process.
	SharedMemory bool
	Linked       bool
}

// Plays reports whether the plugin plays any of some roles.
func (d Description) Plays(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(r Role) bool { return slices.Contains(d.Roles, r) })
}

// Serves reports whether the plugin has a method.
func (d Description) Serves(method string) bool {
	return slices.ContainsFunc(d.Methods, func(m Method) bool { return m.Name == method })
}

// ConfigKey is a key that a slot's config table may have.
type ConfigKey struct {
	Name string `json:"name"`
	// Type is "boolean", "integer", "number", "string", "array" or "table".
	Type    string   `json:"type"`
	Doc     string   `json:"doc,omitempty"`
	Choices []string `json:"choices,omitempty"` // if any, the strings that are allowed
}

// Memory is bytes that the kernel and a plugin both see. Another process maps them by their name;
// without one, it gets a copy.
type Memory struct {
	Name  string
	Bytes []byte
}

// Start is all that a plugin is started with.
type Start struct {
	Slot     string
	Config   json.RawMessage // the slot's config table
	Settings Settings
	Restarts int
	Cursor   []byte
	Track    span.Track
	Spans    Memory // a span.Ring; empty when nobody observes
	Profile  string // if set, where a Go plugin writes its CPU profile

	// A [Simulator] also gets the world, and the prefixes of the effects that any plugin wants.
	World   Memory
	Effects []string
}

// Started is a plugin's answer to [Start].
type Started struct {
	Methods []Method // in place of those that it described, unless nil
	Exact   bool     // the loop waits rather than let it miss an effect

	// A [Simulator] also says what it attached, and in which version it lays out the world.
	Attached
	Layout uint32
}
