// Package flipbook animates sprites, from Aseprite exports or plain grids.
//
//	books := flipbook.Use(g)
//	e := t.Spawn(game.At(0, 0), flipbook.New(t, "hero.json", "idle"))
//	books.Play(t, e, "run")
//
// docs/flipbooks.md is the manual.
package flipbook

import (
	"image"
	"time"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// Flipbook sets the picture of the entity's Sprite, and adds one if need be.
// The Sprite's Size and Pivot are those of a whole, untrimmed frame.
type Flipbook struct {
	Sheet asset.Flipbook
	Tag   world.Text `doc:"Empty plays every frame. Changing it starts the new tag from its first frame."`
	Time  float64    `og:"min=0,unit=s" doc:"How far the tag has played."`
	Speed float32    `og:"min=0,default=1"`
	Frame int32      `doc:"The frame that shows, counted within the tag."`

	Paused bool
	Once   bool `doc:"Stop on the last frame even if the tag loops."`
	Done   bool `doc:"The tag has ended."`

	playing world.Text // the tag that Time belongs to
	shown   uint32     // frames begun so far, whose cues are sent
	whole   fit        // as the game set it
	trimmed fit        // as last written to the Sprite
}

type fit struct{ Size, Pivot geom.Vec2 }

// Cue is the event of a frame with a name coming up.
type Cue struct {
	_      struct{} `og:"name=og.FlipbookCue"`
	Entity game.Entity
	Tag    world.Text
	Name   world.Text
}

// Ended is the event of a tag that does not loop reaching its end.
type Ended struct {
	_      struct{} `og:"name=og.FlipbookEnded"`
	Entity game.Entity
	Tag    world.Text
}

// New is a flipbook that plays a tag of a sheet.
func New(t *game.Tick, sheet, tag string) Flipbook {
	return Flipbook{Sheet: game.Asset[asset.Flipbook](t, sheet), Tag: t.Text(tag)}
}

// Module is a game's flipbooks.
type Module struct {
	Cues  game.Events[Cue]
	Ended game.Events[Ended]
}

// Use adds flipbooks to a game. They advance after the game's own systems, so a tag shows in the tick that chose it.
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		m := &Module{game.Event[Cue](g), game.Event[Ended](g)}
		game.LoadWith[asset.Flipbook](g, Books)
		g.System("og.flipbook", m.system(g, game.OnlyShared()), game.Last(), game.WhilePaused(), game.AtLoad())
		g.Late("og.flipbook.local", m.system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Info loads a sheet, which must not be changed. It warns and gives nil if that fails.
func (m *Module) Info(t *game.Tick, id asset.Flipbook) *Book { return game.Load(t, Books, id) }

// Play switches an entity's flipbook to a tag, unless it is already on that one.
func (m *Module) Play(t *game.Tick, e game.Entity, tag string) {
	if f := game.Get[Flipbook](t, e); f != nil && !f.Tag.Is(tag) {
		f.Tag = t.Text(tag)
		f.restart()
	}
}

// Restart takes an entity's flipbook back to the first frame of its tag.
func (m *Module) Restart(t *game.Tick, e game.Entity) {
	if f := game.Get[Flipbook](t, e); f != nil {
		f.restart()
	}
}

func (f *Flipbook) restart() { f.playing, f.Time, f.Frame, f.shown, f.Done = f.Tag, 0, 0, 0, false }

func (m *Module) system(g *game.Game, side game.Filter) func(*game.Tick) {
	bare := game.Query1[Flipbook](g, side, game.Without[game.Sprite]())
	books := game.Query2[Flipbook, game.Sprite](g, side)
	return func(t *game.Tick) {
		if bare.Len() > 0 {
			bare.AddAll(game.Sprite{})
		}
		var sheet asset.Flipbook // neighbours mostly share one
		var book *Book
		var picture asset.Image
		for e, row := range books.Rows() {
			f, sprite := row.Get()
			if f.Sheet != sheet {
				if sheet, book = f.Sheet, m.Info(t, f.Sheet); book != nil {
					picture = t.Image(book.Image)
				}
			}
			if book == nil {
				continue
			}
			if clip := book.Clip(f.Tag.In(t)); clip != nil {
				sprite.Image = picture
				f.show(sprite, m.advance(t, e, f, clip))
			} else {
				t.Warn(unknownTag(book, t.AssetPath(uint64(sheet)), f.Tag.In(t)))
			}
		}
	}
}

func unknownTag(book *Book, path, tag string) error {
	var tags []string
	for _, clip := range book.Clips[1:] {
		tags = append(tags, clip.Tag)
	}
	return fault.New("flipbook-unknown-tag", "there is no tag %q", tag).At(path, 0).Fix("%s", fault.Suggest(tag, tags))
}

// advance plays for a tick, and returns the frame to show.
func (m *Module) advance(t *game.Tick, e game.Entity, f *Flipbook, clip *Clip) *Frame {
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
	step, steps := clip.step(time.Duration(min(f.Time, 1e6)*(1+1e-7)*1e9)+time.Microsecond), clip.steps
	if steps == 0 && f.Once {
		steps = len(clip.Frames)
	}
	ended := steps > 0 && step >= steps
	if ended {
		step = steps - 1
	}
	for i := max(int(f.shown), step+1-len(clip.Frames)); i <= step; i++ {
		for _, name := range clip.Frames[i%len(clip.Frames)].Cues {
			m.Cues.Send(t, Cue{Entity: e, Tag: f.Tag, Name: t.Text(name)})
		}
	}
	if ended && !f.Done {
		m.Ended.Send(t, Ended{Entity: e, Tag: f.Tag})
	}
	f.shown, f.Frame, f.Done = uint32(step+1), int32(step%len(clip.Frames)), ended
	return &clip.Frames[f.Frame]
}

// show puts a frame in a sprite. A trimmed frame is smaller and off centre, so it needs its own size and pivot.
func (f *Flipbook) show(sprite *game.Sprite, frame *Frame) {
	if sprite.Size != f.trimmed.Size {
		f.whole.Size = sprite.Size
	}
	if sprite.Pivot != f.trimmed.Pivot {
		f.whole.Pivot = sprite.Pivot
	}
	vec := func(p image.Point) geom.Vec2 { return geom.V2(float32(p.X), float32(p.Y)) }
	canvas, size, source := vec(frame.Canvas), vec(frame.Source.Size()), frame.Source
	if f.trimmed = f.whole; size != canvas && !source.Empty() {
		center := vec(frame.Offset).AddScaled(size.Sub(canvas), 0.5).Mul(geom.V2(1, -1))
		f.trimmed = fit{f.whole.Size.Mul(size).Div(canvas), f.whole.Pivot.Mul(canvas).Sub(center).Div(size)}
	}
	sprite.Size, sprite.Pivot = f.trimmed.Size, f.trimmed.Pivot
	sprite.Source = scene.Region{X: uint16(source.Min.X), Y: uint16(source.Min.Y), W: uint16(source.Dx()), H: uint16(source.Dy())}
}
