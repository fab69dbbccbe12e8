package worker

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/devices"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/route"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// followStride is the most ticks between two looks at a game that follows a script.
const followStride = 20

// follower plays the inputs of a script as moves, and passes over its other steps.
type follower struct {
	*worker
	now     int
	release map[route.Control]int // the tick at which each held control is let go
	do      string                // the step that the next move starts with
}

func (w *worker) follow(text string) error {
	steps, err := script.Parse(text)
	if err != nil {
		return err
	}
	f := follower{worker: w, release: map[route.Control]int{}}
	waited := 0
	for _, step := range steps {
		if err := f.playUntil(int(step.Ticks(w.player.rate)) + waited); err != nil {
			return err
		}
		before := f.now
		if err := f.take(step); err != nil {
			return err
		}
		waited += f.now - before
	}
	return f.playUntil(f.now + 2*w.player.rate)
}

func (f *follower) take(step script.Step) error {
	if check, checks, _ := expect.CheckOf(step); checks {
		return f.wait(check)
	}
	_, isDevice := devices.Actions[step.Action]
	isKey := strings.HasPrefix(step.Action, "key_") && len(step.Args) > 0 && !strings.Contains(step.Args[0], "+")
	switch {
	case isKey:
		f.key(step)
	case isDevice || step.Action == "action":
		if f.do != "" { // a move takes one step
			if err := f.playUntil(f.now + 1); err != nil {
				return err
			}
		}
		f.do = step.Call()
	}
	return nil
}

func (f *follower) key(step script.Step) {
	key := route.Control(step.Args[0])
	switch step.Action {
	case "key_down":
		f.release[key] = math.MaxInt
	case "key_up":
		delete(f.release, key)
	case "key_press":
		ticks, _ := strconv.Atoi(step.Rest(1))
		f.release[key] = f.now + max(ticks, 1)
	}
}

// wait plays an until or a hold_until.
func (f *follower) wait(check expect.Check) error {
	var held []route.Control
	for name := range strings.FieldsFuncSeq(check.Controls, func(r rune) bool { return r == '+' }) {
		held = append(held, controlNamed(name))
		f.release[controlNamed(name)] = math.MaxInt
	}
	for range check.Budget {
		if check.What.Check(context.Background(), &subject{player: f.player}).Status != protocol.Fail {
			break
		}
		if err := f.playUntil(f.now + 1); err != nil {
			return err
		}
	}
	for _, control := range held {
		delete(f.release, control)
	}
	return nil
}

// controlNamed reads a control of hold_until: a key, or "name[=value]".
func controlNamed(text string) route.Control {
	if _, err := input.ParseKey(text); err == nil {
		return route.Control(text)
	}
	name, value, valued := strings.Cut(text, "=")
	if !valued {
		value = "true"
	}
	return route.Action(name, value, 0)
}

func (f *follower) playUntil(tick int) error {
	for f.now < tick {
		end := min(tick, f.now+followStride)
		for _, release := range f.release {
			end = min(end, release)
		}
		move := route.Move{Held: slices.Sorted(maps.Keys(f.release)), Do: f.do, Ticks: end - f.now}
		f.now, f.do = end, ""
		maps.DeleteFunc(f.release, func(_ route.Control, release int) bool { return release <= f.now })
		if err := f.stride(move); err != nil {
			return err
		}
	}
	return nil
}
