// Package expect reads the forms of "expect:" and checks them against a game.
package expect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

const codeMalformed = "expect-malformed"

// ErrNoRenderer is what a Subject returns for what only a renderer knows. It
// leaves an expectation unchecked.
var ErrNoRenderer = errors.New("no renderer, frame unchecked")

// Subject is a game standing still at one tick. Any other error of its methods,
// such as an unknown entity, fails the expectation and becomes the reason.
type Subject interface {
	Entity(ctx context.Context, id string) (inspect.EntityDump, error)
	Position(ctx context.Context, id string) ([3]float64, error)
	// VisibleBox fails for an entity that shows no pixel.
	VisibleBox(ctx context.Context, id string) (Box, error)
	// EventCount counts from where the script or program began.
	EventCount(ctx context.Context, name string) (int, error)
	UI(ctx context.Context) ([]inspect.UIElement, error)
	Facts(ctx context.Context) (json.RawMessage, error)
	// Timings needs a renderer only when asked for those of a drawn frame.
	Timings(ctx context.Context, drawn bool) (protocol.Timings, error)
	// Frame draws the tick at a size, or at the surface's when that is zero.
	Frame(ctx context.Context, size image.Point) (image.Image, error)
	References
}

// References are the pictures that frames are compared with.
type References interface {
	// Reference reads a reference frame.
	Reference(ctx context.Context, path string) (image.Image, error)
	// Mismatch keeps the pictures that explain why a frame failed.
	Mismatch(reference string, expected, actual, difference image.Image) (*protocol.FrameImages, error)
}

// Box is a rectangle in surface pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Expectation is one parsed form.
type Expectation struct {
	text, kind string
	form       form
}

// form is the part of an expectation that its kind decides.
type form interface {
	// expected is what the result shows as expected.
	expected() any
	// check returns what it saw and, unless that passes, why not.
	check(ctx context.Context, s Subject) (observed any, failure error)
}

// kinds holds each kind's parser, which reports whether its text was well
// formed, and its usage.
var kinds = map[string]struct {
	parse func(rest string) (form, bool)
	usage string
}{
	"entity":  {parseEntity, "entity:<id>:<path><op><value>, or entity:<id>:within: and x,y,w,h or x0,y0,z0,x1,y1,z1"},
	"event":   {parseEvent, "event:<Name>[:count]"},
	"ui":      {parseUI, "ui:text:[=]<text>, or ui:<id>:<field or state><op><value>"},
	"region":  {parseRegion, "region:x,y,w,h:color:#rrggbb[:tolerance]"},
	"frame":   {parseFrame, "frame:<reference.png>:rmse:<=<value>"},
	"state":   {parseState, "state:<path><op><value>, where op is one of == != <= >= < >"},
	"timings": {parseTimings, "timings:<path><op><value>, where op is one of == != <= >= < >"},
}

// Parse reads an expectation, as written after "expect:".
func Parse(text string) (Expectation, error) {
	name, rest, _ := strings.Cut(text, ":")
	kind, known := kinds[name]
	if !known {
		return Expectation{}, fault.New(codeMalformed, "unknown kind of expectation %q", name).
			Fix("%s", fault.Suggest(name, slices.Sorted(maps.Keys(kinds))))
	}
	form, ok := kind.parse(rest)
	if !ok {
		return Expectation{}, fault.New(codeMalformed, "malformed expectation %q", text).Fix("write %s", kind.usage)
	}
	return Expectation{text, name, form}, nil
}

// String returns the expectation as it was written.
func (e Expectation) String() string { return e.text }

// CountsEvents reports whether the expectation is about what has happened, rather than how things are.
func (e Expectation) CountsEvents() bool { return e.kind == "event" }

// NeedsFrame reports whether the expectation is about what is drawn, or how long something takes.
func (e Expectation) NeedsFrame() bool {
	_, isOnScreen := e.form.(onScreen)
	return isOnScreen || slices.Contains([]string{"region", "frame", "timings"}, e.kind)
}

// MarshalText returns the expectation as it was written.
func (e Expectation) MarshalText() ([]byte, error) { return []byte(e.text), nil }

// UnmarshalText is Parse.
func (e *Expectation) UnmarshalText(text []byte) (err error) {
	*e, err = Parse(string(text))
	return err
}

// Check evaluates the expectation. The caller fills in the tick and the time.
func (e Expectation) Check(ctx context.Context, s Subject) protocol.ExpectResult {
	observed, failure := e.form.check(ctx, s)
	result := protocol.ExpectResult{
		Expect: e.text, Kind: e.kind, Status: protocol.Pass,
		Expected: encode(e.form.expected()), Observed: encode(observed),
	}
	if failure != nil {
		result.Status, result.Reason = protocol.Fail, failure.Error()
	}
	if errors.Is(failure, ErrNoRenderer) {
		result.Status = protocol.Unchecked
	}
	if frame, ok := errors.AsType[*mismatch](failure); ok {
		result.Images = frame.images
	}
	return result
}

// object is a JSON object that is only ever encoded.
type object map[string]any

// encode is for values that came from JSON or hold only finite numbers, which
// always encode.
func encode(value any) json.RawMessage {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return json.RawMessage(strings.TrimSpace(b.String()))
}

// unless returns nil when a check holds, else the reason.
func unless(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

var numbers = script.Numbers[float64]

func round4(n float64) float64 { return math.Round(n*1e4) / 1e4 }
