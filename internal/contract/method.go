package contract

import (
	"context"
	"encoding/json"
	"reflect"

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
	Name  string `json:"name"`
	Doc   string `json:"doc,omitempty"`
	Usage string `json:"usage,omitempty"` // how a script writes it, for an action
	// Params and Result are JSON Schemas of the request and of the answer, where they are known.
	Params json.RawMessage `json:"params,omitempty"`
	Result json.RawMessage `json:"result,omitempty"`
	// Handle takes and answers JSON. Calls may overlap, except a game's, which come
	// between ticks and so must not wait for the kernel's loop.
	Handle func(ctx context.Context, params json.RawMessage) (json.RawMessage, error) `json:"-"`
}

// Codes of the faults that a call can end in, besides the method's own.
const (
	CodeNotServed     = "not-served"     // no running plugin has the method
	CodeInvalidParams = "invalid-params" // the caller's mistake
	CodeGameFailed    = "game-failed"    // a system panicked or hung, or the game died
)

// CodeRefused is the code of a call that cannot be done now, such as a seek in a
// room or a restore of an unknown snapshot. Nothing has changed.
const CodeRefused = "refused"

// Call describes a named call once, for the plugin that serves it, for those that make it, and for the
// probe's help. Its request and its answer travel as JSON.
type Call[Request, Answer any] struct {
	Name string
	Doc  string
}

// Method returns the method that answers the call with handle.
func (c Call[Request, Answer]) Method(handle func(context.Context, Request) (Answer, error)) Method {
	return Method{
		Name:   c.Name,
		Doc:    c.Doc,
		Params: schemaOf(reflect.TypeFor[Request]()),
		Result: schemaOf(reflect.TypeFor[Answer]()),
		Handle: func(ctx context.Context, params json.RawMessage) (json.RawMessage, error) {
			var request Request
			if len(params) > 0 {
				if err := json.Unmarshal(params, &request); err != nil {
					return nil, fault.New(CodeInvalidParams, "%s: %w", c.Name, err)
				}
			}
			answer, err := handle(ctx, request)
			if err != nil {
				return nil, err
			}
			return json.Marshal(answer)
		},
	}
}

// Call has the kernel route a request to the plugin that serves the call, and returns the answer.
func (c Call[Request, Answer]) Call(ctx context.Context, k *Kernel, request Request) (Answer, error) {
	var answer Answer
	err := k.Call(ctx, c.Name, request, &answer)
	return answer, err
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
