// Package protocol holds the JSON of the probe's answers that a Go test reads. The member "help" gives
// the shape of every other.
//
// Later releases may add fields and members, so decode leniently.
package protocol

import (
	"encoding/json"
	"fmt"

	"github.com/ogkernel/ogkernel/internal/inspect"
)

// The codes of an Error.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeUnknownMember  = -32601
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
)

// Error is a malformed or failed call. A refusal is not one: it is a false or
// null result, which the member "why" explains.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s (JSON-RPC %d)", e.Message, e.Code) }

// Hello answers "hello": who is speaking.
type Hello struct {
	Protocol       int      `json:"protocol"`
	Wire           int      `json:"wire"`
	Substrate      string   `json:"substrate"`
	Engine         string   `json:"engine"`
	TicksPerSecond int      `json:"ticksPerSecond"`
	Tier           string   `json:"tier"` // "none" without a renderer
	Build          string   `json:"build"`
	Members        []string `json:"members"`
	Modules        []string `json:"modules"`
}

// State answers "state": the game at one tick.
type State struct {
	Tick     uint64              `json:"tick"`
	Paused   bool                `json:"paused"`
	Seed     uint64              `json:"seed"`
	Timings  Timings             `json:"timings"`
	Entities []inspect.EntityRef `json:"entities"`
	Facts    json.RawMessage     `json:"facts"`
}

// Timings are the last tick's and the last frame's, in milliseconds.
type Timings struct {
	Step      float64          `json:"step"`
	Render    float64          `json:"render"`
	FrameMs   float64          `json:"frameMs"`
	Systems   []inspect.Timing `json:"systems"`
	Passes    []inspect.Timing `json:"passes"`
	GPUPasses []inspect.Timing `json:"gpuPasses"`
	Triangles int              `json:"triangles"`
}

// Liveness says whether ticks are running and, if not, why.
type Liveness string

// The states of the tick loop.
const (
	Running      Liveness = "running"
	HiddenPaused Liveness = "hidden-paused" // minimised, in a game that then pauses
	Stopped      Liveness = "stopped"
)

// Event is one thing that happened in the game, as "events" lists it.
type Event struct {
	Seq    uint64          `json:"seq"` // from 1, in order of arrival
	Tick   uint64          `json:"tick"`
	Name   string          `json:"event"`
	Detail json.RawMessage `json:"detail,omitempty"`
}

// Capture answers "capture": a picture of one tick.
type Capture struct {
	Tick   uint64 `json:"tick"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	PNG    []byte `json:"png"`
}

// Snapshot answers "snapshot": the name of a saved world.
type Snapshot struct {
	ID    int    `json:"id"`
	Tick  uint64 `json:"tick"`
	Hash  string `json:"hash"`
	Bytes int    `json:"bytes"`
}
