package explore

import (
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// Summary is what a search has found. With a budget of ticks, it is the same on every machine.
type Summary struct {
	Ticks    int       `json:"ticks"`
	Cells    int       `json:"cells"`
	Goal     *Goal     `json:"goal"` // nil if there was none
	Findings []Finding `json:"findings"`
	Report   string    `json:"report,omitempty"`
}

// Proof is a playtest that has been played in an ordinary run.
type Proof struct {
	Playtest string `json:"playtest,omitempty"`
	Steps    int    `json:"steps"`
	Tick     int    `json:"tick"` // at which it shows
	Replay   string `json:"replay,omitempty"`
}

// Goal is what became of the goal.
type Goal struct {
	Form    string `json:"form"`
	Reached bool   `json:"reached"`
	Proof
	After int      `json:"after,omitempty"` // so many ticks of the search
	Best  *float32 `json:"best,omitempty"`  // the value there of the fact to minimize or maximize
	Note  string   `json:"note,omitempty"`  // how things stood at the start, if it was not reached
}

// Finding is a fault.
type Finding struct {
	Kind    job.Kind `json:"kind"`
	Message string   `json:"message"`
	Proof
}

// Passed reports whether nothing is wrong: there is no finding, and any goal was reached.
func (s *Summary) Passed() bool { return len(s.Findings) == 0 && (s.Goal == nil || s.Goal.Reached) }

// String returns the summary as a person reads it.
func (s *Summary) String() string {
	var text strings.Builder
	for _, f := range s.Findings {
		fmt.Fprintf(&text, "%s: %s\n  %s\n", f.Kind, f.Message, f.Proof)
	}
	if s.Goal != nil {
		fmt.Fprintln(&text, s.Goal)
	}
	if s.Report != "" {
		fmt.Fprintln(&text, "report:", s.Report)
	}
	fmt.Fprintf(&text, "explored %d ticks and %d cells: %s", s.Ticks, s.Cells, counted(len(s.Findings), "finding"))
	return text.String()
}

func (g *Goal) String() string {
	switch {
	case !g.Reached && g.Note != "":
		return fmt.Sprintf("goal not reached: %s (at the start, %s)", g.Form, g.Note)
	case !g.Reached:
		return "goal not reached: " + g.Form
	case g.Best != nil:
		return fmt.Sprintf("goal reached: %s, at best with %g\n  %s", g.Form, *g.Best, g.Proof)
	}
	return fmt.Sprintf("goal reached: %s\n  %s", g.Form, g.Proof)
}

func (p Proof) String() string {
	return fmt.Sprintf("%s (%s, %s)", p.Playtest, counted(p.Steps, "step"), counted(p.Tick, "tick"))
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
