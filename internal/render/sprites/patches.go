package sprites

import (
	"cmp"

	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// paintPatched paints a table's sprites if they have a NineSlice or a Tiling, and reports whether they do.
func paintPatched(src *source.Source, s *canvas.Stage, t *world.Table, sprites []scene.Sprite) bool {
	nineSlices := world.Column(world.Reader[scene.NineSlice](src.View), t)
	tilings := world.Column(world.Reader[scene.Tiling](src.View), t)
	if nineSlices == nil && tilings == nil {
		return false
	}
	rows := src.Rows(t)
	var pose source.Pose
	for row := range sprites {
		sprite := &sprites[row]
		if sprite.Hidden || !rows.Admitted(row, &s.Shot.Eye) {
			continue
		}
		rows.Pose(row, s.Billboard, &pose)
		order := s.Enter(&pose, sprite.Layer, sprite.YSort)
		whole, style, inView := Place(src, s, sprite, &pose)
		if !inView {
			continue
		}
		style.Effect = src.Effects.Of(t.Entities[row])
		p := patcher{pen: s.Pen, order: order.Styled(style), style: style, owner: t.Entities[row], whole: whole}
		p.color = sprite.Color
		p.size = sizeOf(sprite, geom.V2(float32(whole.Source.W), float32(whole.Source.H))).Abs()
		switch {
		case style.Picture == nil || p.size.X == 0 || p.size.Y == 0:
			s.Add(p.order, style, p.owner, whole)
		case nineSlices != nil:
			p.nineSlice(&nineSlices[row])
		default:
			p.tiling(&tilings[row])
		}
	}
	return true
}

// patcher fills rectangles of one sprite with parts of its picture.
type patcher struct {
	pen   *canvas.Pen
	order canvas.Order
	style frame.Style
	owner world.Entity
	color geom.Color
	whole frame.Quad
	size  geom.Vec2
}

func (p *patcher) tiling(t *scene.Tiling) {
	region := p.whole.Source
	repeat := geom.V2(cmp.Or(t.Size.X, float32(region.W)), cmp.Or(t.Size.Y, float32(region.H)))
	first := geom.V2(-t.Offset.X, t.Offset.Y).Div(repeat)
	first = first.Sub(first.Floor()) // which keeps a pattern that has scrolled far precise
	p.fill(geom.Rect{Max: p.size}, region, geom.Rect{Min: first, Max: first.Add(p.size.Div(repeat))})
}

// cuts is where a nine-slice is cut along one axis, in the sprite and in the picture.
type cuts struct {
	units  [4]float32
	pixels [4]uint16
}

// cutsOf narrows the borders of a sprite that is too small for them.
func cutsOf(length float32, first, pixels, before, after uint16, scale float32) cuts {
	before = min(before, pixels)
	after = min(after, pixels-before)
	scale = min(scale, length/max(float32(before+after), 1))
	return cuts{
		units:  [4]float32{0, float32(before) * scale, length - float32(after)*scale, length},
		pixels: [4]uint16{first, first + before, first + pixels - after, first + pixels},
	}
}

func (p *patcher) nineSlice(n *scene.NineSlice) {
	whole := p.whole.Source
	xs := cutsOf(p.size.X, whole.X, whole.W, n.Left, n.Right, n.Scale)
	ys := cutsOf(p.size.Y, whole.Y, whole.H, n.Top, n.Bottom, n.Scale)
	for i := range 9 {
		x := i % 3
		y := i / 3
		box := geom.Rect{Min: geom.V2(xs.units[x], ys.units[y]), Max: geom.V2(xs.units[x+1], ys.units[y+1])}
		region := scene.Region{
			X: xs.pixels[x], W: xs.pixels[x+1] - xs.pixels[x],
			Y: ys.pixels[y], H: ys.pixels[y+1] - ys.pixels[y],
		}
		if box.Empty() || region.W == 0 || region.H == 0 {
			continue
		}
		uv := geom.RectXYWH(0, 0, 1, 1)
		if n.Repeat && n.Scale > 0 && x == 1 {
			uv.Max.X = box.Width() / n.Scale / float32(region.W)
		}
		if n.Repeat && n.Scale > 0 && y == 1 {
			uv.Max.Y = box.Height() / n.Scale / float32(region.H)
		}
		p.fill(box, region, uv)
	}
}

// fill covers a box, in units from the sprite's top left, with a box of a repeating region.
func (p *patcher) fill(box geom.Rect, region scene.Region, uv geom.Rect) {
	place := geom.Affine{X: p.whole.Across, Y: p.whole.Down, Origin: p.whole.Origin.XY()}
	corner := func(x, y, u, v float32) canvas.Vertex {
		return canvas.Vertex{At: place.Point(geom.V2(x, y).Div(p.size)), UV: geom.V2(u, v), Color: p.color}
	}
	topLeft := corner(box.Min.X, box.Min.Y, uv.Min.X, uv.Min.Y)
	topRight := corner(box.Max.X, box.Min.Y, uv.Max.X, uv.Min.Y)
	bottomLeft := corner(box.Min.X, box.Max.Y, uv.Min.X, uv.Max.Y)
	bottomRight := corner(box.Max.X, box.Max.Y, uv.Max.X, uv.Max.Y)
	z := p.whole.Origin.Z
	p.pen.AddTriangle(p.order, p.style, p.owner, region, z, [3]canvas.Vertex{topLeft, topRight, bottomLeft})
	p.pen.AddTriangle(p.order, p.style, p.owner, region, z, [3]canvas.Vertex{bottomRight, bottomLeft, topRight})
}
