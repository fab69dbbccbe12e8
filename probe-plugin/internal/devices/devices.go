// Package devices turns the steps of a script that work a keyboard, a mouse, a finger, a gamepad or
// the window into input events, and such events back into steps. It needs no running game.
package devices

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Devices is what a script's hands are doing. The zero value is at rest, and it can be kept as JSON.
type Devices struct {
	Mouse      Mouse
	TypedUntil int64   // the tick at which the text being typed is done
	Queue      []Timed // in order of time
}

// Timed is an event, and the tick before which it happens.
type Timed struct {
	Tick  int64
	Event input.Event
}

// Screen is what a step can name. Its functions are called only by a step that does.
type Screen struct {
	// UI returns the elements that are in sight, in draw order.
	UI func() ([]inspect.UIElement, error)
	// Entities, if set, returns for each entity in sight a pixel at which it shows, by its id.
	Entities func() (map[string]geom.Vec2, error)
}

// Action is one thing that a step can do with a device.
type Action struct {
	Args, Doc string // how its arguments are written, and what it does
	translate func(*translation) error
}

// The usages that several actions share.
const (
	chordArgs = ":[Mod+]<Code>"
	pressArgs = "[:x,y or ui id or text or entity][:left|middle|right]"
)

// Actions holds every action of this package, by name.
var Actions = map[string]Action{
	"key_down":   {chordArgs, "Press a key.", keyDown},
	"key_up":     {chordArgs, "Release a key.", keyUp},
	"key_press":  {chordArgs + "[:ticks]", "Press a key for a tick or more, while the script goes on.", keyPress},
	"key_repeat": {chordArgs, "Repeat a held key, as the system does.", keyRepeat},
	"type":       {":<text>", "Type a text, two ticks a character.", typeText},
	"compose":    {":<text>", "Show an input method's draft.", compose},
	"commit":     {":<text>", "Enter a text at once.", commit},

	"click":         {pressArgs, "Press the pointer for a tick.", pressing(input.Click)},
	"touch_start":   {pressArgs, "Press the pointer.", pressing(input.Down)},
	"touch_end":     {pressArgs, "Release the pointer.", pressing(input.Up)},
	"touch_move":    {":x,y", "Move the pointer.", moveToPoint},
	"touch_move_to": {":<ui id or entity>", "Move the pointer to a UI element or an entity.", moveToID},
	"move_to_text":  {":[=]text[@N]", "Move the pointer to the UI element that shows a text.", moveToText},
	"mouse_move_by": {":dx,dy[:x,y]", "Move a captured mouse, as in looking round.", moveBy},
	"scroll":        {":dx,dy[:x,y]", "Turn the wheel.", scroll},
	"touch":         {":<1..4>:<down|move|up>:<x,y or ui id or entity>", "Use a finger.", touch},

	"gamepad": {":<a+b|-|off>[@pad][:lx,ly[,rx,ry]][:lt,rt]", "Set a gamepad's whole state.", gamepad},
	"a11y":    {":<focus|activate|increment|decrement>:<ui id>", "Work a UI element as a screen reader does.", a11y},
	"window":  {":<focus|blur|hide|show|close>", "Do something to the window.", window},
	"resize":  {":<width>x<height>[:scale]", "Resize the window.", resize},
	"label":   {":<Code or pad button>[:character]", "Say what is printed on a key or a pad's button.", label},
}

// translation is one step on its way to events.
type translation struct {
	script.Step
	now        int64
	screen     Screen
	mouse      *Mouse
	typedUntil *int64
	events     []Timed
}

func (t *translation) send(event input.Event) { t.sendAt(t.now, event) }

func (t *translation) sendAt(tick int64, event input.Event) {
	t.events = append(t.events, Timed{tick, event})
}

// Do queues the events of a step that runs at a tick. A step that fails queues none.
func (d *Devices) Do(step script.Step, now int64, screen Screen) error {
	action, known := Actions[step.Action]
	if !known {
		return script.UnknownAction(step.Action, slices.Collect(maps.Keys(Actions)))
	}
	t := translation{Step: step, now: now, screen: screen, mouse: &d.Mouse, typedUntil: &d.TypedUntil}
	err := action.translate(&t)
	if errors.Is(err, script.ErrArguments) {
		return script.WrongArguments(step.Action + action.Args)
	}
	for _, timed := range t.events {
		err = cmp.Or(err, timed.Event.Validate())
	}
	if err != nil {
		return err
	}
	d.Queue = append(d.Queue, t.events...)
	slices.SortStableFunc(d.Queue, func(a, b Timed) int { return cmp.Compare(a.Tick, b.Tick) })
	return nil
}

// Take removes and returns the events that are due at a tick.
func (d *Devices) Take(now int64) (due []input.Event) {
	for len(d.Queue) > 0 && d.Queue[0].Tick <= now {
		due = append(due, d.Queue[0].Event)
		d.Queue = d.Queue[1:]
	}
	return due
}

// Shift keeps the delays of what is queued when the world jumps by some ticks.
func (d *Devices) Shift(by int64) {
	d.TypedUntil += by
	for i := range d.Queue {
		d.Queue[i].Tick += by
	}
}

var errNoUI = errors.New("there is no UI to look at")

func noUI() ([]inspect.UIElement, error) { return nil, errNoUI }

// Check returns what is wrong with a step in any game.
func Check(step script.Step) error {
	if err := new(Devices).Do(step, 0, Screen{UI: noUI}); !errors.Is(err, errNoUI) {
		return err
	}
	return nil
}

var numbers = script.Numbers[float32]
