package input

import "encoding/json"

// How many devices there can be at once.
const (
	MaxPointers = 5 // the mouse, then four touches
	MaxPads     = 4
)

// Button is a pointer's button. A touch holds ButtonLeft.
type Button uint8

// The pointer buttons.
const (
	ButtonNone Button = iota
	ButtonLeft
	ButtonMiddle
	ButtonRight
)

var buttonNames = names[Button]{"none", "left", "middle", "right"}

// String returns the button's name.
func (b Button) String() string { return buttonNames.of(b) }

// MarshalText writes the button's name.
func (b Button) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a button's name.
func (b *Button) UnmarshalText(text []byte) error { return buttonNames.unmarshal("button", text, b) }

// PadButton is a gamepad button, numbered as in the web's standard mapping.
type PadButton uint8

// The gamepad buttons. PadA is the bottom face button, whatever it is labelled.
const (
	PadA PadButton = iota
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadLeftTrigger
	PadRightTrigger
	PadBack
	PadStart
	PadLeftStick
	PadRightStick
	PadUp
	PadDown
	PadLeft
	PadRight
	PadHome
)

var padButtonNames = names[PadButton]{
	"a", "b", "x", "y", "leftBumper", "rightBumper", "leftTrigger", "rightTrigger",
	"back", "start", "leftStick", "rightStick", "up", "down", "left", "right", "home",
}

// ParsePadButton returns the gamepad button with a name, such as "leftBumper".
func ParsePadButton(name string) (PadButton, error) {
	return padButtonNames.parse("gamepad button", name)
}

// String returns the button's name.
func (b PadButton) String() string { return padButtonNames.of(b) }

// PadButtons is a set of gamepad buttons: bit n is PadButton n. Its JSON is a
// list of names.
type PadButtons uint32

// Has reports whether b is in the set.
func (s PadButtons) Has(b PadButton) bool { return s&(1<<b) != 0 }

// With returns the set with b added.
func (s PadButtons) With(b PadButton) PadButtons { return s | 1<<b }

// MarshalJSON writes the buttons' names.
func (s PadButtons) MarshalJSON() ([]byte, error) {
	held := []string{}
	for b, name := range padButtonNames {
		if s.Has(PadButton(b)) {
			held = append(held, name)
		}
	}
	return json.Marshal(held)
}

// UnmarshalJSON reads a list of names.
func (s *PadButtons) UnmarshalJSON(data []byte) error {
	var held []string
	if err := json.Unmarshal(data, &held); err != nil {
		return err
	}
	*s = 0
	for _, name := range held {
		b, err := ParsePadButton(name)
		if err != nil {
			return err
		}
		*s = s.With(b)
	}
	return nil
}

// Axis indexes Event.Axes. Sticks run from -1 to 1, with x to the right and, as
// the devices report it, y down.
type Axis uint8

// The gamepad axes.
const (
	AxisLeftX Axis = iota
	AxisLeftY
	AxisRightX
	AxisRightY
)

// Modifiers are the modifier keys held with a key.
type Modifiers struct {
	Alt      bool `json:"alt"`
	Control  bool `json:"control"`
	Platform bool `json:"platform"` // Command, or the Windows key
	Shift    bool `json:"shift"`
}

// UnmarshalJSON reads modifiers, all four of which must be given.
func (m *Modifiers) UnmarshalJSON(data []byte) error {
	var given struct{ Alt, Control, Platform, Shift *bool }
	if err := json.Unmarshal(data, &given); err != nil {
		return err
	}
	if given.Alt == nil || given.Control == nil || given.Platform == nil || given.Shift == nil {
		return invalid("modifiers are incomplete").Fix("give all of alt, control, platform and shift")
	}
	*m = Modifiers{*given.Alt, *given.Control, *given.Platform, *given.Shift}
	return nil
}
