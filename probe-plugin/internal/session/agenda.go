package session

import (
	"errors"
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// maxScripts is how many scripts may be under way at once.
const maxScripts = 256

// scriptRole says where a script came from, and so where its steps are found again.
type scriptRole uint8

const (
	sentScript scriptRole = iota // by a client
	setupScript
	mainScript
)

// run is a script under way. Its times are ticks since Origin.
type run struct {
	Role   scriptRole
	Source string // of a sentScript
	Origin int64  // moves with a restore, and by what a step waited
	Next   int    // the step to run, or that is waiting
	Wait   *wait
	Fence  observe.Tally

	steps []script.Step
}

// wait is the state of a step that takes time, and asks to be run again.
type wait struct {
	Began, Again int64
	Rush         bool // the ticks until then run at once, even when paused
}

func (r *run) finished() bool { return r.Next >= len(r.steps) }

// due returns the tick at which the script next has something to do.
func (r *run) due(rate int) int64 {
	if r.Wait != nil {
		return r.Origin + r.Wait.Again
	}
	return r.Origin + int64(r.steps[r.Next].Ticks(rate))
}

// Agenda is what the scripts have still to do, and when. It never calls the kernel.
type Agenda struct {
	Begun   bool // the setup is done, and the main script scheduled
	Scripts []*run
	Devices devices.Devices

	rate        int
	setup, main []script.Step
	goal        *expect.Expectation
}

func newAgenda(rate int, options Options) (*Agenda, error) {
	a := &Agenda{rate: rate}
	var badSetup, badMain, badGoal error
	a.setup, badSetup = expect.ParseSetup(options.Setup...)
	if options.Script != nil {
		a.main, badMain = expect.ParseScript(*options.Script)
	}
	if options.Goal != "" {
		a.goal = new(expect.Expectation)
		*a.goal, badGoal = expect.Parse(options.Goal)
		last := script.Step{Action: actionAwaitGoal}
		if len(a.main) > 0 {
			last.At = a.main[len(a.main)-1].At
		}
		a.main = append(a.main, last)
	}
	a.Scripts = []*run{{Role: setupScript, steps: a.setup}}
	return a, errors.Join(badSetup, badMain, badGoal)
}

// restoreSteps gives the scripts under way their steps, which the cursor leaves out.
func (a *Agenda) restoreSteps() {
	for _, r := range a.Scripts {
		switch r.Role {
		case setupScript:
			r.steps = a.setup
		case mainScript:
			r.steps = a.main
		default:
			r.steps, _ = script.Parse(r.Source) // it parsed when it was scheduled
		}
	}
}

func (a *Agenda) add(r *run) error {
	if len(a.Scripts) >= maxScripts {
		return fault.New("script-limit", "%d scripts are under way already", maxScripts).
			Fix("let some finish, or join them into one")
	}
	if !r.finished() {
		a.Scripts = append(a.Scripts, r)
	}
	return nil
}

func (a *Agenda) dropFinished() { a.Scripts = slices.DeleteFunc(a.Scripts, (*run).finished) }

// Pending counts the steps still to run, and the events that they have queued.
func (a *Agenda) Pending() int {
	count := len(a.Devices.Queue)
	for _, r := range a.Scripts {
		count += len(r.steps) - r.Next
	}
	return count
}

// NextDue returns the tick at which there is next something to do, if there is anything.
func (a *Agenda) NextDue() (tick uint64, pending bool) {
	earliest := int64(math.MaxInt64)
	if r := a.first(); r != nil {
		earliest = r.due(a.rate)
	}
	if queue := a.Devices.Queue; len(queue) > 0 {
		earliest = min(earliest, queue[0].Tick)
	}
	if earliest == math.MaxInt64 {
		return 0, false
	}
	return uint64(max(earliest, 0)), true
}

// first returns the script whose step is due first, or nil. Of several, it is the oldest.
func (a *Agenda) first() (first *run) {
	for _, r := range a.Scripts {
		if !r.finished() && (first == nil || r.due(a.rate) < first.due(a.rate)) {
			first = r
		}
	}
	return first
}

// rushed returns how many ticks from now some step wants run at once.
func (a *Agenda) rushed(now int64) (ticks uint64) {
	for _, r := range a.Scripts {
		if r.Wait != nil && r.Wait.Rush {
			ticks = max(ticks, uint64(max(r.due(a.rate)-now, 0)))
		}
	}
	return ticks
}

func (a *Agenda) shift(by int64) {
	for _, r := range a.Scripts {
		r.Origin += by
	}
	a.Devices.Shift(by)
}

// unreached yields the steps that are not done, each with the role of its script.
func (a *Agenda) unreached(yield func(script.Step, scriptRole) bool) {
	scripts := slices.Clip(a.Scripts)
	if !a.Begun {
		scripts = append(scripts, &run{Role: mainScript, steps: a.main})
	}
	for _, r := range scripts {
		for _, step := range r.steps[r.Next:] {
			if !yield(step, r.Role) {
				return
			}
		}
	}
}

// countsEvents reports whether a step that is not done checks an event.
func (a *Agenda) countsEvents() bool {
	for step := range a.unreached {
		if check, checks, _ := expect.CheckOf(step); checks && check.What.CountsEvents() {
			return true
		}
	}
	return false
}
