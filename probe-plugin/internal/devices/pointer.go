package devices

import (
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// Mouse is the scripts' pointer.
type Mouse struct {
	X, Y   float32
	Held   input.Button
	Missed bool // the last move found no target, which cancels the click after it
}

var buttons = map[string]input.Button{
	"left": input.ButtonLeft, "middle": input.ButtonMiddle, "right": input.ButtonRight,
}

func (m *Mouse) event(action input.Action, button input.Button) input.Event {
	return input.Event{Kind: input.KindPointer, Action: action, X: m.X, Y: m.Y, Button: button}
}

// aim puts the pointer on a target, or notes that it was missed.
func (t *translation) aim(target string, find finder) error {
	x, y, err := locate(target, find, t.screen)
	t.mouse.Missed = err != nil
	if err == nil {
		t.mouse.X, t.mouse.Y = x, y
	}
	return err
}

// locate returns the point "x,y", or that of an element or an entity.
func locate(target string, find finder, screen Screen) (x, y float32, err error) {
	if at := numbers(target); len(at) == 2 {
		return at[0], at[1], nil
	}
	if find == nil || target == "" {
		return 0, 0, script.ErrArguments
	}
	point, err := pointOf(target, find, screen)
	return point.X, point.Y, err
}

func moveToPoint(t *translation) error {
	err := t.aim(t.Rest(0), nil)
	t.send(t.mouse.event(input.Move, t.mouse.Held))
	return err
}

func moveToID(t *translation) error { return t.moveTo(withID, t.screen) }

func moveToText(t *translation) error { return t.moveTo(showing, Screen{UI: t.screen.UI}) }

func (t *translation) moveTo(find finder, screen Screen) error {
	point, err := pointOf(t.Rest(0), find, screen)
	t.mouse.Missed = err != nil
	if err != nil {
		return err
	}
	t.mouse.X, t.mouse.Y = point.X, point.Y
	t.send(t.mouse.event(input.Move, t.mouse.Held))
	return nil
}

func pressing(action input.Action) func(*translation) error {
	return func(t *translation) error {
		mouse := t.mouse
		target, button := targetAndButton(t.Args)
		if target != "" {
			if err := t.aim(target, withIDOrShowing); err != nil {
				return err
			}
		}
		if mouse.Missed && mouse.Held == input.ButtonNone { // a press from before the miss is still released
			mouse.Missed = action == input.Down
			return nil
		}
		mouse.Held = input.ButtonNone
		if action == input.Down {
			mouse.Held = button
		}
		t.send(mouse.event(action, button))
		return nil
	}
}

// targetAndButton reads "[target[:button]]". A lone argument is a target, even if it is "left".
func targetAndButton(args []string) (string, input.Button) {
	if last := len(args) - 1; last > 0 {
		if button, named := buttons[args[last]]; named {
			return strings.Join(args[:last], ":"), button
		}
	}
	return strings.Join(args, ":"), input.ButtonLeft
}

// delta reads "dx,dy[:x,y]", and puts the pointer at x,y.
func (t *translation) delta() (dx, dy float32, err error) {
	if len(t.Args) == 0 || len(numbers(t.Args[0])) != 2 {
		return 0, 0, script.ErrArguments
	}
	if len(t.Args) > 1 {
		err = t.aim(t.Rest(1), nil)
	}
	by := numbers(t.Args[0])
	return by[0], by[1], err
}

func moveBy(t *translation) error {
	dx, dy, err := t.delta()
	event := t.mouse.event(input.Move, t.mouse.Held)
	event.DeltaX, event.DeltaY = dx, dy
	t.send(event)
	return err
}

func scroll(t *translation) error {
	dx, dy, err := t.delta()
	t.send(input.Event{Kind: input.KindWheel, X: t.mouse.X, Y: t.mouse.Y, DeltaX: dx, DeltaY: dy})
	return err
}

func touch(t *translation) (err error) {
	if len(t.Args) < 3 {
		return script.ErrArguments
	}
	finger, _ := strconv.Atoi(t.Args[0]) // 0 on an error
	action := input.Action(t.Args[1])
	event := input.Event{Kind: input.KindPointer, ID: finger, Action: action, Button: input.ButtonLeft}
	if finger < 1 || action == input.Click || event.Validate() != nil {
		return script.ErrArguments
	}
	event.X, event.Y, err = locate(t.Rest(2), withID, t.screen)
	t.send(event)
	return err
}
