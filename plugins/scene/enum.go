package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Blend is how a thing is combined with what is behind it.
type Blend uint8

// The blend modes, which scenes spell "alpha", "add", "multiply" and "screen".
const (
	BlendAlpha    Blend = iota // covers, as far as it is opaque
	BlendAdd                   // lights up: fire, sparks
	BlendMultiply              // darkens: shadows, stains
	BlendScreen                // lightens without burning out
)

var blendNames = []string{"alpha", "add", "multiply", "screen"}

// MarshalText writes the mode's name.
func (b Blend) MarshalText() ([]byte, error) { return enumText(blendNames, b), nil }

// UnmarshalText reads a mode's name.
func (b *Blend) UnmarshalText(text []byte) error { return parseEnum(blendNames, text, b) }

// Filter is how a picture is sampled when its pixels and the screen's differ.
type Filter uint8

// The filters, which scenes spell "default", "nearest" and "linear".
const (
	FilterDefault Filter = iota // the Window's; on the Window, nearest
	FilterNearest               // sharp, for pixel art
	FilterLinear                // smooth
)

var filterNames = []string{"default", "nearest", "linear"}

// MarshalText writes the filter's name.
func (f Filter) MarshalText() ([]byte, error) { return enumText(filterNames, f), nil }

// UnmarshalText reads a filter's name.
func (f *Filter) UnmarshalText(text []byte) error { return parseEnum(filterNames, text, f) }

// Align is which part of each line of a [Text] is at its Transform.
type Align uint8

// The alignments, which scenes spell "center", "left" and "right".
const (
	AlignCenter Align = iota
	AlignLeft
	AlignRight
)

var alignNames = []string{"center", "left", "right"}

// MarshalText writes the alignment's name.
func (a Align) MarshalText() ([]byte, error) { return enumText(alignNames, a), nil }

// UnmarshalText reads an alignment's name.
func (a *Align) UnmarshalText(text []byte) error { return parseEnum(alignNames, text, a) }

// Scaling is how the surface fills a window of another size.
type Scaling uint8

// The ways to scale, which scenes spell "fit", "whole" and "stretch".
const (
	ScaleFit     Scaling = iota // as large as fits, with bars, drawn at the window's resolution
	ScaleWhole                  // by a whole number, so that all surface pixels are equal squares
	ScaleStretch                // to the whole window, whatever its shape
)

var scalingNames = []string{"fit", "whole", "stretch"}

// MarshalText writes the scaling's name.
func (s Scaling) MarshalText() ([]byte, error) { return enumText(scalingNames, s), nil }

// UnmarshalText reads a scaling's name.
func (s *Scaling) UnmarshalText(text []byte) error { return parseEnum(scalingNames, text, s) }

// Cursor is what the mouse pointer does over the window.
type Cursor uint8

// The cursor's states, which scenes spell "visible", "hidden" and "captured".
const (
	CursorVisible Cursor = iota
	CursorHidden
	CursorCaptured // hidden and kept inside, reporting only how far it moves
)

var cursorNames = []string{"visible", "hidden", "captured"}

// MarshalText writes the state's name.
func (c Cursor) MarshalText() ([]byte, error) { return enumText(cursorNames, c), nil }

// UnmarshalText reads a state's name.
func (c *Cursor) UnmarshalText(text []byte) error { return parseEnum(cursorNames, text, c) }

func enumText[E ~uint8](names []string, value E) []byte {
	if int(value) >= len(names) {
		return []byte(strconv.Itoa(int(value)))
	}
	return []byte(names[value])
}

func parseEnum[E ~uint8](names []string, text []byte, into *E) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(names, ", "))
	}
	*into = E(i)
	return nil
}
