package playfile

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Recording is a stretch of a run's journal.
type Recording struct {
	Rate  int    // ticks a second
	First uint64 // the tick that is the script's time 0
	Edits []answers.Edit
}

// Seconds returns the shortest time that a script rounds to a tick.
func (r Recording) Seconds(tick uint64) float64 {
	exact := float64(tick-r.First) / float64(r.Rate)
	for scale := 1.0; ; scale *= 10 {
		step := script.Step{At: math.Round(exact*scale) / scale}
		if step.Ticks(r.Rate) == tick-r.First {
			return step.At
		}
	}
}

// editClock sets the game's clock by the system's, which a playtest does not follow by itself.
const editClock = "og.Clock"

// Steps returns an ordinary step for each edit that came from outside the game.
func (r Recording) Steps() []script.Step {
	var hands devices.Devices
	return r.steps(func(edit answers.Edit) (script.Step, bool) {
		if event, isInput := inputOf(edit); isInput {
			return hands.Step(event)
		}
		return toolStep(edit)
	})
}

// RawSteps returns an apply_edit step for each. They are hard to read, and exact.
func (r Recording) RawSteps() []script.Step {
	return r.steps(func(answers.Edit) (script.Step, bool) { return script.Step{}, false })
}

func (r Recording) steps(spell func(answers.Edit) (script.Step, bool)) (steps []script.Step) {
	for _, edit := range r.Edits {
		if !inspect.IsRepeatable(edit.Name) && edit.Name != editClock {
			continue
		}
		step, spelt := spell(edit)
		if !spelt {
			step = Call("apply_edit", edit.Name+":"+string(edit.Data))
		}
		step.At = r.Seconds(edit.Tick)
		steps = append(steps, step)
	}
	return steps
}

// Call returns a step whose arguments are one text, split at its colons so that they need no escapes.
func Call(action, text string) script.Step {
	return script.Step{Action: action, Args: strings.Split(text, ":")}
}

func inputOf(edit answers.Edit) (event input.Event, isInput bool) {
	isInput = edit.Name == plugins.EditInput && json.Unmarshal(edit.Data, &event) == nil
	return event, isInput
}

// toolStep spells an edit that is not a device's.
func toolStep(edit answers.Edit) (script.Step, bool) {
	var data struct {
		Name, ID, Path, Parameter string
		Args                      []string
		Value, Position           json.RawMessage
		Player                    int
		Seed                      uint64
	}
	if json.Unmarshal(edit.Data, &data) != nil {
		return script.Step{}, false
	}
	numbers := func(list json.RawMessage) string { return strings.Trim(string(list), "[]") }
	switch edit.Name {
	case inspect.EditCommand:
		return script.Step{Action: data.Name, Args: data.Args}, true
	case inspect.EditAction:
		step := script.Step{Action: "action", Args: []string{data.Name, numbers(data.Value)}}
		if data.Player > 0 {
			step.Args = append(step.Args, strconv.Itoa(data.Player))
		}
		return step, true
	case inspect.EditSet:
		var value string
		err := json.Unmarshal(data.Value, &value)
		return Call("set", data.Path+"="+value), err == nil
	case inspect.EditPatch:
		return Call("set", data.ID+"."+data.Parameter+"="+string(data.Value)), true
	case inspect.EditTeleport:
		return script.Step{Action: "teleport", Args: []string{data.ID, numbers(data.Position)}}, true
	case inspect.EditFrame:
		return Call("frame_entity", data.ID), true
	case inspect.EditSeed:
		return Call("seed", strconv.FormatUint(data.Seed, 10)), true
	}
	return script.Step{}, false
}
