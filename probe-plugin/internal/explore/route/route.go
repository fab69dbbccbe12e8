// Package route is a player's inputs in the form that a search handles: a list of moves. It turns them into the
// steps of a script, and makes them shorter.
package route

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Control is something that a player holds: a key, such as "Space", or the step that sets an input action,
// such as "action:walk:-1".
type Control string

// Action returns the control that holds a player's input action at a value.
func Action(name, value string, player int) Control {
	step := script.Step{Action: "action", Args: []string{name, value}}
	if player > 0 {
		step.Args = append(step.Args, strconv.Itoa(player))
	}
	return Control(step.Call())
}

// IsKey reports whether the control is a key.
func (c Control) IsKey() bool { return !strings.Contains(string(c), ":") }

// Press returns the step that starts to hold the control.
func (c Control) Press() script.Step {
	if c.IsKey() {
		return script.Step{Action: "key_down", Args: []string{string(c)}}
	}
	step, _ := script.ParseCall(string(c)) // Action wrote it
	return step
}

// Release returns the step that lets go of the control.
func (c Control) Release() script.Step {
	step := c.Press()
	if c.IsKey() {
		step.Action = "key_up"
	} else {
		step.Args[1] = "false"
	}
	return step
}

// Move is what a player does for some ticks.
type Move struct {
	Held  []Control // throughout; a control that the move before held too is not pressed again
	Do    string    // a step that is taken first, such as "click:Play"; or none
	Ticks int
}

// Route is moves in order. Routes share moves, so nothing changes one in place.
type Route []Move

// Ticks returns how long the route takes.
func (r Route) Ticks() (ticks int) {
	for _, move := range r {
		ticks += move.Ticks
	}
	return ticks
}

// Held returns what is held at the route's end.
func (r Route) Held() []Control {
	if len(r) == 0 {
		return nil
	}
	return r[len(r)-1].Held
}

// Clicks reports whether the route has a click in it.
func (r Route) Clicks() bool {
	return slices.ContainsFunc(r, func(move Move) bool { return strings.HasPrefix(move.Do, "click:") })
}

// Equal reports whether two moves are the same.
func (m Move) Equal(other Move) bool {
	return m.Ticks == other.Ticks && m.Do == other.Do && slices.Equal(m.Held, other.Held)
}

// Without returns the controls that are not among some others.
func Without(controls []Control, others ...Control) (rest []Control) {
	for _, control := range controls {
		if !slices.Contains(others, control) {
			rest = append(rest, control)
		}
	}
	return rest
}

// Joined returns the same inputs in as few moves as they take.
func (r Route) Joined() (joined Route) {
	for _, move := range r {
		last := len(joined) - 1
		if last >= 0 && move.Do == "" && sameControls(joined[last].Held, move.Held) {
			joined[last].Ticks += move.Ticks
		} else {
			joined = append(joined, move)
		}
	}
	return joined
}

// Cut returns the same inputs in moves of at most so many ticks.
func (r Route) Cut(ticks int) (cut Route) {
	for _, move := range r {
		for left := move.Ticks; left > 0; left -= ticks {
			move.Ticks = min(left, ticks)
			cut = append(cut, move)
			move.Do = ""
		}
	}
	return cut
}

func sameControls(a, b []Control) bool { return len(a) == len(b) && Without(a, b...) == nil }

// holdEnd returns the index of the first move, from one on, that does not hold a control.
func (r Route) holdEnd(control Control, from int) int {
	for from < len(r) && slices.Contains(r[from].Held, control) {
		from++
	}
	return from
}

// pressedAt returns the controls that a move holds, and the one before it does not.
func (r Route) pressedAt(i int) []Control { return Without(r[i].Held, r[:i].Held()...) }
