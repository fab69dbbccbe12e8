package protocol

import (
	"cmp"
	"fmt"
	"strings"
)

// Evidence is all that is known about a failed wait or expectation. The member
// "evidence" gives what the game knows, from Tick on; the test adds the rest.
type Evidence struct {
	Headline        string   `json:"headline"`
	Elapsed         Elapsed  `json:"elapsed"`
	PredicateSource string   `json:"predicateSource"`
	Assisted        []string `json:"assistedTierConsumed"` // assisted providers that the predicate read

	Tick       uint64   `json:"tick"`
	State      Excerpt  `json:"lastState"`  // up to 4096 bytes of a JSON object whose keys are "provider[tier]"
	Events     []Event  `json:"lastEvents"` // up to 8
	Screenshot *string  `json:"screenshotPath"`
	Errors     []string `json:"consoleErrors"`   // from the log
	Restarts   []string `json:"recoveryNotices"` // of plugins
	Liveness   Liveness `json:"loopLiveness"`
}

// Excerpt is the start of a text.
type Excerpt struct {
	Text      string `json:"text"`
	Truncated bool   `json:"truncated"`
}

// Elapsed compares simulated time with wall time.
type Elapsed struct {
	SimSeconds float64 `json:"simSeconds"`
	WallMs     float64 `json:"wallMs"`
	Ratio      float64 `json:"ratio"`
	Line       string  `json:"line"` // the three in words, with a hint
}

// String returns the failure block that a person reads.
func (e *Evidence) String() string {
	var b strings.Builder
	if len(e.Assisted) > 0 {
		fmt.Fprintf(&b, "warning: the proof read assisted state, which no player sees: %s\n",
			strings.Join(e.Assisted, ", "))
	}
	b.WriteString(e.Headline)
	row := func(label string, lines ...string) {
		text := strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n"+strings.Repeat(" ", 14))
		fmt.Fprintf(&b, "\n  %-11s %s", label+":", cmp.Or(text, "(none)"))
	}
	state := e.State.Text
	if e.State.Truncated {
		state += " [truncated]"
	}
	var events, screenshot []string
	for _, event := range e.Events {
		events = append(events, strings.TrimSpace(fmt.Sprintf("tick %d %s %s", event.Tick, event.Name, event.Detail)))
	}
	if e.Screenshot != nil {
		screenshot = []string{*e.Screenshot}
	}
	row("elapsed", e.Elapsed.Line)
	row("tick", fmt.Sprint(e.Tick))
	row("predicate", e.PredicateSource)
	row("state", state)
	row("events", events...)
	row("screenshot", screenshot...)
	row("errors", e.Errors...)
	row("restarts", e.Restarts...)
	return b.String()
}
