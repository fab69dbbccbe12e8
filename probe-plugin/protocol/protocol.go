// Package protocol holds the JSON that the probe answers with, for decoding the
// results of a client's calls. The shapes that come straight from the game are in
// plugins/inspect, and those of "describe" and "pick" in plugins/render.
//
// Later releases may add fields and members, so decode leniently.
package protocol

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
)

// The revisions that Hello reports.
const (
	Version     = 5
	WireVersion = 1
)

// MaxAdvance is the most ticks that one "advance" runs.
const MaxAdvance = 3600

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

// Status answers "status": what a waiting test looks at, all from one tick.
type Status struct {
	Game      string             `json:"game"`
	Tick      uint64             `json:"tick"`
	Paused    bool               `json:"paused"`
	Liveness  Liveness           `json:"loopLiveness"`
	First     uint64             `json:"first"` // the ticks that seek can reach
	Last      uint64             `json:"last"`
	Pending   int                `json:"pending"`  // script steps still to run
	Due       uint64             `json:"due"`      // the tick of the next of them
	EventSeq  uint64             `json:"eventSeq"` // of the newest event
	Providers []inspect.Provider `json:"providers"`
}

// Help answers "help": what a client can call and what a script can do.
type Help struct {
	Members []inspect.Usage `json:"members"`
	Actions []inspect.Usage `json:"actions"`
}

// Event is one thing that happened in the game, as "events" lists it.
type Event struct {
	Seq    uint64          `json:"seq"` // from 1, in order of arrival
	Tick   uint64          `json:"tick"`
	Name   string          `json:"event"`
	Detail json.RawMessage `json:"detail,omitempty"`
}

// BuiltIn reports whether the event is one of the engine's, such as og.Contact,
// which come in numbers, rather than one of the game's own.
func (e Event) BuiltIn() bool { return strings.HasPrefix(e.Name, "og.") }

// Capture answers "capture": a picture of one tick.
type Capture struct {
	Tick   uint64 `json:"tick"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	PNG    []byte `json:"png"`
}

// Sweep answers "sweep": a picture for each value of a tunable.
type Sweep struct {
	Frames []SweepFrame `json:"frames"`
}

// SweepFrame is one picture of a Sweep.
type SweepFrame struct {
	Value json.RawMessage `json:"value"`
	Tick  uint64          `json:"tick"`
	PNG   []byte          `json:"png"`
}

// Snapshot answers "snapshot": the name of a saved world.
type Snapshot struct {
	ID    int    `json:"id"`
	Tick  uint64 `json:"tick"`
	Hash  string `json:"hash"`
	Bytes int    `json:"bytes"`
}

// Scheduled answers "commands" for a script that was accepted.
type Scheduled struct {
	Scheduled int      `json:"scheduled"` // steps
	UntilTick uint64   `json:"untilTick"`
	Warnings  []string `json:"warnings"`
}

// ProgramResult answers "run", with a result for each operation that ran.
type ProgramResult struct {
	Results []json.RawMessage `json:"results"`
	Refused *int              `json:"refused"` // the operation that stopped the program
	Tick    uint64            `json:"tick"`
}

// Edit is one entry of "journal": an input, or another change between two ticks.
type Edit struct {
	Tick uint64          `json:"tick"`
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"` // null unless it is JSON
}
