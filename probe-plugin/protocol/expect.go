package protocol

import (
	"encoding/json"
	"fmt"
)

// Verdict is how an expectation came out.
type Verdict string

// The verdicts.
const (
	Pass      Verdict = "pass"
	Fail      Verdict = "fail"
	Unchecked Verdict = "unchecked" // it reads a frame, and there is no renderer
)

// ExpectResult is one evaluated expectation.
type ExpectResult struct {
	Tick     uint64          `json:"tick"`
	At       *float64        `json:"at"`     // the step's time in seconds, when a script ran it
	Expect   string          `json:"expect"` // as written
	Kind     string          `json:"kind"`
	Status   Verdict         `json:"status"`
	Expected json.RawMessage `json:"expected"`
	Observed json.RawMessage `json:"observed"`
	Reason   string          `json:"reason"`           // empty on a pass
	Images   *FrameImages    `json:"images,omitempty"` // of a frame that did not match
}

// FrameImages are the paths of the pictures that explain a failed frame.
type FrameImages struct {
	Expected   string `json:"expected"`
	Actual     string `json:"actual"`
	Difference string `json:"difference"`
}

// String says in one line what was expected, when, and what came of it.
func (r ExpectResult) String() string {
	text := fmt.Sprintf("%s: %s at tick %d", r.Expect, r.Status, r.Tick)
	if r.Reason != "" {
		text += ": " + r.Reason
	}
	return text
}

// ExpectReport is a run of expectations, in order. It lists the first 1000 of
// each verdict, and counts them all.
type ExpectReport struct {
	Passed    int            `json:"passed"`
	Failed    int            `json:"failed"`
	Unchecked int            `json:"unchecked"`
	Results   []ExpectResult `json:"results"`
}
