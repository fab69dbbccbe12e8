// Package answers holds what the probe's members answer, where package protocol does not, for the
// probe and its own tools.
package answers

import (
	"encoding/json"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// The revisions that hello reports.
const (
	Version     = 5
	WireVersion = 1
)

// MaxAdvance is the most ticks that one "advance" runs.
const MaxAdvance = 3600

// Status answers "status": what a waiting test looks at, all from one tick.
type Status struct {
	Game      string             `json:"game"`
	Tick      uint64             `json:"tick"`
	Paused    bool               `json:"paused"`
	Liveness  protocol.Liveness  `json:"loopLiveness"`
	First     uint64             `json:"first"` // the ticks that seek can reach
	Last      uint64             `json:"last"`
	Pending   int                `json:"pending"`  // script steps still to run
	Due       uint64             `json:"due"`      // the tick of the next of them
	EventSeq  uint64             `json:"eventSeq"` // of the newest event
	Providers []inspect.Provider `json:"providers"`
}

// Help answers "help": what a client can call and what a script can do.
type Help struct {
	Members []Member        `json:"members"`
	Actions []inspect.Usage `json:"actions"`
}

// Member says how to call a member. Its usage outlines the request and the answer; their whole JSON
// Schemas are given when help is asked about this member.
type Member struct {
	Name   string          `json:"name"`
	Usage  string          `json:"usage"`
	Doc    string          `json:"doc"`
	Params json.RawMessage `json:"params,omitempty"`
	Result json.RawMessage `json:"result,omitempty"`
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
	Route Route           `json:"route,omitempty"`
}

// Scheduled answers "commands" for a script that was accepted.
type Scheduled struct {
	Scheduled int      `json:"scheduled"` // steps
	UntilTick uint64   `json:"untilTick"`
	Warnings  []string `json:"warnings"`
}

// Program answers "run", with a result for each operation that ran.
type Program struct {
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

// IsBuiltIn reports whether an event is one of the engine's, such as og.Contact,
// which come in numbers, rather than one of the game's own.
func IsBuiltIn(e protocol.Event) bool { return strings.HasPrefix(e.Name, "og.") }

// The kinds of result that are not those of an expectation's form.
const (
	KindStep = "step" // a step that went wrong
	KindGoal = "goal" // a playtest's goal
)

// Change is a value that a tool set during play, which can be kept as an edit of a scene.
type Change struct {
	Name       string           `json:"name"`
	File       string           `json:"file" doc:"The scene or the prefab that keeping it edits."`
	Prefab     bool             `json:"prefab" doc:"The file is the entity's prefab, so every copy would change."`
	Unkeepable string           `json:"unkeepable,omitempty" doc:"Why it cannot be kept."`
	Parts      []inspect.Tuning `json:"parts"`
}

// Route is where in the world an entity was, from tick to tick.
type Route []Waypoint

// Waypoint is where an entity is from a tick on.
type Waypoint struct {
	Tick     uint64     `json:"tick"`
	Position [3]float32 `json:"position"`
}
