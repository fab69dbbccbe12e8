package aseprite

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/ogkernel/ogkernel/internal/asset/blend"
)

// AllLayers asks [File.Draw] for the layers that are visible in the editor.
const AllLayers = -1

// Draw returns a frame. If only is the index of a layer or a group, that is drawn alone, even if it is hidden.
func (f *File) Draw(frame, only int) (*image.NRGBA, error) {
	p := painter{File: f, frame: &f.Frames[frame], only: only, members: map[int][]member{}}
	for i, layer := range f.Layers {
		if layer.group && f.composeGroups && p.shows(i) {
			p.add(member{layer: i})
		}
	}
	for _, c := range p.frame.cels {
		if p.shows(c.layer) {
			p.add(member{layer: c.layer, z: c.z, cel: c})
		}
	}
	return p.group(-1)
}

// painter draws one frame.
type painter struct {
	*File
	frame   *Frame
	only    int
	members map[int][]member // of each group that is drawn by itself, and of the sprite at -1
}

// member is a cel, or a group that is drawn by itself.
type member struct {
	layer, z int
	cel      *cel
}

func (p *painter) shows(index int) bool {
	for ; index >= 0 && index != p.only; index = p.Layers[index].parent {
		if layer := &p.Layers[index]; !layer.visible || layer.reference {
			return false
		}
	}
	return index == p.only
}

func (p *painter) add(m member) {
	parent := -1
	if p.composeGroups && m.layer != p.only {
		parent = p.Layers[m.layer].parent
	}
	p.members[parent] = append(p.members[parent], m)
}

func (p *painter) group(index int) (*image.NRGBA, error) {
	members := p.members[index]
	slices.SortStableFunc(members, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.layer+a.z, b.layer+b.z), cmp.Compare(a.z, b.z))
	})
	canvas := image.NewNRGBA(image.Rectangle{Max: p.Size})
	for _, m := range members {
		layer := &p.Layers[m.layer]
		opacity := int(layer.opacity)
		var pixels *image.NRGBA
		var err error
		if m.cel == nil {
			pixels, err = p.group(m.layer)
		} else {
			pixels, err = p.celPixels(m.cel, layer)
			opacity = blend.Scale(opacity, int(m.cel.opacity))
		}
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", layer.Name, err)
		}
		p.compose(canvas, pixels, layer.blend, opacity)
	}
	return canvas, nil
}

func (p *painter) compose(canvas, pixels *image.NRGBA, mode blend.Mode, opacity int) {
	if p.depth == 2 && mode >= blend.Hue && mode <= blend.Luminosity {
		mode = blend.Normal // grey has no hue to mix
	}
	box := canvas.Rect.Intersect(pixels.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if source := pixels.NRGBAAt(x, y); source.A != 0 {
				canvas.SetNRGBA(x, y, mode.Apply(canvas.NRGBAAt(x, y), source, opacity))
			}
		}
	}
}

// celPixels returns a cel in its place on the canvas.
func (p *painter) celPixels(c *cel, layer *Layer) (*image.NRGBA, error) {
	if c.tiles != nil {
		return p.tileMap(c, layer)
	}
	data, err := unpack(c.data, c.compressed, c.size.X*c.size.Y*p.depth)
	if err != nil {
		return nil, err
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: c.size}.Add(c.at))
	for i := range c.size.X * c.size.Y {
		pixels.SetNRGBA(c.at.X+i%c.size.X, c.at.Y+i/c.size.X, p.color(data, i, layer))
	}
	return pixels, nil
}

func (p *painter) tileMap(c *cel, layer *Layer) (*image.NRGBA, error) {
	set := p.tilesets[layer.tileset]
	format := c.tiles
	side := set.size
	area := set.size.X * set.size.Y
	cells, err := unpack(c.data, true, c.size.X*c.size.Y*format.bytes)
	if err == nil && set.pixels == nil {
		set.pixels, err = unpack(set.data, true, set.count*area*p.depth)
	}
	if err != nil {
		return nil, err
	}
	whole := image.Rect(0, 0, c.size.X*side.X, c.size.Y*side.Y).Add(c.at)
	pixels := image.NewNRGBA(whole.Intersect(image.Rectangle{Max: p.Size}))
	r := reader{data: cells}
	for i := range c.size.X * c.size.Y {
		cell := r.number(format.bytes)
		id := int(cell & format.id)
		corner := c.at.Add(image.Pt(i%c.size.X*side.X, i/c.size.X*side.Y))
		box := image.Rectangle{Max: side}.Add(corner).Intersect(pixels.Rect)
		if id >= set.count || id == 0 && set.zeroIsEmpty {
			continue
		}
		for j := range box.Dx() * box.Dy() {
			at := box.Min.Add(image.Pt(j%box.Dx(), j/box.Dx()))
			if from := format.unflip(cell, at.Sub(corner), side); from.In(image.Rectangle{Max: side}) {
				pixels.SetNRGBA(at.X, at.Y, p.color(set.pixels, id*area+from.Y*side.X+from.X, layer))
			}
		}
	}
	return pixels, nil
}

// unflip returns the pixel of a tile that shows at a point of its cell.
func (format *tileFormat) unflip(cell uint32, at, side image.Point) image.Point {
	if cell&format.flipX != 0 {
		at.X = side.X - 1 - at.X
	}
	if cell&format.flipY != 0 {
		at.Y = side.Y - 1 - at.Y
	}
	if cell&format.flipDiagonal != 0 {
		at.X, at.Y = at.Y, at.X
	}
	return at
}

// color returns the i-th of some pixels of a layer.
func (p *painter) color(data []byte, i int, layer *Layer) color.NRGBA {
	pixel := data[i*p.depth:]
	switch {
	case p.depth == 4:
		return color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]}
	case p.depth == 2:
		return color.NRGBA{R: pixel[0], G: pixel[0], B: pixel[0], A: pixel[1]}
	case pixel[0] == p.transparent && !layer.background:
		return color.NRGBA{}
	}
	return p.frame.palette[pixel[0]]
}

// unpack returns the first size bytes of some data, which it inflates if need be.
func unpack(data []byte, compressed bool, size int) ([]byte, error) {
	if compressed && size > 0 {
		stream, err := zlib.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		data, err = io.ReadAll(io.LimitReader(stream, int64(size)))
		if err != nil {
			return nil, err
		}
	}
	if len(data) < size {
		return nil, errShort
	}
	return data, nil
}
