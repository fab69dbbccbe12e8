package game_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

type Hero struct {
	Jump  float32 `og:"tunable,min=0,max=40,default=10"`
	Jumps int32
	Pet   game.Entity
}

type Rules struct {
	Gravity float32 `og:"tunable,default=9.8"`
}

type Jumped struct{ Height float32 }

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func inScene(assets fstest.MapFS) gametest.Options {
	return gametest.Options{Assets: assets, Settings: plugins.Settings{Scene: "main.toml"}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError checks that err mentions every part.
func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("error %v does not mention %q", err, part)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func jumper(g *game.Game) {
	game.Resource[Rules](g)
	jump := g.Button("jump", game.Keys(input.Space))
	jumped := game.Event[Jumped](g)
	heroes := game.Query2[game.Transform, Hero](g)
	g.System("jump", func(t *game.Tick) {
		for at, hero := range heroes.All() {
			if jump.Pressed(t) {
				at.Position.Y += hero.Jump
				hero.Jumps++
				jumped.Send(t, Jumped{at.Position.Y})
			}
		}
	})
}

const mainScene = `[resources.Rules]
gravity = 30.0

[entities.player."og.Transform"]
position = [2.0, 4.0, 0.0]

[entities.camera]
local = true

[entities.player.Hero]
jump = 12.0   # comments survive write-back
`

func TestAKeyPressBecomesAJumpAndAnEvent(t *testing.T) {
	run := gametest.New(t, jumper, inScene(files("main.toml", mainScene)))
	run.Step(2)
	run.Key(input.Space, input.Press)
	run.Step(3)
	run.Do(func(tick *game.Tick) {
		equal(t, "position", game.Get[game.Transform](tick, tick.Find("player")).Position, game.V3(2, 16, 0))
		equal(t, "the camera is local", tick.Find("camera").Local(), true)
	})
	if len(run.Effects) != 1 || run.Effects[0].Kind != "event:Jumped" || run.Effects[0].Tick != 2 ||
		string(run.Effects[0].Data) != `{"height":16}` {
		t.Errorf("effects are %+v", run.Effects)
	}
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	type Bullet struct {
		Life  game.Timer
		Trail game.List[game.Vec2]
	}
	run := gametest.New(t, func(g *game.Game) {
		jumper(g)
		fire := g.Vector("fire", game.Aim())
		shot := game.Event[Jumped](g)
		bullets := game.Query2[game.Transform, Bullet](g)
		movers := game.Query1[game.Transform](g)
		g.Start(func(t *game.Tick) { t.SpawnMany(game.Shared, 10_000, game.At(1, 1), Hero{}) })
		g.System("fire", func(t *game.Tick) {
			t.Spawn(game.At(fire.Vector(t).X, t.Rand().Float()), Bullet{Life: game.After(0.1)}, t.Named("bullet"))
			shot.Send(t, Jumped{1})
			for e, row := range bullets.Rows() {
				row.B.Trail.Append(t, row.A.XY())
				if row.B.Life.Tick(t) {
					t.Despawn(e)
				}
			}
		})
		g.System("drift", game.InLanes(movers, func(t *game.Tick, c game.Chunk1[game.Transform]) {
			for i := range c.A {
				c.A[i].Position.X += t.Dt
			}
		}))
		g.Late("count", func(t *game.Tick) {
			for event := range shot.All() {
				t.Debug().Line(t, game.Vec2{}, game.V2(event.Height, 0), game.Hex(0))
			}
		})
	}, gametest.Options{Deaf: true, Settings: plugins.Settings{Lanes: 2}})
	run.Step(50)
	if n := testing.AllocsPerRun(200, func() { run.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestEveryQuerysRowsStartWithTheEntity(t *testing.T) {
	var seen []game.Entity
	run := gametest.New(t, func(g *game.Game) {
		one := game.Query1[game.Transform](g)
		two := game.Query2[game.Transform, game.Shape](g)
		g.System("visit", func(*game.Tick) {
			for e, row := range one.Rows() {
				seen = append(seen, e)
				row.A.Position.X++
			}
			for e, row := range two.Rows() {
				seen = append(seen, e)
				row.A.Position.X++
			}
		})
	}, gametest.Options{})
	var box game.Entity
	run.Do(func(tick *game.Tick) { box = tick.Spawn(game.At(0, 0), game.Shape{}) })
	run.Step(1)
	equal(t, "the entities", [2]game.Entity(seen), [2]game.Entity{box, box})
	run.Do(func(tick *game.Tick) { equal(t, "x", game.Read[game.Transform](tick, box).Position.X, 2) })
}
