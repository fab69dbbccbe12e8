// Package input is the vocabulary of devices: keys, buttons, and the Event in
// which a window, a script or a test client reports them to a game.
//
// An event's JSON is what the probe's input member takes and what replays store:
//
//	{"kind":"key","key":"ArrowRight","action":"down"}
package input

import (
	"math"
	"slices"
	"unicode/utf8"
)

// Limits on one event.
const (
	MaxTextBytes = 4096  // of Text and of Path
	maxSurface   = 16384 // pixels of Width and of Height
)

// Kind says which device an Event is from, and so which of its fields count.
type Kind string

// The kinds of event, each with its fields.
const (
	KindKey     Kind = "key"     // Key, Action (Press, Down, Up), Modifiers, Repeat
	KindPointer Kind = "pointer" // Action (Click, Move, Down, Up), X, Y, Button, ID; DeltaX, DeltaY while captured
	KindWheel   Kind = "wheel"   // X, Y, DeltaX, DeltaY
	KindGamepad Kind = "gamepad" // a pad's whole state: Pad, Disconnected, Buttons, Axes, Triggers
	KindText    Kind = "text"    // Text, Composing
	KindA11y    Kind = "a11y"    // Action (Focus, Activate, Increment, Decrement), Path
	KindResize  Kind = "resize"  // the window's size: Width, Height, Scale
	KindWindow  Kind = "window"  // Action (Focus, Blur, Hide, Show, Close)
	KindControl Kind = "control" // an on-screen control: Path is its action's name, and X and Y its value
	KindLabel   Kind = "label"   // Text is the character printed on Key, or on a pad's Buttons; "" for the usual one
)

// Action says what happened to a key, pointer, UI element or window.
type Action string

// The actions.
const (
	Press     Action = "press" // down now, up on the next tick
	Click     Action = "click" // down now, up on the next tick
	Down      Action = "down"
	Up        Action = "up"
	Move      Action = "move"
	Focus     Action = "focus"
	Activate  Action = "activate"
	Increment Action = "increment"
	Decrement Action = "decrement"
	Blur      Action = "blur" // the window lost the keyboard: whatever was held is released
	Hide      Action = "hide" // minimised
	Show      Action = "show"
	Close     Action = "close" // the player asked to close the window
)

// Event is one thing that a player did. Its Kind names the fields that count;
// the others are zero.
type Event struct {
	Kind   Kind   `json:"kind"`
	Action Action `json:"action"`

	Key       Key       `json:"key"`
	Modifiers Modifiers `json:"modifiers"`
	Repeat    bool      `json:"repeat"` // the system's auto-repeat of a held key

	X      float32 `json:"x"` // surface pixels from the left
	Y      float32 `json:"y"` // surface pixels from the top
	DeltaX float32 `json:"deltaX"`
	DeltaY float32 `json:"deltaY"` // surface pixels, positive down
	Button Button  `json:"button"`
	ID     int     `json:"id"` // 0 is the mouse, 1 to 4 are touches

	Pad          int        `json:"pad"`
	Disconnected bool       `json:"-"` // "connected":false
	Buttons      PadButtons `json:"buttons"`
	Axes         [4]float32 `json:"axes"`     // by Axis, -1 to 1
	Triggers     [2]float32 `json:"triggers"` // left and right, 0 to 1

	Text      string `json:"text"`
	Composing bool   `json:"composing"` // an input method's draft, which the next text replaces
	Path      string `json:"path"`      // a UI element's id, or Parent/Child

	Width  int     `json:"width"`
	Height int     `json:"height"`
	Scale  float32 `json:"scale"` // device pixels per surface pixel; 0 means 1
}

// shape is what one kind of event is made of, by JSON name.
type shape struct {
	required, optional []string
	actions            []Action
}

var shapes = map[Kind]shape{
	KindKey: {
		required: []string{"key", "action"},
		optional: []string{"modifiers", "repeat"},
		actions:  []Action{Press, Down, Up},
	},
	KindPointer: {
		required: []string{"action", "x", "y", "button"},
		optional: []string{"id", "deltaX", "deltaY"},
		actions:  []Action{Click, Move, Down, Up},
	},
	KindWheel: {
		required: []string{"x", "y", "deltaX", "deltaY"},
	},
	KindGamepad: {
		required: []string{"buttons", "axes", "triggers"},
		optional: []string{"pad"},
	},
	KindText: {
		required: []string{"text"},
		optional: []string{"composing"},
	},
	KindA11y: {
		required: []string{"action", "path"},
		actions:  []Action{Focus, Activate, Increment, Decrement},
	},
	KindResize: {
		required: []string{"width", "height"},
		optional: []string{"scale"},
	},
	KindControl: {
		required: []string{"path", "x", "y"},
	},
	KindWindow: {
		required: []string{"action"},
		actions:  []Action{Focus, Blur, Hide, Show, Close},
	},
	KindLabel: {
		required: []string{"text"},
		optional: []string{"key", "buttons"},
	},
}

// Validate returns what is wrong with e, as a fault with the code "input-invalid".
func (e Event) Validate() error {
	s, known := shapes[e.Kind]
	switch {
	case !known:
		return invalid("unknown kind of input %q", e.Kind).
			Fix("use key, pointer, wheel, gamepad, text, a11y, resize, window, control or label")
	case s.actions != nil && !slices.Contains(s.actions, e.Action):
		return invalid("%q is not an action of %s input", e.Action, e.Kind).Fix("use one of %v", s.actions)
	case e.Kind == KindKey && !e.Key.Valid():
		return invalid("key %d has no name", e.Key).Fix("use a KeyboardEvent.code, such as ArrowLeft")
	case !within(-math.MaxFloat32, math.MaxFloat32, e.X, e.Y, e.DeltaX, e.DeltaY):
		return invalid("a position or delta is not finite")
	case e.Button > ButtonRight || e.Buttons>>(PadHome+1) != 0:
		return invalid("unknown button")
	case e.ID < 0 || e.ID >= MaxPointers:
		return invalid("pointer id is %d", e.ID).Fix("use 0 to %d", MaxPointers-1)
	case e.Pad < 0 || e.Pad >= MaxPads:
		return invalid("pad is %d", e.Pad).Fix("use 0 to %d", MaxPads-1)
	case !within(-1, 1, e.Axes[:]...) || !within(0, 1, e.Triggers[:]...):
		return invalid("an axis or trigger is out of range").Fix("keep axes in -1..1 and triggers in 0..1")
	case !validText(e.Text) || !validText(e.Path):
		return invalid("text is too long or not UTF-8").Fix("send at most %d bytes of UTF-8 at a time", MaxTextBytes)
	case e.Kind == KindLabel && (utf8.RuneCountInString(e.Text) > 1 || e.Key.Valid() == (e.Buttons != 0)):
		return invalid("a label is one character, for a key or a pad").Fix("give text, and key or buttons")
	case e.Kind == KindResize && !(validEdge(e.Width) && validEdge(e.Height) && within(0, 16, e.Scale)):
		return invalid("window is %dx%d at scale %g", e.Width, e.Height, e.Scale).Fix("use 1 to %d pixels", maxSurface)
	}
	return nil
}

func validText(text string) bool { return len(text) <= MaxTextBytes && utf8.ValidString(text) }

func validEdge(pixels int) bool { return pixels >= 1 && pixels <= maxSurface }

// within reports whether every value is in low..high, which NaN never is.
func within(low, high float32, values ...float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(v >= low && v <= high) })
}
