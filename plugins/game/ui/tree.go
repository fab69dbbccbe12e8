package ui

import (
	"cmp"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/asset/font"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// maxNodes is the most boxes that one tick may declare, counting the parts of
// each widget. Past it the game fails, naming the fix.
const maxNodes = 1 << 15

// tree is the boxes that the game has declared so far in this tick.
type tree struct {
	*context
	nodes   []node // the root, then the others as declared
	parent  int32  // the container whose body is running
	latest  int32  // the widget just declared
	sought  int32  // the row that should take the focus
	spans   []span // of all rich texts
	pending modifiers
	seen    map[key]int // how many nodes have asked for each key
}

// modifiers are what has been said about the next widget.
type modifiers struct {
	id, classes, name string
	flags             flags
	size, pin         geom.Vec2
	pinned, prefer    bool
	fade              float32 // 1 less its opacity
	layer             int
	reveals, scrollTo int
	typing, scrolls   bool // those two are given
}

// node is one box. Links are indices in tree.nodes, where 0, the root, means none.
type node struct {
	modifiers
	kind   kind
	styles string
	key    key

	parent, child, lastChild, sibling int32
	owner                             int32 // the nearest ancestor that is an element
	modal                             int32 // the nearest menu, dialog or popup, itself included
	element                           int32 // its index in painter.elements, once painted
	overlay                           bool  // it is laid out on the surface, wherever it was declared
	under                             int32 // the control that a popup hangs from
	track                             int32 // a slider's
	holdsFocusable                    bool
	inert                             bool // it is in a tooltip
	stack                             int  // the layer of its ancestor on the surface, or its own
	payload                           payload
	columns                           int32   // a grid's
	row                               int32   // as in element
	above, rest                       float32 // the rows' height before the first declared, and from it on

	label, caption, value string // the text that it draws; that its parts draw; its value
	shows                 bool   // it draws label, or would if that were not empty
	icon                  string
	picture               asset.Image
	natural               geom.Vec2 // the picture's size
	draft                 [2]int    // the bytes of label that an input method is composing
	rich                  bool      // label has gaps in it, and caption is what it reads as
	spans                 [2]int32  // its part of tree.spans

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

// reset leaves only the root.
func (tr *tree) reset() {
	tr.nodes = append(tr.nodes[:0], node{styles: "screen", element: -1})
	tr.parent = 0
	tr.latest = 0
	tr.sought = 0
	tr.spans = tr.spans[:0]
	tr.pending = modifiers{}
	clear(tr.seen)
}

// add appends a node to the open container. The pointer is good until the next add.
func (tr *tree) add(k kind, styles, id string) *node {
	return tr.addTo(tr.parent, k, styles, id)
}

// addTo appends a node that is laid out in one container, though it belongs to
// the open one.
func (tr *tree) addTo(container int32, k kind, styles, id string) *node {
	if len(tr.nodes) >= maxNodes {
		panic(fault.New("ui-too-large", "the UI has over %d boxes", maxNodes).Fix("show a long list with Rows"))
	}
	index := int32(len(tr.nodes))
	tr.nodes = append(tr.nodes, node{
		modifiers: tr.takeModifiers(), kind: k, styles: cmp.Or(styles, kinds[k].styles), element: -1,
	})
	tr.latest = index
	n := &tr.nodes[index]
	open := &tr.nodes[tr.parent]
	if n.pinned {
		container = 0
		n.overlay = true
	}
	n.parent = container
	n.owner = open.owner
	n.modal = open.modal
	n.inert = open.inert
	n.stack = open.stack
	if container == 0 {
		n.stack += n.layer
	}
	n.flags |= open.flags & disabled
	if open.kind != kindPart {
		n.owner = tr.parent
	}
	if k != kindPart {
		n.id, n.key = tr.identify(tr.nodes[n.owner].key, cmp.Or(id, n.id, kinds[k].name))
	}
	if in := &tr.nodes[container]; in.child == 0 {
		in.child, in.lastChild = index, index
	} else {
		tr.nodes[in.lastChild].sibling, in.lastChild = index, index
	}
	return n
}

// takeModifiers returns what has been said about the next widget, and forgets it.
func (tr *tree) takeModifiers() modifiers {
	said := tr.pending
	tr.pending = modifiers{}
	return said
}

// identify makes the key of an id. Siblings that share one get "-2", "-3"...
func (tr *tree) identify(parent key, id string) (string, key) {
	k := key(xxh3.HashStringSeed(id, uint64(parent))) | 1
	tr.seen[k]++
	if count := tr.seen[k]; count > 1 {
		from := len(tr.scratch)
		tr.scratch = strconv.AppendInt(append(append(tr.scratch, id...), '-'), int64(count), 10)
		return tr.identify(parent, tr.since(from))
	}
	return id, k
}

// inside runs body with the node just added as the open container.
func (tr *tree) inside(body func()) {
	outer := tr.parent
	container := int32(len(tr.nodes) - 1)
	tr.parent = container
	body()
	tr.parent = outer
	tr.latest = container
}

// find returns the node with a key, or nil.
func (tr *tree) find(k key) *node {
	for i := range tr.nodes {
		if k != 0 && tr.nodes[i].key == k {
			return &tr.nodes[i]
		}
	}
	return nil
}

// holds reports whether a node is the one at an index, or belongs to it.
func (tr *tree) holds(index int32, n *node) bool {
	for n != nil && n != &tr.nodes[index] {
		n = tr.at(n.owner)
	}
	return n != nil
}

func (tr *tree) at(index int32) *node {
	if index == 0 {
		return nil
	}
	return &tr.nodes[index]
}

func (tr *tree) first(n *node) *node { return tr.at(n.child) }

func (tr *tree) next(n *node) *node { return tr.at(n.sibling) }

func (tr *tree) nextInFlow(n *node) *node { return tr.inFlowFrom(tr.next(n)) }

func (tr *tree) inFlowFrom(n *node) *node {
	for n != nil && !n.inFlow() {
		n = tr.next(n)
	}
	return n
}
