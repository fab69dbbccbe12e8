package explore

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/playfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// chancyRuns is how often a playtest of nondeterminism is played, since two runs may agree by chance.
const chancyRuns = 8

// goalPlaytest returns the playtest that reaches the goal by a route.
func (r *rig) goalPlaytest(way route.Route, rate int) playfile.File {
	const grace = 9 // seconds after the last step, for which a playtest surely waits for its goal
	file := r.Start
	file.Comment = "Written by ogkernel explore. If tuning breaks it, ogkernel test --update finds new inputs."
	file.Goal, file.Steps = r.Goal, way.Steps(rate)
	var last script.Step
	if len(file.Steps) > 0 {
		last = file.Steps[len(file.Steps)-1]
	}
	if wait := way.Ticks() - int(last.Ticks(rate)); wait > grace*rate {
		until := script.Step{At: last.At, Action: "until", Args: []string{strconv.Itoa(2 * wait)}}
		file.Steps = append(file.Steps, withForm(until, r.Goal))
	}
	return file
}

// faultPlaytest returns the playtest that fails by a route until a fault is mended.
func (r *rig) faultPlaytest(f *search.Finding, way route.Route, rate int) playfile.File {
	file := r.Start
	file.Comment = fmt.Sprintf("Written by ogkernel explore. It fails until this is mended:\n%s", r.message(f.Fault))
	file.Steps = way.Steps(rate)
	last := script.Step{At: route.Seconds(way.Ticks(), rate), Action: "quit"}
	switch {
	case f.Expect != "":
		last.Action = "expect"
		last = withForm(last, f.Expect)
	case f.Kind == job.Invariant:
		file.Steps = slices.Insert(file.Steps, 0, withForm(script.Step{Action: "invariant"}, f.Cause))
	case f.Kind == job.Stuck:
		file.Goal, file.SearchTicks = r.Goal, f.SearchTicks
	case f.Kind == job.Nondeterminism:
		file.Runs = chancyRuns
	default:
		file.Runs = 2 // which is its check, once the game gets to the end
	}
	if f.Verify {
		file.Set = append(slices.Clip(file.Set), "run.verify=true")
	}
	if f.Kind == job.Hang {
		file.Set = slices.Insert(slices.Clone(file.Set), 0, hangSetting())
	}
	file.Steps = append(file.Steps, last)
	return file
}

// withForm returns a step with an expectation after its arguments.
func withForm(step script.Step, form string) script.Step {
	step.Args = append(step.Args, strings.Split(form, ":")...)
	return step
}

// symptom returns a text that the failure of a fault's playtest holds, if it fails for that fault.
func symptom(f *search.Finding) string {
	switch {
	case f.Expect != "":
		return f.Expect
	case f.Kind == job.Invariant:
		return f.Cause
	case f.Kind == job.Stuck:
		return "a search"
	case f.Kind == job.NaN:
		return "verify-nan"
	case f.Kind == job.Nondeterminism && f.Verify:
		return "verify-diverged"
	case f.Kind == job.Nondeterminism:
		return "another hash"
	}
	return "game-failed"
}
