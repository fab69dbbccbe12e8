package plugins

import (
	"context"
	"encoding/json"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Server is a plugin that answers named calls. Names are global to the run, and
// the probe exposes all that do not start with "og." as members.
type Server interface {
	// Methods is called before Start, to describe the plugin, and again after it.
	Methods() []Method
}

// Method is one named call.
type Method struct {
	Name  string
	Doc   string
	Usage string // how a script writes it, for an action
	// Handle takes and answers JSON. Calls may overlap, except a game's, which come
	// between ticks and so must not wait for the kernel's loop.
	Handle func(ctx context.Context, params json.RawMessage) (json.RawMessage, error)
}

// Codes of the faults that a call can end in, besides the method's own.
const (
	CodeNotServed     = "not-served"     // no running plugin has the method
	CodeInvalidParams = "invalid-params" // the caller's mistake
	CodeGameFailed    = "game-failed"    // a system panicked or hung, or the game died
)

// NewMethod returns a method that decodes its params into P and encodes its R.
func NewMethod[P, R any](name, doc string, handle func(context.Context, P) (R, error)) Method {
	return Method{Name: name, Doc: doc, Handle: func(ctx context.Context, raw json.RawMessage) (json.RawMessage, error) {
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, fault.New(CodeInvalidParams, "%s: %w", name, err)
			}
		}
		result, err := handle(ctx, params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}}
}

// ActionPrefix starts the name of a method that is a command-script action. It
// takes the step's arguments as a JSON array and answers an [Artifact].
const ActionPrefix = "og.action."

// Artifact is a file that an action made, which the script runner writes under its
// output folder. The zero Artifact writes nothing.
type Artifact struct {
	Path      string `json:"path,omitempty"`      // default: ACTION-TICK.Extension
	Extension string `json:"extension,omitempty"` // without the dot
	Data      []byte `json:"data,omitempty"`
}

// NewAction returns the method for a command-script action. It runs with the world held.
func NewAction(name, usage, doc string, run func(ctx context.Context, args []string) (Artifact, error)) Method {
	m := NewMethod(ActionPrefix+name, doc, run)
	m.Usage = usage
	return m
}
