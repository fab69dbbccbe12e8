package input

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

var wellFormed = map[string]Event{
	`{"kind":"key","key":"KeyA","action":"press"}`: {Kind: KindKey, Key: KeyA, Action: Press},
	`{"kind":"key","key":"Tab","action":"up","modifiers":{"alt":false,"control":true,"platform":false,"shift":true}}`: {
		Kind: KindKey, Key: Tab, Action: Up, Modifiers: Modifiers{Control: true, Shift: true}},
	`{"kind":"pointer","action":"click","x":0,"y":2.5,"button":"right","id":4}`: {
		Kind: KindPointer, Action: Click, Y: 2.5, Button: ButtonRight, ID: 4},
	`{"kind":"wheel","x":1,"y":2,"deltaX":0,"deltaY":-120,"pad":9}`: {Kind: KindWheel, X: 1, Y: 2, DeltaY: -120},
	`{"kind":"gamepad","pad":3,"connected":false,"buttons":["a","home"],"axes":[-1,0,0,1],"triggers":[0,1]}`: {
		Kind: KindGamepad, Pad: 3, Disconnected: true, Buttons: 1 | 1<<16, Axes: [4]float32{-1, 0, 0, 1},
		Triggers: [2]float32{0, 1}},
	`{"kind":"text","text":"é","composing":true}`:          {Kind: KindText, Text: "é", Composing: true},
	`{"kind":"a11y","action":"activate","path":"menu/ok"}`: {Kind: KindA11y, Action: Activate, Path: "menu/ok"},
	`{"kind":"resize","width":640,"height":480}`:           {Kind: KindResize, Width: 640, Height: 480},
	`{"kind":"window","action":"blur"}`:                    {Kind: KindWindow, Action: Blur},
}

func TestDecode(t *testing.T) {
	for text, want := range wellFormed {
		var got Event
		if err := json.Unmarshal([]byte(text), &got); err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, text := range []string{
		`[]`, `{}`, `null`, `{"kind":"mind"}`,
		`{"kind":"key","key":"a","action":"down"}`,
		`{"kind":"key","key":"","action":"down"}`,
		`{"kind":"key","key":"KeyA","action":"click"}`,
		`{"kind":"key","key":"KeyA","action":"up","modifiers":{"alt":true}}`,
		`{"kind":"pointer","action":"move","x":1,"button":"none"}`,
		`{"kind":"pointer","action":"move","x":1,"y":1,"button":"none","id":5}`,
		`{"kind":"gamepad","buttons":["z"],"axes":[0,0,0,0],"triggers":[0,0]}`,
		`{"kind":"gamepad","buttons":[],"axes":[0,0],"triggers":[0,0]}`,
		`{"kind":"gamepad","buttons":[],"axes":[0,0,0,2],"triggers":[0,0]}`,
		`{"kind":"resize","width":0,"height":1}`,
	} {
		if err := new(Event).UnmarshalJSON([]byte(text)); fault.Code(err) != "input-invalid" {
			t.Errorf("%s: got %v, want a refusal", text, err)
		}
	}
	if (Event{Kind: KindWheel, X: float32(math.NaN())}).Validate() == nil {
		t.Error("NaN is accepted")
	}
}

// The numbers are from the USB HID Usage Tables, keyboard page.
func TestKeysAreHIDUsages(t *testing.T) {
	for name, usage := range map[string]Key{
		"KeyA": 0x04, "Digit0": 0x27, "Space": 0x2c, "F12": 0x45, "ArrowUp": 0x52, "Numpad0": 0x62, "F24": 0x73,
		"IntlYen": 0x89, "MetaRight": 0xe7,
	} {
		if key, err := ParseKey(name); err != nil || key != usage {
			t.Errorf("%s is %#x, %v; want %#x", name, uint8(key), err, uint8(usage))
		}
	}
}

func FuzzEventRoundTrip(f *testing.F) {
	for text := range wellFormed {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second Event
		if first.UnmarshalJSON(data) != nil {
			return
		}
		written, err := json.Marshal(first)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(written, &second); err != nil || first != second {
			t.Fatalf("%s came back as %+v, %v; want %+v", written, second, err, first)
		}
	})
}
