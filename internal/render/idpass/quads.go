package idpass

import (
	"image"
	"math"

	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/scratch"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// minOpacity is how opaque a pixel must be, of 255, to count as its entity's.
const minOpacity = 64

// quadGrouping chains the quads of each subject, which drawing order interleaves.
type quadGrouping struct {
	last  []int32 // by subject: 1 + the index of its last link
	links []quadLink
}

type quadLink struct {
	previous    int32 // 1 + the index of the subject's link before this one
	quad, batch int32
}

// PlotCanvas plots every quad of c, which must have been built with its owners.
func (p *Pass) PlotCanvas(f *frame.Frame, c *frame.Canvas) {
	g := &p.grouping
	g.links = g.links[:0]
	g.last = scratch.Resize(g.last, len(p.subjects))
	clear(g.last)
	for b, batch := range c.Batches {
		for q := batch.First; q < batch.First+batch.Count; q++ {
			if p.size == image.Pt(1, 1) && p.project(&c.Quads[q], &c.Spaces[batch.Space]).samples.Empty() {
				continue // a pick need not remember what is nowhere near
			}
			p.begin(c.Owners[q])
			if int(p.current) > len(g.last) {
				g.last = append(g.last, 0)
			}
			g.links = append(g.links, quadLink{g.last[p.current-1], int32(q), int32(b)})
			g.last[p.current-1] = int32(len(g.links))
		}
	}
	for subject, link := range g.last {
		p.current = int32(subject + 1)
		for ; link != 0; link = g.links[link-1].previous {
			l := g.links[link-1]
			batch, q := &c.Batches[l.batch], &c.Quads[l.quad]
			sampler := f.Sampler(c, batch, q)
			p.rasterise(p.project(q, &c.Spaces[batch.Space]), &sampler, l.quad+1)
		}
	}
}

// projectedQuad is a quad's origin and edges in homogeneous surface pixels.
type projectedQuad struct {
	origin, across, down homogeneous
	samples              image.Rectangle
}

type homogeneous struct{ x, y, z, w float64 }

// cross is the line through two points, as the coefficients of x, y and 1.
func (a homogeneous) cross(b homogeneous) [3]float64 {
	return [3]float64{a.y*b.w - a.w*b.y, a.w*b.x - a.x*b.w, a.x*b.y - a.y*b.x}
}

func (p *Pass) project(q *frame.Quad, m *geom.Mat4) projectedQuad {
	halfWidth := float64(p.eye.Surface.X) / 2
	halfHeight := float64(p.eye.Surface.Y) / 2
	apply := func(x, y, z, w float32) homogeneous {
		row := func(r int) float64 {
			return float64(m[r])*float64(x) + float64(m[4+r])*float64(y) + float64(m[8+r])*float64(z) +
				float64(m[12+r])*float64(w)
		}
		clipW := row(3)
		return homogeneous{(clipW + row(0)) * halfWidth, (clipW - row(1)) * halfHeight, row(2), clipW}
	}
	o := apply(q.Origin.X, q.Origin.Y, q.Origin.Z, 1)
	across, down := q.Edges()
	a := apply(across.X, across.Y, 0, 0)
	d := apply(down.X, down.Y, 0, 0)
	left := math.Inf(1)
	top := math.Inf(1)
	right := math.Inf(-1)
	bottom := math.Inf(-1)
	for _, c := range [4][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		w := o.w + c[0]*a.w + c[1]*d.w
		if w <= 0 { // it reaches behind the eye, so it may be anywhere
			return projectedQuad{o, a, d, image.Rectangle{Max: p.size}}
		}
		x, y := (o.x+c[0]*a.x+c[1]*d.x)/w, (o.y+c[0]*a.y+c[1]*d.y)/w
		left = min(left, x)
		top = min(top, y)
		right = max(right, x)
		bottom = max(bottom, y)
	}
	return projectedQuad{o, a, d, p.within(left-frame.TieX, top-frame.TieY, right, bottom)}
}

// rasterise plots a quad where it is opaque enough. A glyph fills its whole box, so that text can be pointed at.
func (p *Pass) rasterise(on projectedQuad, sampler *frame.Sampler, rank int32) {
	toDevice := geom.V2(2/float32(p.eye.Surface.X), -2/float32(p.eye.Surface.Y))
	toU := on.down.cross(on.origin)
	toV := on.origin.cross(on.across)
	toOne := on.across.cross(on.down)
	for j := on.samples.Min.Y; j < on.samples.Max.Y; j++ {
		for i := on.samples.Min.X; i < on.samples.Max.X; i++ {
			x, y := p.at(i, j)
			x += frame.TieX
			y += frame.TieY
			scale := 1 / (toOne[0]*x + toOne[1]*y + toOne[2])
			u := (toU[0]*x + toU[1]*y + toU[2]) * scale
			v := (toV[0]*x + toV[1]*y + toV[2]) * scale
			at := geom.V2(float32(u), float32(v))
			if !sampler.Holds(at) {
				continue
			}
			ndc := geom.V2(float32(x), float32(y)).Mul(toDevice).Add(geom.V2(-1, 1))
			if sampler.Color(at, ndc).A < (minOpacity-0.01)/255 {
				continue
			}
			z := on.origin.z + u*on.across.z + v*on.down.z
			w := on.origin.w + u*on.across.w + v*on.down.w
			if math.Abs(z) <= w {
				p.plotQuad(i, j, depthOf(p.eye, z, w), rank)
			}
		}
	}
}

// depthOf is how far along the view a point of clip space is.
func depthOf(e *scene.Eye, z, w float64) float32 {
	if e.Fov > 0 {
		return float32(w)
	}
	return float32((float64(e.Projection[14]) - z) / float64(e.Projection[10]))
}
