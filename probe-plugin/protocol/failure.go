package protocol

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// What a Failure holds at most.
const (
	MaxFailureState  = 4096 // bytes
	MaxFailureEvents = 8
)

// Failure is all that is known about a failed wait or expectation. The probe's
// member "evidence" gives what the game knows; the test adds the rest.
type Failure struct {
	Headline        string   `json:"headline"`
	Elapsed         Elapsed  `json:"elapsed"`
	PredicateSource string   `json:"predicateSource"`
	Assisted        []string `json:"assistedTierConsumed"` // assisted providers that the predicate read

	Tick       uint64   `json:"tick"`
	State      Excerpt  `json:"lastState"` // a JSON object whose keys are "provider[tier]"
	Events     []Event  `json:"lastEvents"`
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

// Took records how long the test had been going when it failed.
func (f *Failure) Took(simSeconds float64, wall time.Duration) {
	e := Elapsed{SimSeconds: simSeconds, WallMs: wall.Seconds() * 1000}
	if wall > 0 {
		e.Ratio = simSeconds / wall.Seconds()
	}
	hint := "the game kept running, so look at its state below"
	switch {
	case f.Liveness == HiddenPaused:
		hint = "the window is minimised and the game pauses then; it has not crashed"
	case simSeconds == 0:
		hint = "no tick ran"
	case f.Liveness == Stopped:
		hint = "the loop has stopped; see the logged errors"
	case e.Ratio < 0.9:
		hint = "slower than real time, which does not shorten a budget"
	}
	e.Line = fmt.Sprintf("%.2f s simulated in %.2f s of wall time (%.2fx; %s)", simSeconds, wall.Seconds(), e.Ratio, hint)
	f.Elapsed = e
}

// String returns the failure block that a person reads.
func (f *Failure) String() string {
	var b strings.Builder
	if len(f.Assisted) > 0 {
		fmt.Fprintf(&b, "warning: the proof read assisted state, which no player sees: %s\n", strings.Join(f.Assisted, ", "))
	}
	b.WriteString(f.Headline)
	row := func(label string, lines ...string) {
		text := strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n"+strings.Repeat(" ", 14))
		fmt.Fprintf(&b, "\n  %-11s %s", label+":", cmp.Or(text, "(none)"))
	}
	state := f.State.Text
	if f.State.Truncated {
		state += " [truncated]"
	}
	var events, screenshot []string
	for _, e := range f.Events {
		events = append(events, strings.TrimSpace(fmt.Sprintf("tick %d %s %s", e.Tick, e.Name, e.Detail)))
	}
	if f.Screenshot != nil {
		screenshot = []string{*f.Screenshot}
	}
	row("elapsed", f.Elapsed.Line)
	row("tick", fmt.Sprint(f.Tick))
	row("predicate", f.PredicateSource)
	row("state", state)
	row("events", events...)
	row("screenshot", screenshot...)
	row("errors", f.Errors...)
	row("restarts", f.Restarts...)
	return b.String()
}
