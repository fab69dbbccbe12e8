// Package drawn holds what the engine's modules write for renderers to read, and games never touch.
package drawn

// EffectRumble is the kind of the effect whose data is a [Rumble], as JSON.
const EffectRumble = "og.Rumble"

// EffectControls is the kind of the effect whose data is a JSON list of the [Control] values that work now.
const EffectControls = "og.ScreenControls"

// Control is an action as a touch screen shows it.
type Control struct {
	Action string `json:"action"`
	Label  string `json:"label"`
	Shape  string `json:"shape"` // "button", "menu", "arrows" or "stick"
}

// Rumble shakes a gamepad.
type Rumble struct {
	Pad     int     `json:"pad"`
	Low     float32 `json:"low"`  // the heavy motor, from 0 to 1
	High    float32 `json:"high"` // the light one
	Seconds float32 `json:"seconds"`
}
