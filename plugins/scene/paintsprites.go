package scene

import (
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// rowsPerJob is enough work to be worth handing to another core.
const rowsPerJob = 8192

// spriteJobs is the sprites of a frame, cut into stretches that cores can share.
type spriteJobs struct {
	stage stage
	jobs  []spriteJob
	do    func(int)
}

type spriteJob struct {
	table      *world.Table
	sprites    []Sprite
	first, end int
	pen        pen
	_          [64]byte // keeps neighbours' pens off one cache line
}

func (b *Builder) paintSprites(s *stage) {
	sprites, w := world.Reader[Sprite](b.view), &b.sprites
	total, count := 0, 0
	for _, t := range b.view.Tables() {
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
	b.pen.reserve(total)
	for i := range jobs {
		b.pen.lend(&jobs[i].pen, jobs[i].end-jobs[i].first)
	}
	if w.stage = *s; total > rowsPerJob {
		b.crew.run(count, w.do)
	} else {
		for i := range jobs {
			b.spriteJob(i)
		}
	}
	for i := range jobs {
		b.pen.runs = append(b.pen.runs, jobs[i].pen.runs...)
	}
}

func (b *Builder) spriteJob(index int) {
	job, s := &b.sprites.jobs[index], &b.sprites.stage
	rows := b.rows(job.table)
	var recent recentPictures
	var p pose
	var q Quad
	var color packedColor
	for row := job.first; row < job.end; row++ {
		sprite := &job.sprites[row]
		if sprite.Hidden || !rows.admitted(row, &s.shot.Eye) {
			continue
		}
		style, size := Style{Kind: PlainQuads, Blend: sprite.Blend}, sprite.Size
		natural := geom.V2(float32(sprite.Source.W), float32(sprite.Source.H))
		if q.Source = (Region{}); sprite.Image != 0 {
			picture := recent.get(&b.pictures, sprite.Image)
			q.Source = picture.part(sprite.Source)
			style.Kind, style.Picture, style.Smooth = PictureQuads, picture, b.smooth(sprite.Filter)
			style.Whole = style.Smooth && picture.whole(q.Source)
			if natural.X == 0 || natural.Y == 0 {
				natural = geom.V2(float32(q.Source.W), float32(q.Source.H))
			}
		}
		if size == (geom.Vec2{}) {
			size = natural
		}
		if sprite.FlipX {
			size.X = -size.X
		}
		if sprite.FlipY {
			size.Y = -size.Y
		}
		rows.pose(row, s.billboard, &p)
		order := s.enter(&p, sprite.Layer, sprite.YSort)
		if s.fit(&q, &p, size, sprite.Pivot) {
			q.Color = color.of(sprite.Color)
			*job.pen.add(order.styled(style), style, rows.entities[row]) = q
		}
	}
}

// packedColor remembers the last colour packed, since neighbours often share one.
type packedColor struct {
	color geom.Color
	bytes [4]uint8
}

func (p *packedColor) of(c geom.Color) [4]uint8 {
	if c != p.color {
		p.color, p.bytes = c, c.Bytes()
	}
	return p.bytes
}

func (b *Builder) paintShapes(s *stage) {
	shapes := world.Reader[Shape](b.view)
	var p pose
	for _, t := range b.view.Tables() {
		column, rows := shapes.Column(t), b.rows(t)
		for row := range column {
			shape := &column[row]
			if shape.Hidden || shape.Size.X == 0 || shape.Size.Y == 0 || !rows.admitted(row, &s.shot.Eye) {
				continue
			}
			rows.pose(row, s.billboard, &p)
			order, style := s.enter(&p, shape.Layer, shape.YSort), Style{Kind: ShapeQuads, Blend: shape.Blend}
			q := Quad{Source: shape.outline(), Color: shape.Color.Bytes()}
			if s.fit(&q, &p, shape.Size, geom.Vec2{}) {
				*b.pen.add(order.styled(style), style, rows.entities[row]) = q
			}
		}
	}
}

// outline packs what [Quad.Outline] unpacks.
func (s *Shape) outline() Region {
	size := s.Size.Abs()
	fraction := func(length float32) uint16 {
		return uint16(geom.Ceil(geom.Clamp(2*length/min(size.X, size.Y), 0, 1) * 0xffff))
	}
	r := Region{X: fraction(s.Corner), Y: fraction(s.Stroke)}
	if r.Y == 0xffff {
		r.Y = 0 // an outline that thick leaves no hole
	}
	if s.Ellipse {
		r.W = 1
	}
	return r
}
