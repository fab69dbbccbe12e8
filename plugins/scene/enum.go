package scene

// Blend is how a thing is combined with what is behind it.
type Blend uint8

// The blend modes.
const (
	BlendAlpha    Blend = iota // covers, as far as it is opaque
	BlendAdd                   // lights up: fire, sparks
	BlendMultiply              // darkens: shadows, stains
	BlendScreen                // lightens without burning out
)

// EnumNames spells the values for scenes and dumps.
func (Blend) EnumNames() []string { return []string{"alpha", "add", "multiply", "screen"} }

// Filter is how a picture is sampled when its pixels and the screen's differ.
type Filter uint8

// The filters.
const (
	FilterDefault Filter = iota // the Window's; on the Window, nearest
	FilterNearest               // sharp, for pixel art
	FilterLinear                // smooth
)

// EnumNames spells the values for scenes and dumps.
func (Filter) EnumNames() []string { return []string{"default", "nearest", "linear"} }

// Align is which part of each line of a [Caption] is at its Transform.
type Align uint8

// The alignments.
const (
	AlignCenter Align = iota
	AlignLeft
	AlignRight
)

// EnumNames spells the values for scenes and dumps.
func (Align) EnumNames() []string { return []string{"center", "left", "right"} }

// Scaling is how the surface fills a window of another size.
type Scaling uint8

// The ways to scale.
const (
	ScaleFit     Scaling = iota // as large as fits, with bars, drawn at the window's resolution
	ScaleWhole                  // by a whole number, so that all surface pixels are equal squares
	ScaleStretch                // to the whole window, whatever its shape
	ScaleResize                 // not at all: the surface takes the window's size, as input that replays record
)

// EnumNames spells the values for scenes and dumps.
func (Scaling) EnumNames() []string { return []string{"fit", "whole", "stretch", "resize"} }

// Cursor is what the mouse pointer does over the window.
type Cursor uint8

// The cursor's states.
const (
	CursorVisible Cursor = iota
	CursorHidden
	CursorCaptured // hidden and kept inside, reporting only how far it moves
)

// EnumNames spells the values for scenes and dumps.
func (Cursor) EnumNames() []string { return []string{"visible", "hidden", "captured"} }
