package render

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// rowsPerJob is enough work to be worth handing to another core.
const rowsPerJob = 4096

// spriteJobs is the sprites of a frame, cut into stretches that cores can share.
type spriteJobs struct {
	stage stage
	jobs  []spriteJob
	do    func(int)
}

type spriteJob struct {
	table      *world.Table
	sprites    []scene.Sprite
	first, end int
	pen        pen
	_          [64]byte // keeps neighbours' pens off one cache line
}

func (b *Builder) paintSprites(s *stage) {
	sprites, w := world.Reader[scene.Sprite](b.view), &b.sprites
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
	w.stage = *s
	b.share(count, total > 2*rowsPerJob, w.do)
	for i := range jobs {
		b.pen.runs = append(b.pen.runs, jobs[i].pen.runs...)
	}
}

// spriteJob is the loop that bounds how many sprites a game can have. It fills each
// quad where it will stay, and works out a look only when that changes.
func (b *Builder) spriteJob(index int) {
	job, s := &b.sprites.jobs[index], &b.sprites.stage
	rows, pen := b.rows(job.table), &job.pen
	shaded := world.Reader[scene.Shader](b.view).Column(job.table) != nil
	crowded := !shaded && !b.identify && !s.billboard && s.grid == 0 && rows.now != nil && rows.masks == nil
	var recent recentPictures
	var p pose
	look, looksLike := b.lookOf(&job.sprites[job.first], &recent), &job.sprites[job.first]
	for row := job.first; row < job.end; row++ {
		sprite := &job.sprites[row]
		if sprite.Hidden || !rows.admitted(row, &s.shot.Eye) {
			continue
		}
		if sprite.Image != looksLike.Image || sprite.Source != looksLike.Source || sprite.Blend != looksLike.Blend || sprite.Filter != looksLike.Filter {
			look, looksLike = b.lookOf(sprite, &recent), sprite
		}
		if shaded {
			look.style.Effect = b.effectOf[rows.entities[row]]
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
		rows.pose(row, s.billboard, &p)
		order := s.enter(&p, sprite.Layer, sprite.YSort) | look.order
		if q := pen.next(); s.fit(q, &p, size, sprite.Pivot) {
			q.Source = look.source
			q.Color[0], q.Color[1], q.Color[2], q.Color[3] = toByte(sprite.Color.R), toByte(sprite.Color.G), toByte(sprite.Color.B), toByte(sprite.Color.A)
			pen.keep(order, &look.style, rows.entities[row])
			if crowded && !sprite.YSort && row+1 < job.end {
				row += paintCrowd(pen, &rows, job.sprites[:job.end], row, s.bounds)
			}
		}
	}
}

// spriteLook is what follows from a sprite's Image, Source, Blend and Filter.
type spriteLook struct {
	style  Style
	order  order // the style's part
	source scene.Region
	size   geom.Vec2 // in pixels
}

func (b *Builder) lookOf(sprite *scene.Sprite, recent *recentPictures) spriteLook {
	l := spriteLook{style: Style{Kind: PlainQuads, Blend: sprite.Blend}}
	shown := sprite.Source // which keeps its size even if the picture is missing
	if sprite.Image != 0 {
		picture := recent.get(&b.pictures, sprite.Image)
		l.source = picture.part(sprite.Source)
		l.style.Kind, l.style.Picture, l.style.Smooth = PictureQuads, picture, b.smooth(sprite.Filter)
		l.style.Whole = l.style.Smooth && picture.whole(l.source)
		if shown.W == 0 || shown.H == 0 {
			shown = l.source
		}
	}
	l.order, l.size = l.order.styled(l.style), geom.V2(float32(shown.W), float32(shown.H))
	return l
}
