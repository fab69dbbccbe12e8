// Package sprites paints sprites and particles.
package sprites

import (
	"math"

	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// rowsPerJob is enough work to be worth handing to another core.
const rowsPerJob = 4096

// Painter is the sprites of a frame, cut into stretches that cores can share.
type Painter struct {
	src   *source.Source
	stage *canvas.Stage
	jobs  []spriteJob
	do    func(int)
}

type spriteJob struct {
	table      *world.Table
	sprites    []scene.Sprite
	first, end int
	pen        canvas.Pen
	_          [64]byte // keeps neighbours' pens off one cache line
}

// Paint adds every sprite.
func (w *Painter) Paint(src *source.Source, s *canvas.Stage) {
	if w.do == nil {
		w.do = w.paintJob
	}
	sprites := world.Reader[scene.Sprite](src.View)
	total, count := 0, 0
	for _, t := range src.View.Tables() {
		column := sprites.Column(t)
		for first := 0; first < len(column); first += rowsPerJob {
			if count == len(w.jobs) {
				w.jobs = append(w.jobs, spriteJob{})
			}
			job := &w.jobs[count]
			job.table, job.sprites, job.first, job.end = t, column, first, min(first+rowsPerJob, len(column))
			count++
		}
		total += len(column)
	}
	jobs := w.jobs[:count]
	s.Reserve(total)
	for i := range jobs {
		s.Lend(&jobs[i].pen, jobs[i].end-jobs[i].first)
	}
	w.src, w.stage = src, s
	src.Workers.Share(count, total > 2*rowsPerJob, w.do)
	for i := range jobs {
		s.Return(&jobs[i].pen)
	}
}

// paintJob is the loop that bounds how many sprites a game can have. It fills each
// quad where it will stay, and works out a look only when that changes.
func (w *Painter) paintJob(index int) {
	src, job, s := w.src, &w.jobs[index], w.stage
	rows, pen := src.Rows(job.table), &job.pen
	shaded := world.Reader[scene.Shader](src.View).Column(job.table) != nil
	var recent source.RecentPictures
	var p source.Pose
	look, looksLike := lookOf(src, &job.sprites[job.first], &recent), &job.sprites[job.first]
	for row := job.first; row < job.end; row++ {
		sprite := &job.sprites[row]
		if sprite.Hidden || !rows.Admitted(row, &s.Shot.Eye) {
			continue
		}
		if sprite.Image != looksLike.Image || sprite.Source != looksLike.Source || sprite.Blend != looksLike.Blend || sprite.Filter != looksLike.Filter {
			look, looksLike = lookOf(src, sprite, &recent), sprite
		}
		if shaded {
			look.style.Effect = src.Effects.Of(rows.Entities[row])
		}
		size := sprite.Size
		if size == (geom.Vec2{}) {
			size = look.size
		}
		if sprite.FlipX {
			size.X = -size.X
		}
		if sprite.FlipY {
			size.Y = -size.Y
		}
		rows.Pose(row, s.Billboard, &p)
		order := s.Enter(&p, sprite.Layer, sprite.YSort) | look.order
		if q := pen.Next(); s.Fit(q, &p, size, sprite.Pivot) {
			q.Source = look.source
			q.Color[0], q.Color[1], q.Color[2], q.Color[3] = toByte(sprite.Color.R), toByte(sprite.Color.G), toByte(sprite.Color.B), toByte(sprite.Color.A)
			pen.Keep(order, &look.style, rows.Entities[row])
		}
	}
}

// spriteLook is what follows from a sprite's Image, Source, Blend and Filter.
type spriteLook struct {
	style  frame.Style
	order  canvas.Order // the style's part
	source scene.Region
	size   geom.Vec2 // in pixels
}

func lookOf(src *source.Source, sprite *scene.Sprite, recent *source.RecentPictures) spriteLook {
	l := spriteLook{style: frame.Style{Kind: frame.PlainQuads, Blend: sprite.Blend}}
	shown := sprite.Source // which keeps its size even if the picture is missing
	if sprite.Image != 0 {
		picture := recent.Get(src.Pictures, sprite.Image)
		l.source = picture.Part(sprite.Source)
		l.style.Kind, l.style.Picture, l.style.Smooth = frame.PictureQuads, picture, src.Smooth(sprite.Filter)
		l.style.Whole = l.style.Smooth && picture.Whole(l.source)
		if shown.W == 0 || shown.H == 0 {
			shown = l.source
		}
	}
	l.order, l.size = l.order.Styled(l.style), geom.V2(float32(shown.W), float32(shown.H))
	return l
}

// toByte is a part of [geom.Color.Bytes], without the branches that a crowd of many
// colours would keep mispredicting: floats from 0 to 1 are ordered as their bits are.
func toByte(x float32) uint8 {
	const one = 0x3f800000
	bits := min(max(int32(math.Float32bits(x)), 0), one)
	return uint8(math.Float32bits(math.Float32frombits(uint32(bits))*255+(0x1p15+0.5)) >> 8) // the sum has 8 bits of fraction
}
