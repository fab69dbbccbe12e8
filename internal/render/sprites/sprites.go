// Package sprites paints sprites and particles.
package sprites

import (
	"math"
	"slices"

	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// rowsPerJob is enough work to be worth handing to another core.
const rowsPerJob = 2048

// Painter paints the sprites of a frame, cut into stretches that cores can share. The zero value is ready.
type Painter struct {
	src   *source.Source
	stage *canvas.Stage
	jobs  []job
	do    func(int)
}

type job struct {
	table      *world.Table
	sprites    []scene.Sprite
	first, end int
	nib        canvas.Nib
	_          [64]byte // keeps neighbours' nibs off one cache line
}

// Paint adds every sprite.
func (p *Painter) Paint(src *source.Source, s *canvas.Stage) {
	if p.do == nil {
		p.do = p.paintJob
	}
	p.src = src
	p.stage = s
	p.jobs = p.jobs[:0]
	sprites := world.Reader[scene.Sprite](src.View)
	total := 0
	for _, t := range world.Raw(src.View).Tables() {
		column := world.Column(sprites, t)
		if len(column) == 0 || paintPatched(src, s, t, column) {
			continue
		}
		for first := 0; first < len(column); first += rowsPerJob {
			p.jobs = slices.Grow(p.jobs, 1)[:len(p.jobs)+1] // with an earlier frame's memory
			j := &p.jobs[len(p.jobs)-1]
			j.table = t
			j.sprites = column
			j.first = first
			j.end = min(first+rowsPerJob, len(column))
		}
		total += len(column)
	}
	for i := range p.jobs {
		s.Lend(&p.jobs[i].nib, p.jobs[i].end-p.jobs[i].first)
	}
	src.Workers.Share(len(p.jobs), total > 2*rowsPerJob, p.do)
	for i := range p.jobs {
		s.Return(&p.jobs[i].nib)
	}
}

// paintJob is the loop that bounds how many sprites a game can have.
func (p *Painter) paintJob(index int) {
	src := p.src
	s := p.stage
	j := &p.jobs[index]
	rows := src.Rows(j.table)
	nib := &j.nib
	shaded := world.Column(world.Reader[scene.Shader](src.View), j.table) != nil
	bounds := s.Bounds.Grow(s.Grid)
	var looks lookCache
	var pose source.Pose
	for row := j.first; row < j.end; row++ {
		sprite := &j.sprites[row]
		if sprite.Hidden || !rows.Admitted(row, &s.Shot.Eye) {
			continue
		}
		look := looks.get(src, sprite)
		size := sizeOf(sprite, look.size)
		if !s.Billboard && rows.Beyond(row, &bounds, reachOf(sprite, size)) {
			continue
		}
		rows.Pose(row, s.Billboard, &pose)
		order := s.Enter(&pose, sprite.Layer, sprite.YSort)
		q := nib.Next()
		if !s.Fit(q, &pose, size, sprite.Pivot) {
			continue
		}
		if shaded || !look.resolved {
			look.resolve(src, nib, sprite, src.Effects.Of(rows.Entities[row]))
		}
		look.show(q, sprite.Source)
		q.Color[0] = toByte(sprite.Color.R)
		q.Color[1] = toByte(sprite.Color.G)
		q.Color[2] = toByte(sprite.Color.B)
		q.Color[3] = toByte(sprite.Color.A)
		nib.Keep(order|look.order, look.brush, rows.Entities[row])
	}
}

// sizeOf is the size at which a sprite is drawn, negative where it is flipped, given that of its whole picture.
func sizeOf(sprite *scene.Sprite, whole geom.Vec2) geom.Vec2 {
	size := sprite.Size
	if size.X == 0 && size.Y == 0 {
		size = whole
		if sprite.Source.W != 0 && sprite.Source.H != 0 {
			size = geom.V2(float32(sprite.Source.W), float32(sprite.Source.H))
		}
	}
	if sprite.FlipX {
		size.X = -size.X
	}
	if sprite.FlipY {
		size.Y = -size.Y
	}
	return size
}

// reachOf is at least how far a sprite of a size reaches from its pivot.
func reachOf(sprite *scene.Sprite, size geom.Vec2) float32 {
	return geom.Sqrt(size.LenSq() * (0.5 + 2*sprite.Pivot.LenSq()))
}

// toByte is a part of [geom.Color.Bytes], without the branches that a crowd of many
// colours would keep mispredicting: floats from 0 to 1 are ordered as their bits are.
func toByte(x float32) uint8 {
	const one = 0x3f800000
	bits := min(max(int32(math.Float32bits(x)), 0), one)
	// A float of this size has 8 bits of fraction, so the byte above those is the whole part.
	return uint8(math.Float32bits(math.Float32frombits(uint32(bits))*255+(0x1p15+0.5)) >> 8)
}
