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
		if strings.TrimSpace(call) != "" {
			step, err := script.ParseCall(call)
			steps, faults = append(steps, step), append(faults, err)
		}
	}
	return steps, errors.Join(append(faults, checkSteps(steps))...)
}

func checkSteps(steps []script.Step) error {
	var faults []error
	for _, step := range steps {
		var err error
		switch step.Action {
		case "expect", "invariant":
			_, err = Parse(step.Rest(0))
		case "until":
			_, _, err = ParseUntil(step.Args)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

// ParseUntil reads the arguments of an until step: a budget of ticks and a form.
func ParseUntil(args []string) (ticks uint64, e Expectation, err error) {
	budget, text, _ := strings.Cut(strings.Join(args, ":"), ":")
	if ticks, err = strconv.ParseUint(budget, 10, 32); err != nil {
		return 0, e, fault.New("expect-malformed", "until has %q for its budget", budget).Fix("write until:<ticks>:<form>")
	}
	e, err = Parse(text)
	return ticks, e, err
}
