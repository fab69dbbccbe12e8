package drawn

import (
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// UI is the local resource that holds the interface as laid out, in surface
// pixels from the top left. Package ui writes it on every tick.
type UI struct {
	Shapes   world.List[UIShape]    // what to draw, from back to front
	Elements world.List[UIElement]  // what that means, in the same order
	Fonts    world.List[world.Text] // font lists to read now, so that no menu stutters as it opens
	Caret    geom.Rect              // where text is being typed; zero when none is
}

// EffectClipboard is the kind of the effect whose data is text that the player
// copied. What they paste comes back as a text event.
const EffectClipboard = "og.Clipboard"

// UIShapeKind says which fields of a [UIShape] count.
type UIShapeKind uint8

// The kinds of UI shape. All have a Box, a Clip and a Color.
const (
	UIBox   UIShapeKind = iota // Radius, Stroke, Blur
	UIText                     // Text, Font, Styles, From, To, Size, LineHeight, Wrap, Align; from the corner of Box
	UIImage                    // Image, Slice, Radius
	UIIcon                     // Text is its name
)

// UIShape is one thing to draw.
type UIShape struct {
	Text, Font world.Text
	Styles     world.Text // as in font.Options
	Image      asset.Image
	Box, Clip  geom.Rect
	Color      geom.Color
	From, To   int32 // the bytes of Text to draw, of which all are laid out

	Radius float32 // of a box's corners; the drawn width of an image's Slice
	Stroke float32 // above 0, only an outline this thick is drawn
	Blur   float32 // how far the edge fades each way
	Slice  float32 // the pixels round an image's edge that do not stretch

	Size, LineHeight, Wrap float32 // as in font.Options
	Align                  uint8   // a font.Align
	Kind                   UIShapeKind
	_                      [2]byte
}

// UIElement is a widget as a test or a screen reader meets it.
type UIElement struct {
	ID, Kind, Role    world.Text // ID is the last part of its path
	Text, Name, Value world.Text
	Box, Clip         geom.Rect
	Parent            int32 // the index of an earlier element, or -1
	States            UIStates
	Opaque            bool // it hides the scene under its box
	_                 [1]byte
}

// UIStates is a set of an element's states.
type UIStates uint16

// The states.
const (
	UIDisabled UIStates = 1 << iota
	UIFocused
	UIFocusable // keys and pads reach it now
	UIChecked
	UISelected
	UIExpanded
	UIPressed
	UIBusy
	UIHovered
	UIDraggable
	UIDragged   // the player is carrying it
	UIDroppable // it would take what the player is carrying
)

// Tree lists the elements as the probe shows them, each with its whole path.
func (u *UI) Tree(from world.Source) []inspect.UIElement {
	tree := make([]inspect.UIElement, u.Elements.Len())
	for i, e := range u.Elements.Items(from) {
		out := inspect.UIElement{
			ID: e.ID.In(from), Kind: e.Kind.In(from), Role: e.Role.In(from),
			Text: e.Text.In(from), Name: e.Name.In(from), Value: e.Value.In(from), States: []string{},
			Disabled: e.States&UIDisabled != 0, Opaque: e.Opaque, Clipped: !e.Clip.Contains(e.Box.Center()),
			X: e.Box.Min.X, Y: e.Box.Min.Y, Width: e.Box.Width(), Height: e.Box.Height(),
		}
		if e.Parent >= 0 && int(e.Parent) < i {
			out.Parent = tree[e.Parent].ID
			out.ID = out.Parent + "/" + out.ID
		}
		for bit, name := range inspect.UIStateNames {
			if e.States&(1<<bit) != 0 {
				out.States = append(out.States, name)
			}
		}
		tree[i] = out
	}
	return tree
}

var uiIconNames = []string{
	"check", "clock", "close", "down", "heart", "left", "lock", "menu", "minus", "music", "pause", "play", "plus",
	"right", "sound", "star", "up",
}

// UIIcons lists the names of the built-in icons.
func UIIcons() []string { return slices.Clone(uiIconNames) }

// HasUIIcon reports whether there is a built-in icon with a name.
func HasUIIcon(name string) bool { return slices.Contains(uiIconNames, name) }
