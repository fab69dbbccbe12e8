package ui

import (
	"cmp"
	"fmt"
	"strconv"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/internal/targets"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// maxNodes is the most boxes that one tick may declare, counting the parts of
// each widget. Past it the game fails, naming the fix.
const maxNodes = 1 << 15

// Frame is the UI of one tick, while it is being declared. Its methods add
// widgets to the container whose body is running.
//
// Everything in it is scratch or cache: what lasts is in the world.
type Frame struct {
	game   *game.Game
	tick   *game.Tick
	world  *world.World
	state  *state
	assets *asset.Store
	fonts  *font.Library
	warn   func(error)
	warned map[string]bool
	drawn  *targets.Finder

	theme    *theme
	scale    float32 // surface pixels for each of the theme's
	styles   map[styleKey]*style
	words    translator
	surface  geom.Vec2
	mirrored bool // the language runs from right to left
	dt       float32

	last    []element // the tree as the player saw it
	intents []intent  // what they did to it since
	copied  string    // for the clipboard
	dragged bool      // a slider has been dragged to a new value
	reveal  bool      // the focus moved, and should be scrolled into view

	nodes   []node // the root, then the others as declared
	parent  int32
	pending modifiers
	seen    map[key]int // how many nodes have asked for each key
	scratch []byte      // the bytes of this tick's formatted strings

	elements []element
	tree     []drawn.UIElement
	shapes   []drawn.UIShape
	caret    geom.Rect
}

// modifiers are what has been said about the next widget.
type modifiers struct {
	id, classes, name string
	flags             flags
	size, pin         geom.Vec2
	pinned, prefer    bool
	fade              float32 // 1 less its opacity
}

// node is one box. Links are indices in Frame.nodes, where 0, the root, means none.
type node struct {
	modifiers
	kind   kind
	styles string
	key    key

	parent, child, lastChild, sibling int32
	owner                             int32 // the nearest ancestor that is an element
	modal                             int32 // the nearest menu, dialog or popup, itself included
	element                           int32 // its index in Frame.elements, once painted
	overlay                           bool  // it is laid out on the surface, wherever it was declared
	under                             int32 // the control that a popup hangs from
	track                             int32 // a slider's
	holdsFocusable                    bool

	label, caption, value string // the text that it draws; that its parts draw; its value
	shows                 bool   // it draws label, or would if that were not empty
	icon                  string
	picture               asset.Image
	natural               geom.Vec2 // the picture's size
	draft                 [2]int    // the bytes of label that an input method is composing

	style      *style
	text       font.Options
	textAlign  placement
	color      geom.Color
	textShadow geom.Color
	opacity    float32
	length     [2]length
	anchor     anchor

	size, least, content [2]float32
	startsLine           bool
	scroll, corner       geom.Vec2 // corner is that of box before rounding
	box, clip            geom.Rect
}

func newFrame(assets *asset.Store, warn func(error)) *Frame {
	return &Frame{
		drawn: new(targets.Finder), assets: assets, warn: warn,
		warned: map[string]bool{}, styles: map[styleKey]*style{}, seen: map[key]int{},
	}
}

// begin starts a tick: it tries the player's events on the last tick's tree.
func (f *Frame) begin(w *world.World, s *state, t *theme, surface geom.Vec2, dt float32, events []input.Event) {
	scale := float32(1)
	if t.height > 0 {
		scale = surface.Y / t.height
	}
	if t != f.theme || scale != f.scale {
		clear(f.styles)
	}
	f.world, f.state, f.theme, f.scale, f.surface, f.dt = w, s, t, scale, surface, dt
	f.last = append(f.last[:0], s.Elements.Items(w)...)
	f.intents, f.scratch, f.reveal, f.dragged = f.intents[:0], f.scratch[:0], false, false
	f.nodes, f.parent, f.pending = append(f.nodes[:0], node{styles: "screen", element: -1}), 0, modifiers{}
	f.copied = ""
	clear(f.seen)
	for i := range events {
		f.handle(&events[i])
	}
	f.repeatPads()
}

// finish lays out and paints what was declared.
func (f *Frame) finish() {
	f.settleFocus()
	f.resolveStyles()
	f.layout()
	f.revealFocus()
	f.paint()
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
	f.pending.pin, f.pending.pinned = point, true
	return f
}

// Opacity fades the next widget and all that is in it: 0 is invisible, 1 solid.
func (f *Frame) Opacity(opacity float32) *Frame {
	f.pending.fade = 1 - geom.Clamp(opacity, 0, 1)
	return f
}

// add appends a node to the open container. The pointer is good until the next add.
func (f *Frame) add(k kind, styles, id string) *node {
	return f.addTo(f.parent, k, styles, id)
}

// addTo appends a node that is laid out in one container, though it belongs to
// the open one.
func (f *Frame) addTo(container int32, k kind, styles, id string) *node {
	if len(f.nodes) >= maxNodes {
		panic(fault.New("ui-too-large", "the UI has over %d boxes", maxNodes).Fix("show a long list a page at a time"))
	}
	index := int32(len(f.nodes))
	f.nodes = append(f.nodes, node{modifiers: f.pending, kind: k, styles: cmp.Or(styles, kinds[k].styles)})
	f.pending = modifiers{}
	n, open := &f.nodes[index], &f.nodes[f.parent]
	if n.pinned {
		container, n.overlay = 0, true
	}
	n.parent, n.owner, n.modal = container, open.owner, open.modal
	n.flags |= open.flags & disabled
	if open.kind != kindPart {
		n.owner = f.parent
	}
	if k != kindPart {
		n.id, n.key = f.identify(f.nodes[n.owner].key, cmp.Or(id, n.id, kinds[k].name))
	}
	if in := &f.nodes[container]; in.child == 0 {
		in.child, in.lastChild = index, index
	} else {
		f.nodes[in.lastChild].sibling, in.lastChild = index, index
	}
	return n
}

// identify makes the key of an id. Siblings that share one get "-2", "-3"...
func (f *Frame) identify(parent key, id string) (string, key) {
	k := key(xxh3.HashStringSeed(id, uint64(parent))) | 1
	f.seen[k]++
	if count := f.seen[k]; count > 1 {
		from := len(f.scratch)
		f.scratch = strconv.AppendInt(append(append(f.scratch, id...), '-'), int64(count), 10)
		return f.identify(parent, f.since(from))
	}
	return id, k
}

// inside runs body with the node just added as the open container.
func (f *Frame) inside(body func()) {
	outer := f.parent
	f.parent = int32(len(f.nodes) - 1)
	body()
	f.parent = outer
}

// since returns the scratch bytes from an offset on, as a string for this tick.
func (f *Frame) since(from int) string {
	return unsafe.String(unsafe.SliceData(f.scratch[from:]), len(f.scratch)-from)
}

func (f *Frame) sprintf(format string, args ...any) string {
	from := len(f.scratch)
	f.scratch = fmt.Appendf(f.scratch, format, args...)
	return f.since(from)
}

func (f *Frame) number(n float64, bits int) string {
	from := len(f.scratch)
	f.scratch = strconv.AppendFloat(f.scratch, n, 'f', -1, bits)
	return f.since(from)
}

func (f *Frame) at(index int32) *node {
	if index == 0 {
		return nil
	}
	return &f.nodes[index]
}

func (f *Frame) first(n *node) *node      { return f.at(n.child) }
func (f *Frame) next(n *node) *node       { return f.at(n.sibling) }
func (f *Frame) nextInFlow(n *node) *node { return f.inFlowFrom(f.next(n)) }

func (f *Frame) inFlowFrom(n *node) *node {
	for n != nil && !n.inFlow() {
		n = f.next(n)
	}
	return n
}

// find returns an element of the last tick's tree, or nil.
func (f *Frame) find(k key) *element {
	for i := range f.last {
		if f.last[i].Key == k {
			return &f.last[i]
		}
	}
	return nil
}

// warnOnce reports a mistake of the game's, which the UI carries on past.
func (f *Frame) warnOnce(err error) {
	const most = 256
	if text := err.Error(); !f.warned[text] && len(f.warned) < most {
		f.warned[text] = true
		f.warn(err)
	}
}
