package sprites

import (
	"github.com/ogkernel/ogkernel/internal/render/canvas"
	"github.com/ogkernel/ogkernel/internal/render/frame"
	"github.com/ogkernel/ogkernel/internal/render/source"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// look is what follows from a sprite's Image, Blend and Filter.
type look struct {
	image  asset.Image
	blend  scene.Blend
	filter scene.Filter
	size   geom.Vec2 // of the whole picture

	// The rest waits until such a sprite is in view, since it keeps the picture in memory.
	resolved bool
	picture  *frame.Picture
	brush    canvas.Brush
	order    canvas.Order // the style's part
	trimmed  bool         // transparent margins are left out: no filter spreads into them, and no shader paints them
}

// lookCache is the looks that one job has met lately.
type lookCache [256]look

func (c *lookCache) get(src *source.Source, sprite *scene.Sprite) *look {
	l := &c[uint8(sprite.Image)]
	if l.image != sprite.Image || l.blend != sprite.Blend || l.filter != sprite.Filter {
		l.reset(src, sprite)
	}
	return l
}

func (l *look) reset(src *source.Source, sprite *scene.Sprite) {
	*l = look{image: sprite.Image, blend: sprite.Blend, filter: sprite.Filter}
	if sprite.Image != 0 {
		l.size = src.Pictures.Size(sprite.Image)
	}
}

func (l *look) resolve(src *source.Source, nib *canvas.Nib, sprite *scene.Sprite, effect *frame.Effect) {
	style := styleOf(src, sprite)
	style.Effect = effect
	l.resolved = true
	l.picture = style.Picture
	l.brush = nib.Brush(&style)
	l.order = canvas.Order(0).Styled(style)
	l.trimmed = style.Picture != nil && !style.Smooth && effect == nil
}

// show has a quad, whose corners are set, show a part of the picture.
func (l *look) show(q *frame.Quad, part scene.Region) {
	q.Source = part
	if l.picture != nil {
		q.Source = l.picture.Part(part)
	}
	if !l.trimmed {
		return
	}
	if trim := l.picture.Trim(q.Source); trim != nil {
		trim.Apply(q)
	}
}

func styleOf(src *source.Source, sprite *scene.Sprite) frame.Style {
	style := frame.Style{Kind: frame.PlainQuads, Blend: sprite.Blend}
	if sprite.Image != 0 {
		style.Kind = frame.PictureQuads
		style.Picture = src.Pictures.Get(sprite.Image)
		style.Smooth = src.Smooth(sprite.Filter)
	}
	return style
}

// Place returns the quad of a sprite at a pose on the stage, with its style, and whether it may be in view.
func Place(
	src *source.Source, s *canvas.Stage, sprite *scene.Sprite, pose *source.Pose,
) (frame.Quad, frame.Style, bool) {
	var l look
	l.reset(src, sprite)
	q := frame.Quad{Color: sprite.Color.Bytes()}
	if !s.Fit(&q, pose, sizeOf(sprite, l.size), sprite.Pivot) {
		return q, frame.Style{}, false
	}
	style := styleOf(src, sprite)
	if style.Picture != nil {
		q.Source = style.Picture.Part(sprite.Source)
	}
	return q, style, true
}
