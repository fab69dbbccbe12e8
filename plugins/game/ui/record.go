package ui

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// record lists a node that is about to be painted, for input and for the probe.
func (p *painter) record(n *node) {
	w := p.world
	text := cmp.Or(n.label, n.caption)
	if n.rich {
		text = n.caption
	}
	alpha := n.style.Fill.A * n.opacity
	name := cmp.Or(n.name, n.caption, n.label)
	if name == "" && (n.kind.presses() && n.kind != kindTabs || n.kind == kindTooltip) {
		from := len(p.scratch)
		p.gatherNames(n, from)
		name = p.since(from)
	}
	var was drawn.UIElement
	if i := len(p.described); i < len(p.before) {
		was = p.before[i]
	}
	e := element{
		Key: n.key, Parent: p.nodes[n.owner].element, Kind: n.kind,
		Flags: n.flags | flagIf(alpha > 0 || n.style.Image != "", filled),
		ID:    p.intern(n.id, was.ID), Box: n.box, Clip: n.clip, Inner: p.innerBox(n), Scroll: n.scroll,
		Above: n.above, Row: n.row, Payload: n.payload,
	}
	p.described = append(p.described, drawn.UIElement{
		ID: e.ID, Kind: w.Text(kinds[n.kind].name), Role: w.Text(kinds[n.kind].role),
		Text: p.intern(text, was.Text), Name: p.intern(cmp.Or(name, n.id), was.Name),
		Value: p.intern(n.value, was.Value),
		Box:   n.box, Clip: n.clip, Parent: e.Parent, States: n.flags.listed(), Opaque: alpha >= 1,
	})
	if n.kind.scrolls() {
		e.Overflow = n.overflow()
	}
	if track := p.at(n.track); track != nil {
		knob := p.next(p.first(track)).box.Width() // whose middle stops short of the ends
		e.Inner = track.box.Grow(-knob / 2)
	}
	if n.kind.edits() {
		o := p.textOptions(n)
		e.Font = w.Text(o.Font)
		e.FontSize = o.Size
		e.LineHeight = o.LineHeight
		e.Width = o.Width
		e.Align = o.Align
		e.Inner.Min = p.textOrigin(n)
	}
	n.element = int32(len(p.elements))
	p.elements = append(p.elements, e)
}

// intern stores a text in the world, unless it is the one that was in its place. That saves each row of a long
// list a search among all the world's texts.
func (p *painter) intern(text string, was world.Text) world.Text {
	if was.Is(text) {
		return was
	}
	return p.world.Text(text)
}

// gatherNames appends the text of all that is in n to the scratch bytes.
func (p *painter) gatherNames(n *node, from int) {
	for c := p.first(n); c != nil; c = p.next(c) {
		if name := cmp.Or(c.name, c.label); name != "" {
			if len(p.scratch) > from {
				p.scratch = append(p.scratch, ' ')
			}
			p.scratch = append(p.scratch, name...)
		}
		p.gatherNames(c, from)
	}
}
