package flipbook

import (
	"image"
	"maps"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/asset/sheet"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Flipbook](g, side, game.Without[game.Sprite]())
	flipbooks := game.Query2[Flipbook, game.Sprite](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(game.Sprite{})
		}
		// Neighbours mostly share a sheet, a tag and a picture, so each is looked up only when it changes.
		var last struct {
			sheet   asset.Flipbook
			book    *Book
			tag     game.Text
			clip    *Clip
			path    string
			picture asset.Image
		}
		for e, row := range flipbooks.Rows() {
			f, sprite := row.Get()
			if f.Sheet != last.sheet {
				last.sheet = f.Sheet
				last.book = m.Info(t, f.Sheet)
				last.clip = nil
			}
			if last.book == nil {
				continue
			}
			if last.clip == nil || f.Tag != last.tag {
				last.tag = f.Tag
				last.clip = last.book.Clip(f.Tag.In(t))
			}
			if last.clip == nil {
				t.Warn(unknownTag(last.book, t.AssetPath(uint64(f.Sheet)), f.Tag.In(t)))
				continue
			}
			frame := m.advance(t, e, f, last.clip)
			if frame.Image != last.path {
				last.path = frame.Image
				last.picture = t.Image(frame.Image)
			}
			sprite.Image = last.picture
			f.show(sprite, frame)
		}
	}
}

func unknownTag(book *Book, path, tag string) error {
	tags := slices.Sorted(maps.Keys(book.byTag))[1:] // without the empty one
	return fault.New("flipbook-unknown-tag", "there is no tag %q", tag).At(path, 0).Fix("%s", fault.Suggest(tag, tags))
}

// advance plays for a tick, and returns the frame to show.
func (m *Module) advance(t *game.Tick, e game.Entity, f *Flipbook, clip *Clip) *sheet.Frame {
	switch {
	case f.shown == 0: // it starts at Time, which lets a crowd be out of step
		f.playing = f.Tag
	case f.playing != f.Tag:
		f.restart()
	case !f.Paused && !f.Done && f.Speed > 0:
		f.Time += float64(f.Speed * t.Dt)
	}
	if !(f.Time >= 0) {
		f.Time = 0
	}
	// The allowance makes 100 ms six ticks, though 1/60 is not exact.
	step := clip.step(time.Duration(min(f.Time, 1e6)*(1+1e-7)*1e9) + time.Microsecond)
	steps := clip.steps
	if steps == 0 && f.Once {
		steps = len(clip.Frames)
	}
	ended := steps > 0 && step >= steps
	if ended {
		step = steps - 1
	}
	for i := max(int(f.shown), step+1-len(clip.Frames)); i <= step; i++ {
		for _, name := range clip.Frames[i%len(clip.Frames)].data.Notes {
			m.Cues.Send(t, Cue{Entity: e, Tag: f.Tag, Name: t.Text(name)})
		}
	}
	if ended && !f.Done {
		m.Ended.Send(t, Ended{Entity: e, Tag: f.Tag})
	}
	f.shown = uint32(step + 1)
	f.Frame = int32(step % len(clip.Frames))
	f.Done = ended
	return clip.Frames[f.Frame].data
}

// show puts a frame in a sprite. A trimmed frame is smaller and off centre, so it needs its own size and pivot.
func (f *Flipbook) show(sprite *game.Sprite, frame *sheet.Frame) {
	f.whole = f.wholeOf(sprite)
	f.trimmed = fit{f.whole.Size, f.whole.Pivot.Add(frame.Pivot)}
	source := frame.Source
	if source.Size() != frame.Canvas && !source.Empty() {
		canvas := vec(frame.Canvas)
		size := vec(source.Size())
		center := vec(frame.Offset).AddScaled(size.Sub(canvas), 0.5).Mul(geom.V2(1, -1))
		f.trimmed.Size = f.whole.Size.Mul(size).Div(canvas)
		f.trimmed.Pivot = f.trimmed.Pivot.Mul(canvas).Sub(center).Div(size)
	}
	sprite.Size, sprite.Pivot = f.trimmed.Size, f.trimmed.Pivot
	sprite.Source = scene.Region{
		X: uint16(source.Min.X), Y: uint16(source.Min.Y), W: uint16(source.Dx()), H: uint16(source.Dy()),
	}
}

// wholeOf returns the size and pivot that the game has given a sprite, now or earlier.
func (f *Flipbook) wholeOf(sprite *game.Sprite) fit {
	whole := f.whole
	if sprite.Size != f.trimmed.Size {
		whole.Size = sprite.Size
	}
	if sprite.Pivot != f.trimmed.Pivot {
		whole.Pivot = sprite.Pivot
	}
	return whole
}

func vec(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }
