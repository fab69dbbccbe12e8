package expect

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// ParseScript reads a script, and the expectations in it.
func ParseScript(text string) ([]script.Step, error) {
	steps, err := script.Parse(text)
	return steps, errors.Join(err, checkSteps(steps))
}

// ParseSetup reads actions that have no times, and the expectations in them.
func ParseSetup(calls ...string) ([]script.Step, error) {
	var steps []script.Step
	var faults []error
	for _, call := range calls {
		if strings.TrimSpace(call) == "" {
			continue
		}
		step, err := script.ParseCall(call)
		steps = append(steps, step)
		faults = append(faults, err)
	}
	return steps, errors.Join(append(faults, checkSteps(steps))...)
}

func checkSteps(steps []script.Step) error {
	var faults []error
	for _, step := range steps {
		_, _, err := CheckOf(step)
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// Check is the arguments of a step that checks something.
type Check struct {
	What     Expectation
	Budget   uint64 // the ticks that it may wait
	Controls string // what it holds meanwhile
}

// CheckOf reads a step's arguments, and reports whether it is one that checks something.
func CheckOf(step script.Step) (check Check, checks bool, err error) {
	switch step.Action {
	case "expect", "invariant":
		check.What, err = Parse(step.Rest(0))
	case "until":
		check, err = parseWait(step.Rest(0), "until:<ticks>:<form>")
	case "hold_until":
		const usage = "hold_until:<Code or action>:<ticks>:<form>"
		if len(step.Args) == 0 || step.Args[0] == "" {
			return check, true, fault.New(codeMalformed, "hold_until holds nothing").Fix("write %s", usage)
		}
		check, err = parseWait(step.Rest(1), usage)
		check.Controls = step.Args[0]
	default:
		return check, false, nil
	}
	return check, true, err
}

func parseWait(text, usage string) (Check, error) {
	budget, form, _ := strings.Cut(text, ":")
	ticks, err := strconv.ParseUint(budget, 10, 32)
	if err != nil {
		return Check{}, fault.New(codeMalformed, "%q is no budget of ticks", budget).Fix("write %s", usage)
	}
	what, err := Parse(form)
	return Check{What: what, Budget: ticks}, err
}
