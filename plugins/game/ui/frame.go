package ui

import (
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/controls"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Frame is the UI of one tick, while it is being declared. Its methods add
// widgets to the container whose body is running.
//
// Everything in it is scratch or cache: what lasts is in the world.
type Frame struct {
	*tree
	router  router
	styles  styleCache
	layout  layouter
	painter painter
	words   translator
	rich    richReader

	game    *game.Game
	tick    *game.Tick
	actions *controls.Actions
	targets *targets.Finder

	copied string // for the clipboard
	slid   bool   // a slider has been dragged to a new value
	tipped bool   // the player is resting on a widget that has a tooltip
}

func newFrame(assets *asset.Store, warn func(error)) *Frame {
	ctx := &context{assets: assets, warn: warn, last: shownTree{index: map[key]int32{}}}
	f := &Frame{tree: &tree{context: ctx, seen: map[key]int{}}, targets: new(targets.Finder)}
	f.router = router{ctx}
	f.styles = styleCache{context: ctx, resolved: map[styleKey]*style{}, colors: map[string]geom.Color{}}
	f.layout = layouter{tree: f.tree, texts: textSizes{sizes: map[textKey]*textSize{}}}
	f.painter = painter{tree: f.tree, styles: &f.styles}
	return f
}

// begin starts a tick: it tries the player's events on the last tick's tree.
func (f *Frame) begin(w *world.World, s *state, t *theme, surface geom.Vec2, dt float32, events []input.Event) {
	f.world = w
	f.state = s
	f.surface = surface
	f.dt = dt
	f.styles.use(t)

	f.scratch = f.scratch[:0]
	f.reveal = false
	f.copied = ""
	f.slid = false
	f.tipped = false
	f.reset()
	f.last.set(s.Elements.Items(w))
	f.router.route(events)
}

// finish lays out and paints what was declared, in place of what is shown.
func (f *Frame) finish(shown *drawn.UI) {
	if !f.tipped {
		f.state.Tip = 0
	}
	f.settleFocus()
	f.settleCarry()
	f.styles.resolveStyles(f.nodes)
	f.layout.run()
	f.layout.revealFocus()
	f.painter.paint(shown.Elements.Items(f.world))
	f.store(shown)
}

// store writes the painted UI into the world.
func (f *Frame) store(shown *drawn.UI) {
	f.state.Elements.Set(f.world, f.painter.elements...)
	shown.Elements.Set(f.world, f.painter.described...)
	shown.Shapes.Set(f.world, f.painter.shapes...)
	shown.Caret = f.painter.caret
	fonts := shown.Fonts.Resize(f.world, len(f.styles.theme.fonts))
	for i, list := range f.styles.theme.fonts {
		fonts[i] = f.world.Text(list)
	}
}

// With gives the next widget classes of the theme, separated by spaces. Later
// ones win.
func (f *Frame) With(classes string) *Frame {
	f.pending.classes = classes
	return f
}

// ID names the next label, image, icon, row or column, so that a test can find
// it. A row or a column without one is left out of the probe's tree.
func (f *Frame) ID(id string) *Frame {
	f.pending.id = id
	return f
}

// Named gives the next widget an accessible name other than its text.
func (f *Frame) Named(name string) *Frame {
	f.pending.name = name
	return f
}

// Disabled greys out the next widget and all that is in it, if off is true.
func (f *Frame) Disabled(off bool) *Frame {
	f.pending.flags |= flagIf(off, disabled)
	return f
}

// Selected marks the next widget as the chosen one of its group, if on is true.
func (f *Frame) Selected(on bool) *Frame {
	f.pending.flags |= flagIf(on, selected)
	return f
}

// Preferred gives the next control the focus when its menu opens, in place of
// the first.
func (f *Frame) Preferred() *Frame {
	f.pending.prefer = true
	return f
}

// Size sets the next widget's size in the theme's pixels; 0 leaves that side to
// the theme.
func (f *Frame) Size(width, height float32) *Frame {
	f.pending.size = geom.V2(width, height)
	return f
}

// At centres the next widget on a point in surface pixels, out of any flow.
func (f *Frame) At(point geom.Vec2) *Frame {
	f.pending.pin = point
	f.pending.pinned = true
	return f
}

// Layer draws the next widget over those beside it that have a lower layer, wherever they were declared. All have 0
// unless they say. Within a layer, menus go over the rest, and later widgets over earlier ones.
func (f *Frame) Layer(layer int) *Frame {
	f.pending.layer = layer
	return f
}

// Opacity fades the next widget and all that is in it: 0 is invisible, 1 solid.
func (f *Frame) Opacity(opacity float32) *Frame {
	f.pending.fade = 1 - geom.Clamp(opacity, 0, 1)
	return f
}
