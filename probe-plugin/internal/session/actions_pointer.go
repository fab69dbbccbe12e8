package session

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

// pointer is the scripts' mouse.
type pointer struct {
	X, Y   float32
	Down   bool
	Missed bool // the last move found no target, which cancels the click after it
}

func (s *Session) moveTo(ctx context.Context, x, y float32) error {
	s.Pointer.X, s.Pointer.Y, s.Pointer.Missed = x, y, false
	event := input.Event{Kind: input.KindPointer, Action: input.Move, X: x, Y: y}
	if s.Pointer.Down {
		event.Button = input.ButtonLeft
	}
	return s.inject(ctx, event)
}

// moveOnto moves to the centre of an element, or notes that it was missed.
func (s *Session) moveOnto(ctx context.Context, target inspect.UIElement, miss error) error {
	if miss != nil {
		s.Pointer.Missed = true
		return miss
	}
	x, y := centre(target)
	return s.moveTo(ctx, x, y)
}

func centre(e inspect.UIElement) (x, y float32) { return e.X + e.Width/2, e.Y + e.Height/2 }

func (s *Session) actTouchMove(ctx context.Context, c cue) error {
	at := numbers(c.Rest(0))
	if len(at) != 2 {
		return errUsage
	}
	return s.moveTo(ctx, at[0], at[1])
}

func (s *Session) actTouchMoveTo(ctx context.Context, c cue) error {
	target, err := s.element(ctx, c.Rest(0))
	return s.moveOnto(ctx, target, err)
}

func (s *Session) actMoveToText(ctx context.Context, c cue) error {
	target, err := s.elementShowing(ctx, c.Rest(0))
	return s.moveOnto(ctx, target, err)
}

func pressing(action input.Action) func(*Session, context.Context, cue) error {
	return func(s *Session, ctx context.Context, _ cue) error {
		p := &s.Pointer
		if p.Missed && !p.Down { // a press from before the miss is still released
			p.Missed = action == input.Down
			return nil
		}
		p.Down = action == input.Down
		return s.inject(ctx, input.Event{Kind: input.KindPointer, Action: action, X: p.X, Y: p.Y, Button: input.ButtonLeft})
	}
}

func (s *Session) actScroll(ctx context.Context, c cue) error {
	by := numbers(c.Rest(0))
	if len(by) != 2 {
		return errUsage
	}
	return s.inject(ctx, input.Event{Kind: input.KindWheel, X: s.Pointer.X, Y: s.Pointer.Y, DeltaX: by[0], DeltaY: by[1]})
}

func (s *Session) actTouch(ctx context.Context, c cue) error {
	if len(c.Args) < 3 {
		return errUsage
	}
	finger, _ := strconv.Atoi(c.Args[0])
	event := input.Event{Kind: input.KindPointer, ID: finger, Action: input.Action(c.Args[1]), Button: input.ButtonLeft}
	if finger < 1 || event.Action == input.Click || event.Validate() != nil {
		return errUsage
	}
	if at := numbers(c.Rest(2)); len(at) == 2 {
		event.X, event.Y = at[0], at[1]
		return s.inject(ctx, event)
	}
	target, err := s.element(ctx, c.Rest(2))
	if err != nil {
		return err
	}
	event.X, event.Y = centre(target)
	return s.inject(ctx, event)
}

// inSight returns the UI elements that can be pointed at, topmost first.
func (s *Session) inSight(ctx context.Context) ([]inspect.UIElement, error) {
	elements, err := subject{Session: s}.UI(ctx)
	slices.Reverse(elements)
	return elements, err
}

// element finds the element with an id, else the topmost whose id ends in it.
func (s *Session) element(ctx context.Context, id string) (inspect.UIElement, error) {
	elements, err := s.inSight(ctx)
	if err != nil {
		return inspect.UIElement{}, err
	}
	var ids []string
	for _, e := range elements {
		ids = append(ids, e.ID)
	}
	i := slices.Index(ids, id)
	if i < 0 {
		i = slices.IndexFunc(ids, func(full string) bool { return strings.HasSuffix(full, "/"+id) })
	}
	if i < 0 {
		return inspect.UIElement{}, fault.New("ui-missed", "no UI element %s is in sight", id).Fix("%s", fault.Suggest(id, ids))
	}
	return elements[i], nil
}

var nthMatch = regexp.MustCompile(`(?s)^(.+)@(-?\d{1,9})$`)

// elementShowing finds the element that "[=]text[@N]" names.
func (s *Session) elementShowing(ctx context.Context, pattern string) (inspect.UIElement, error) {
	n := 0
	if match := nthMatch.FindStringSubmatch(pattern); match != nil {
		pattern = match[1]
		n, _ = strconv.Atoi(match[2]) // nine digits fit
	}
	elements, err := s.inSight(ctx)
	if err != nil {
		return inspect.UIElement{}, err
	}
	var texts []string
	matches := slices.DeleteFunc(elements, func(e inspect.UIElement) bool {
		if e.Text != "" {
			texts = append(texts, e.Text)
		}
		return e.Text == "" || !expect.TextPattern(pattern).Matches(e.Text)
	})
	if n < 0 {
		n += len(matches)
	}
	if n < 0 || n >= len(matches) {
		return inspect.UIElement{}, fault.New("ui-missed", "%d UI elements in sight show %q", len(matches), pattern).Fix("choose from %q", texts)
	}
	return matches[n], nil
}
