package terrain

import (
	"cmp"
	"image"

	"github.com/ogkernel/ogkernel/internal/asset/model3d"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// patchTexels is the side of a patch's picture. The layers are blended into it
// once, so that any renderer draws a terrain as it would a model, at the cost of
// one texture whatever their number. Its outer texels lie on the patch's edges.
const patchTexels = 128

// layer is a layer with its picture.
type layer struct {
	scene.TerrainLayer
	picture *frame.Picture
	mips    []*image.NRGBA // the picture, then each half the size of the last
}

func (l *layer) prepare() {
	if l.picture == nil || l.mips != nil {
		return
	}
	for from := l.picture.Pixels; ; {
		l.mips = append(l.mips, from)
		size := from.Rect.Size()
		if size == image.Pt(1, 1) {
			return
		}
		half := image.NewNRGBA(image.Rect(0, 0, max(size.X/2, 1), max(size.Y/2, 1)))
		for i := range len(half.Pix) / 4 {
			mean := texel(from, float32(i%half.Rect.Dx()*2)+0.5, float32(i/half.Rect.Dx()*2)+0.5)
			*(*[4]uint8)(half.Pix[4*i:]) = mean.Bytes()
		}
		from = half
	}
}

// mip returns the sharpest picture whose pixels are not much smaller than a texel.
func (l *layer) mip(texelSize float32) *image.NRGBA {
	for _, mip := range l.mips {
		if cmp.Or(l.Tile, 4)/float32(mip.Rect.Dx()) >= texelSize*0.7 {
			return mip
		}
	}
	if l.mips == nil {
		return nil
	}
	return l.mips[len(l.mips)-1]
}

// texel filters a repeating picture, whose pixels' centres are at whole numbers.
func texel(p *image.NRGBA, x, y float32) geom.Color {
	width, height := p.Rect.Dx(), p.Rect.Dy()
	i, j := geom.FloorInt(x), geom.FloorInt(y)
	u := x - float32(i)
	v := y - float32(j)
	i = (i%width + width) % width
	j = (j%height + height) % height
	left := 4 * i
	right := 4 * ((i + 1) % width)
	top := p.Pix[j*p.Stride:]
	bottom := p.Pix[(j+1)%height*p.Stride:]
	channel := func(c int) float32 {
		return ((1-v)*((1-u)*float32(top[left+c])+u*float32(top[right+c])) +
			v*((1-u)*float32(bottom[left+c])+u*float32(bottom[right+c]))) / 255
	}
	return geom.Color{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
}

// within is how far a value is inside a layer's limits, from 0 to 1. A least
// of zero has no fade, so that level ground counts whole.
func within(value float32, limits geom.Vec2, fade float32) float32 {
	if limits == (geom.Vec2{}) {
		return 1
	}
	half := max(fade, 1e-3) / 2
	above := float32(1)
	if limits.X > 0 {
		above = geom.Smoothstep(limits.X-half, limits.X+half, value)
	}
	return above * (1 - geom.Smoothstep(limits.Y-half, limits.Y+half, value))
}

// slopes returns the slope in degrees at each of a patch's samples, as far apart as its texels.
func (g *ground) slopes(p *Patch) (degrees []float32, side int) {
	step := max(p.side/patchTexels, 1)
	side = p.side/step + 1
	degrees = make([]float32, side*side)
	for i := range degrees {
		x := min(p.x+i%side*step, g.heights.Columns-1)
		z := min(p.z+i/side*step, g.heights.Rows-1)
		degrees[i] = geom.Degrees(geom.Atan2(g.heights.Rise(x, z, step).Len()*g.Height, g.Spacing))
	}
	return degrees, side
}

// bake paints a patch's picture.
func (g *ground) bake(p *Patch) {
	m := g.heights
	cells := float32(p.side) / (patchTexels - 1)
	slopes, side := g.slopes(p)
	var mips [maxTerrainLayers]*image.NRGBA
	for i := range g.layers {
		mips[i] = g.layers[i].mip(cells * g.Spacing)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, patchTexels, patchTexels))
	for i := range patchTexels * patchTexels {
		u := float32(i % patchTexels)
		v := float32(i / patchTexels)
		x := min(float32(p.x)+u*cells, float32(m.Columns-1))
		z := min(float32(p.z)+v*cells, float32(m.Rows-1))
		height, _ := m.Surface(x, z)

		u = u * float32(side-1) / (patchTexels - 1)
		v = v * float32(side-1) / (patchTexels - 1)
		column, row := min(int(u), side-2), min(int(v), side-2)
		near := slopes[column+row*side:]
		u -= float32(column)
		v -= float32(row)
		slope := geom.Lerp(geom.Lerp(near[0], near[1], u), geom.Lerp(near[side], near[side+1], u), v)

		color := g.colorAt(spot{x, z, height * g.Height, slope, g.paintAt(x, z)}, &mips)
		*(*[4]uint8)(picture.Pix[4*i:]) = color.Bytes()
	}
	p.baked = true
	p.material.Textures[model3d.ColorTexture] = model3d.Texture{
		Image: model3d.NewImage(picture), Sampler: model3d.Sampler{WrapU: model3d.Clamp, WrapV: model3d.Clamp},
		Transform: geom.AffineIdentity(),
	}
}

// spot is all that decides which layers show at a point of the ground.
type spot struct {
	x, z          float32 // in cells of the heightmap
	height, slope float32
	paint         [scene.ChannelAlpha + 1]float32 // by the channel that a layer names
}

// paintAt samples the terrain's paint. A layer that names no channel is painted everywhere.
func (g *ground) paintAt(x, z float32) [scene.ChannelAlpha + 1]float32 {
	if g.paint == nil {
		return [...]float32{1, 0, 0, 0, 0}
	}
	u := x / float32(g.heights.Columns-1)
	v := z / float32(g.heights.Rows-1)
	c := texel(g.paint.Pixels, u*float32(g.paint.Size.X-1), v*float32(g.paint.Size.Y-1))
	return [...]float32{1, c.R, c.G, c.B, c.A}
}

// colorAt blends the layers from the top one down, so that those wholly covered are never read.
func (g *ground) colorAt(at spot, mips *[maxTerrainLayers]*image.NRGBA) geom.Color {
	const grey = 0.6 // under all the layers
	var sum geom.Vec3
	bare := float32(1)
	for n := len(g.layers) - 1; n >= 0 && bare > 0.002; n-- {
		l := &g.layers[n]
		cover := at.paint[min(l.Paint, scene.ChannelAlpha)]
		cover *= within(at.height, l.Heights, l.Blend)
		cover *= within(at.slope, l.Slopes, 10*l.Blend)
		if cover <= 0 {
			continue
		}
		color := cmp.Or(l.Color, geom.White())
		if mip := mips[n]; mip != nil {
			tiles := g.Spacing / cmp.Or(l.Tile, 4)
			x := at.x*tiles*float32(mip.Rect.Dx()) - 0.5
			y := at.z*tiles*float32(mip.Rect.Dy()) - 0.5
			color = color.Mul(texel(mip, x, y))
		}
		sum = sum.AddScaled(geom.V3(color.R, color.G, color.B), bare*cover*color.A)
		bare *= 1 - cover*color.A
	}
	return geom.RGB(sum.X+bare*grey, sum.Y+bare*grey, sum.Z+bare*grey)
}
