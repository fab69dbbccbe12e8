package devices

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

func anyEvent(t *rapid.T) input.Event {
	pixel := rapid.OneOf(rapid.Just[float32](0), rapid.Float32Range(-99, 2000))
	x, y, dx, dy := pixel.Draw(t, "x"), pixel.Draw(t, "y"), pixel.Draw(t, "dx"), pixel.Draw(t, "dy")
	flag, text := rapid.Bool().Draw(t, "flag"), rapid.StringN(1, 9, -1).Draw(t, "text")
	tilt, index := rapid.Float32Range(0, 1).Draw(t, "tilt"), rapid.IntRange(0, 3).Draw(t, "index")
	edge := rapid.SampledFrom([]input.Action{input.Down, input.Up}).Draw(t, "edge")
	button := input.Button(rapid.IntRange(1, 3).Draw(t, "button"))
	return rapid.SampledFrom([]input.Event{
		{Kind: input.KindKey, Action: edge, Key: input.KeyW, Modifiers: input.Modifiers{Shift: flag, Alt: index == 1}},
		{Kind: input.KindKey, Action: input.Press, Key: input.Space},
		{Kind: input.KindKey, Action: input.Down, Key: input.Enter, Repeat: true},
		{Kind: input.KindPointer, Action: input.Move, X: x, Y: y, DeltaX: dx, DeltaY: dy},
		{Kind: input.KindPointer, Action: edge, X: x, Y: y, Button: button},
		{Kind: input.KindPointer, Action: input.Click, X: x, Y: y, Button: button},
		{Kind: input.KindPointer, Action: edge, X: x, Y: y, Button: input.ButtonLeft, ID: index + 1},
		{Kind: input.KindWheel, X: x, Y: y, DeltaX: dx, DeltaY: dy},
		{Kind: input.KindGamepad, Pad: index, Buttons: input.PadButtons(index * 5), Axes: [4]float32{0, -tilt, tilt}},
		{Kind: input.KindGamepad, Pad: index, Disconnected: flag, Triggers: [2]float32{tilt}},
		{Kind: input.KindText, Text: text, Composing: flag},
		{Kind: input.KindA11y, Action: input.Activate, Path: "menu/done"},
		{Kind: input.KindResize, Width: 640 + index, Height: 480, Scale: tilt},
		{Kind: input.KindWindow, Action: input.Blur},
	}).Draw(t, "event")
}

var menu = Screen{UI: func() ([]inspect.UIElement, error) { return []inspect.UIElement{{ID: "menu/done"}}, nil }}

func TestEventsSurviveBeingWrittenAsSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var writer, reader Devices
		for _, event := range rapid.SliceOf(rapid.Custom(anyEvent)).Draw(t, "events") {
			written, ok := writer.Step(event)
			read, err := script.ParseCall(written.Call())
			if !ok || err != nil {
				t.Fatalf("%+v has no step: %v", event, err)
			}
			err = reader.Do(read, 0, menu)
			made := reader.Take(0)
			if len(made) == 1 && event.Action == input.Move {
				made[0].Button = input.ButtonNone
			}
			if err != nil || len(made) != 1 || made[0] != event {
				t.Fatalf("%s makes %+v, %v; want %+v", written.Call(), made, err, event)
			}
		}
	})
}

func FuzzAStepQueuesValidEventsOrNone(f *testing.F) {
	for _, call := range []string{
		"key_press:Shift+KeyA:3", "click:done:right", "type:Aé", "gamepad:a+b@1:0,1:1,0", "resize:9x9:2",
		"scroll:1,2:3,4",
		"touch:1:down:done", "move_to_text:=a@-1", "a11y:focus:done",
	} {
		f.Add(call)
	}
	f.Fuzz(func(t *testing.T, call string) {
		step, err := script.ParseCall(call)
		if err != nil {
			return
		}
		var d Devices
		if err := d.Do(step, 0, menu); err != nil && len(d.Queue) > 0 {
			t.Fatalf("%v, and yet %+v", err, d.Queue)
		}
		if _, err := json.Marshal(d); err != nil {
			t.Fatal(err)
		}
	})
}
