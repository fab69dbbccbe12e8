package script

import (
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The codes of the faults of a step that is written wrongly.
const (
	CodeUnknownAction = "script-unknown-action"
	CodeArguments     = "script-arguments"
)

// ErrArguments is returned by an action whose arguments are wrong, to whoever knows its usage.
var ErrArguments = errors.New("wrong arguments")

// WrongArguments returns the fault that shows an action's usage.
func WrongArguments(usage string) error {
	return fault.New(CodeArguments, "wrong arguments").Fix("write %s", usage)
}

// UnknownAction returns the fault that suggests the nearest known action.
func UnknownAction(name string, known []string) error {
	return fault.New(CodeUnknownAction, "unknown action %s", name).Fix("%s", fault.Suggest(name, known))
}

// YieldsToCommand reports whether a game's command takes the place of the probe's action of the same
// name. It does for names that a game may well want, and that its scripts may already use.
func YieldsToCommand(action string) bool {
	return slices.Contains([]string{
		"a11y", "click", "frames", "hold_until", "key_press", "key_repeat", "mouse_move_by", "resize", "try", "window",
	}, action)
}
