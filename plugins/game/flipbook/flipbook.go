// Package flipbook animates sprites, from Aseprite files, atlases, animated pictures or plain grids.
//
//	books := flipbook.Use(g)
//	e := t.Spawn(game.At(0, 0), flipbook.New(t, "hero.json", "idle"))
//	books.Play(t, e, "run")
//
// docs/flipbooks.md is the manual.
package flipbook

import (
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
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
		game.LoadWith[asset.Flipbook](g, books)
		g.System("og.flipbook", m.system(g, game.OnlyShared()), game.Last(), game.WhilePaused(), game.AtLoad())
		g.Late("og.flipbook.local", m.system(g, game.OnlyLocal()), game.Last(), game.AtLoad())
		return m
	})
}

// Info loads a sheet, which must not be changed. It warns and gives nil if that fails.
func (m *Module) Info(t *game.Tick, id asset.Flipbook) *Book { return game.Load(t, books, id) }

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

func (f *Flipbook) restart() {
	f.playing = f.Tag
	f.Time = 0
	f.Frame = 0
	f.shown = 0
	f.Done = false
}
