package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/camera"
	"github.com/ogkernel/ogkernel/plugins/game/flipbook"
	"github.com/ogkernel/ogkernel/plugins/game/path"
	"github.com/ogkernel/ogkernel/plugins/game/tilemap"
	"github.com/ogkernel/ogkernel/plugins/world"
)

const levels = 3

// Stage is what the player is doing.
type Stage uint8

const (
	title Stage = iota
	story
	playing
	won
)

// EnumNames spells the stages in dumps and scripts.
func (Stage) EnumNames() []string { return []string{"title", "story", "playing", "won"} }

func (s Stage) String() string { return s.EnumNames()[s] }

// Run is one attempt at one level.
type Run struct {
	Stage           Stage
	Level           int32 `doc:"From 1; 0 is the title."`
	Coins, AllCoins int32
	Tumbles         int32
	Seconds         float64 `og:"unit=s"`
	Record          bool    `doc:"It was the best time yet."`
	Wait            game.Timer
	Caption         game.Text `doc:"The key of the story's current line."`
}

// Records is kept between launches.
type Records struct {
	Best [levels]float64 `og:"unit=s" doc:"By level; 0 until it has been finished."`
}

// GoTo is how a menu asks the simulation for a level, or with 0 for the title.
type GoTo struct {
	Level int32 `og:"min=0,max=3"`
}

// Finished is the event of reaching a flag.
type Finished struct {
	Level   int32
	Seconds float64
}

func (s *skyhop) addLevels(g *game.Game) {
	g.OnScene(s.populate)
	g.Command("level:<number>", "Starts a level, from 1.", func(t *game.Tick, args *game.Args) error {
		s.enter(t, int32(args.Int(0, 1, levels)))
		return nil
	})
	g.System("travel", func(t *game.Tick) {
		for _, to := range s.goTo.All(t) {
			s.enter(t, to.Level)
		}
	}, game.WhilePaused())

	theme := s.audio.Load("sounds/theme.ogg")
	g.Start(func(t *game.Tick) { s.audio.Music(t, theme, 0.5) })

	finished := game.Event[Finished](g)
	g.System("clock", func(t *game.Tick) {
		run := s.run.Get()
		run.Wait.Tick(t)
		if run.Stage == playing {
			run.Seconds += float64(t.Dt)
			t.Pause(s.pause.Pressed(t))
		}
		for done := range finished.All() {
			best := &s.records.Get().Best[done.Level-1]
			run.Record = *best == 0 || done.Seconds < *best
			if run.Record {
				*best = done.Seconds
				s.records.Save(t)
			}
		}
	})
}

// enter starts a level afresh, or with 0 goes back to the title.
func (s *skyhop) enter(t *game.Tick, level int32) {
	t.Pause(false)
	if level == 0 {
		*s.run.Get() = Run{}
		t.LoadScene("scenes/title.toml")
		return
	}
	*s.run.Get() = Run{Stage: playing, Level: level}
	t.LoadScene("scenes/level.toml")
}

// populate gives a new scene its map, and spawns a prefab for each of the map's
// objects. The title has map 0.
func (s *skyhop) populate(t *game.Tick, file string) {
	run := s.run.Get()
	ground, tiles := mustFind[game.Tilemap](t, file, "ground")
	cam, _ := mustFind[game.Camera](t, file, "camera")
	tiles.Map = game.Asset[asset.Map](t, fmt.Sprintf("levels/%d.tmx", run.Level))
	level := tilemap.Open(t, ground)
	t.Add(cam, camera.Bounds{Rect: level.Bounds()})

	for object := range level.Objects("") {
		if object.Class == "start" {
			_, at := mustFind[game.Transform](t, file, "player")
			_, hero := mustFind[Hero](t, file, "player")
			at.SetXY(object.Position)
			hero.Home = object.Position
			continue
		}
		e := t.Instantiate("prefabs/"+object.Class+".toml", object.Transform())
		if object.Name != "" {
			t.SetName(e, object.Name)
		}
		if game.Has[path.Follower](t, e) {
			travel := game.V2(object.Properties.Float("right", 0), object.Properties.Float("up", 0))
			t.Add(e, path.Line(t, object.Position, object.Position.Add(travel)))
		}
		if game.Has[Coin](t, e) {
			run.AllCoins++
			game.Get[flipbook.Flipbook](t, e).Time = float64(object.Position.X) / 16 // so that a row spins in a wave
		}
	}
}

// mustFind returns a component that a scene must give a named entity, or stops the game with what is missing.
func mustFind[T any](t *game.Tick, file, name string) (game.Entity, *T) {
	e := t.Find(name)
	component := game.Get[T](t, e)
	if component == nil {
		panic(fault.New("skyhop-scene", "the scene has no %s", name).At(file, 0).
			Fix("add [entities.%s.%q]", name, world.TypeName[T]()))
	}
	return e, component
}
