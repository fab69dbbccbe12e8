package canvas

import (
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/radix"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// chunkSize is how many quads are enough work to be worth handing to another core.
const chunkSize = 4096

// Pen collects quads in any order.
type Pen struct {
	Nib // which adds at the end

	quads  []frame.Quad
	items  []radix.Item
	owners []world.Entity
	spans  []span // that are filled, before the nib's

	states      states
	decorations []frame.Decoration
	decorated   map[world.Entity]uint32 // indices of those
	triangles   []frame.Corners
	identify    bool
}

// span is a stretch of a pen's quads.
type span struct{ first, end int }

// Nib fills one stretch of a pen. Several can work at once, each on its own goroutine.
type Nib struct {
	pen *Pen
	span
	lastOrder Order
	jumbled   bool // an order came after a greater one
	shown     pictureSet

	lastState frame.State
	lastID    uint32
}

// Reset empties the pen. With identify it keeps each quad's owner.
func (p *Pen) Reset(identify bool) {
	p.identify = identify
	p.spans = p.spans[:0]
	p.decorations = p.decorations[:0]
	p.triangles = p.triangles[:0]
	clear(p.decorated)
	p.states.reset()
	p.start(p, 0)
}

func (n *Nib) start(p *Pen, at int) {
	clear(n.shown)
	*n = Nib{pen: p, span: span{at, at}, shown: n.shown}
}

// reserve makes room for n more quads.
func (p *Pen) reserve(n int) {
	if need := p.end + n; need > len(p.quads) {
		p.quads = append(p.quads, make([]frame.Quad, need-len(p.quads))...)
		p.quads = p.quads[:cap(p.quads)]
	}
	if len(p.items) < len(p.quads) {
		p.items = append(p.items, make([]radix.Item, len(p.quads)-len(p.items))...)
	}
	if p.identify && len(p.owners) < len(p.quads) {
		p.owners = append(p.owners, make([]world.Entity, len(p.quads)-len(p.owners))...)
	}
}

// Add adds a quad that an entity draws.
func (p *Pen) Add(o Order, s frame.Style, owner world.Entity, q frame.Quad) {
	p.reserve(1)
	*p.Next() = q
	p.Keep(o, p.Brush(&s), owner)
}

// Vertex is a corner of a triangle.
type Vertex struct {
	At    geom.Vec2
	UV    geom.Vec2  // in fractions of a region of the picture, which repeats
	Color geom.Color // straight
}

// AddTriangle adds a triangle at a height z. Its style is of PlainQuads, or of PictureQuads that show a region.
func (p *Pen) AddTriangle(o Order, s frame.Style, owner world.Entity, region scene.Region, z float32, v [3]Vertex) {
	corners := frame.Corners{Decoration: float32(p.decorated[owner])}
	for i := range v {
		corners.Colors[i] = frame.Premultiplied(v[i].Color)
		corners.UV[i] = v[i].UV
	}
	p.reserve(1)
	q := p.Next()
	*q = frame.Quad{Origin: v[0].At.Vec3(z), Across: v[1].At, Down: v[2].At, Source: region}
	brush := p.Brush(&s)
	brush.flags |= frame.Triangle
	p.Keep(o, brush, owner)
	q.Detail = uint32(len(p.triangles))
	p.triangles = append(p.triangles, corners)
}

// Decorate gives a decoration to all that an entity adds from now on. It may use a picture, as a mask.
func (p *Pen) Decorate(e world.Entity, d frame.Decoration) {
	if p.decorated == nil {
		p.decorated = map[world.Entity]uint32{}
	}
	p.decorated[e] = uint32(len(p.decorations))
	p.decorations = append(p.decorations, d)
	p.shown.add(uint16(d.MaskPicture))
}

// Lend has a nib fill the next n quads, or fewer. Lend to all nibs before any starts, and then
// take them back in the same sequence.
func (p *Pen) Lend(to *Nib, n int) {
	p.reserve(n)
	p.closeSpan()
	to.start(p, p.end)
	p.span = span{p.end + n, p.end + n}
}

// Return takes back a nib that was lent.
func (p *Pen) Return(lent *Nib) {
	if lent.first == lent.end {
		return
	}
	p.spans = append(p.spans, lent.span)
	p.shown.addAll(lent.shown)
	p.jumbled = p.jumbled || lent.jumbled || Order(p.items[lent.first].Key) < p.lastOrder
	p.lastOrder = lent.lastOrder
}

// closeSpan lists what the pen's own nib has filled, in chunks.
func (p *Pen) closeSpan() {
	for ; p.first < p.end; p.first += chunkSize {
		p.spans = append(p.spans, span{p.first, min(p.first+chunkSize, p.end)})
	}
	p.first = p.end
}

// Brush is a style, in the form that quads carry.
type Brush struct {
	state   uint32
	picture uint16
	flags   frame.Flags
}

// Brush returns the brush of a style.
func (n *Nib) Brush(s *frame.Style) Brush {
	b := Brush{flags: fills[s.Kind]}
	state := frame.State{Effect: s.Effect, Space: s.Space, Blend: s.Blend}
	if s.Blend == scene.BlendAdd {
		state.Blend = scene.BlendAlpha
		b.flags |= frame.Additive
	}
	if s.Kind == frame.PictureQuads {
		b.picture = s.Picture.Index
		n.shown.add(b.picture)
		b.flags |= frame.Sharp
		if s.Smooth {
			b.flags ^= frame.Sharp | frame.Smooth
		}
		if !s.Picture.Packed {
			b.flags ^= frame.Packed | frame.Loose
			state.Loose = s.Picture
		}
	}
	if state != n.lastState {
		n.lastState = state
		n.lastID = n.pen.states.id(state)
	}
	b.state = n.lastID
	return b
}

var fills = [...]frame.Flags{
	frame.ShapeQuads:   frame.Shape,
	frame.PlainQuads:   frame.Plain,
	frame.PictureQuads: frame.Packed,
	frame.GlyphQuads:   frame.Glyph,
}

// Next is the quad that Keep will add. The caller fills in its corners, Source and Color.
func (n *Nib) Next() *frame.Quad { return &n.pen.quads[n.end] }

// Keep adds the quad that Next returned.
func (n *Nib) Keep(o Order, b Brush, owner world.Entity) {
	p := n.pen
	q := &p.quads[n.end]
	q.Picture = b.picture
	q.Detail = 0
	if len(p.decorations) > 0 {
		if index, ok := p.decorated[owner]; ok {
			q.Detail = index
			b.flags |= frame.Decorated
		}
	}
	q.Flags = b.flags
	p.items[n.end] = radix.Item{Key: uint64(o), Index: uint32(n.end), Tag: b.state<<frame.FlagBits | uint32(b.flags)}
	if p.identify {
		p.owners[n.end] = owner
	}
	if !n.jumbled && o < n.lastOrder {
		n.jumbled = true
	}
	n.lastOrder = o
	n.end++
}
