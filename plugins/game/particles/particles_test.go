package particles_test

import (
	"image"
	"testing"

	"github.com/ogkernel/ogkernel/internal/drawn"
	"github.com/ogkernel/ogkernel/internal/render"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	. "github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/game/particles"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
	"github.com/ogkernel/ogkernel/plugins/world"
)

const fountain = `version = 1
rate = 90
life = [0.5, 1]
speed = 4
spread = 40
gravity = [0, -10, 0]
size = [2, 0]
color = ["#ff0000", "#0000ff00"]
`

func start(t *testing.T, effect string, at game.Transform) (run *gametest.Run, module *particles.Module) {
	run = gametest.New(t, func(g *game.Game) {
		module = particles.Use(g)
		g.Start(func(t *game.Tick) { t.Spawn(at, particles.New(t, "fx.toml")) })
	}, gametest.Options{Assets: Files("fx.toml", effect)})
	return run, module
}

func alive(run *gametest.Run) (all []drawn.Particle) {
	view := run.World.View()
	for _, cloud := range world.Reader[drawn.Particles](view).All() {
		all = append(all, cloud.Items.Items(view)...)
	}
	return all
}

func TestStoppingTimeDoublesNoParticle(t *testing.T) {
	run, _ := start(t, "rate = 6000\nlife = [0.001, 0.05]\nspeed = [1, 2]", game.At(0, 0))
	run.Step(5)
	run.Do(func(t *game.Tick) { t.SetTimeScale(0) })
	run.Step(2)
	seen := map[geom.Vec3]bool{}
	for _, p := range alive(run) {
		if seen[p.Position] {
			t.Fatalf("two particles are at %v", p.Position)
		}
		seen[p.Position] = true
	}
	if len(seen) == 0 {
		t.Error("there are none")
	}
}

func TestFormat1Effect(t *testing.T) {
	text, newer := Fixture(t, "format1.toml")
	run, _ := start(t, text, game.At(0, 0))
	run.Step(31)
	for _, cloud := range world.Reader[drawn.Particles](run.World.View()).All() {
		if cloud.Image != asset.Image(asset.IDOf("spark.png")) ||
			cloud.Source != (scene.Region{X: 1, Y: 2, W: 3, H: 4}) ||
			cloud.Blend != scene.BlendAdd || cloud.Filter != scene.FilterLinear || cloud.Layer != 7 {
			t.Errorf("it is drawn with %+v", cloud)
		}
	}
	all := alive(run)
	Near(t, "the count", float32(len(all)), 10, 0)
	p := all[1] // of the burst, which follows the first of the flow
	Near(t, "the error from the parabola", p.Position.Dist(geom.V3(2, -1.25, 0)), 0, 1e-3)
	Near(t, "the size", p.Size, 2, 1e-3)
	Near(t, "the angle", p.Angle, geom.Pi/2, 1e-3)
	Near(t, "red", float32(p.Color[0]), 191, 0)
	run, _ = start(t, newer, game.At(0, 0))
	Warned(t, run, "fx.toml:2: asset-version")
}

func TestOneParticleFollowsItsFile(t *testing.T) {
	at := game.At(5, 0)
	at.SetAngle(-geom.Pi / 2)
	run, _ := start(t,
		"burst = 1\nlife = 2\nspeed = 4\nspin = 90\ngravity = [0, -10, 0]\nsize = [0, 8, 0]\n"+
			"color = ['#ff0000', '#0000ff00']", at)
	run.Step(31)
	p := alive(run)[0]
	Near(t, "the error from the parabola", p.Position.Dist(geom.V3(7, -1.25, 0)), 0, 1e-3)
	Near(t, "the size", p.Size, 4, 1e-3)
	Near(t, "the angle", p.Angle, geom.Pi/4, 1e-3)
	if p.Color != [4]uint8{191, 0, 64, 191} {
		t.Errorf("the colour is %v", p.Color)
	}
	builder := render.NewBuilder(render.Options{Assets: asset.NewStore(Files()), Surface: image.Pt(64, 64)})
	quads := builder.Build(render.Request{View: run.World.View()}).Main.Canvas.Quads
	if len(quads) != 1 || quads[0].Color != p.Color {
		t.Errorf("it is drawn as %+v", quads)
	}
}

func TestRateTimesLifeAreAlive(t *testing.T) {
	for effect, want := range map[string]float32{
		"rate = 90\nlife = 2": 180, "rate = 0.5\nlife = 99": 2, "rate = 90\nlife = 9\nduration = 1": 90,
		"rate = 900\nmax = 7\nlife = 9": 7,
	} {
		run, _ := start(t, effect, game.At(0, 0))
		run.Step(300)
		Near(t, effect, float32(len(alive(run))), want, want/100)
	}
}

func TestSpreadFillsItsFanOrCone(t *testing.T) {
	// The mean height of a unit step is sin(a)/a over a fan of half-angle a, and (1 + cos a)/2 over a cone.
	for cone, mean := range map[string]float32{"false": geom.Sin(geom.Pi/3) / (geom.Pi / 3), "true": 0.75} {
		run, _ := start(t, "burst = 1000\nspeed = 60\nspread = 120\ncone = "+cone, game.At(0, 0))
		run.Step(2)
		var sum geom.Vec3
		for _, p := range alive(run) {
			Near(t, "a height", p.Position.Y, 0.75, 0.2501)
			sum = sum.Add(p.Position)
		}
		Near(t, "the mean's error", sum.Scale(0.001).Dist(geom.V3(0, mean, 0)), 0, 0.04)
	}
}

func TestBurstCleansUp(t *testing.T) {
	run, module := start(t, "burst = 5", game.At(0, 0))
	run.Do(func(t *game.Tick) { module.Burst(t, "fx.toml", geom.V3(1, 2, 3)) })
	run.Step(1)
	if all := alive(run); len(all) != 10 || all[9].Position != geom.V3(1, 2, 3) {
		t.Errorf("got %+v", all)
	}
	run.Step(61)
	if run.World.Len() != 1 {
		t.Errorf("%d entities are left", run.World.Len())
	}
}

func TestAllOfAFilesFaultsComeAtOnce(t *testing.T) {
	run, _ := start(t, "rat = 1\nlife = 0\nblend = 'ad'\ncolor = ['red']\nspeed = [1, 2, 3]", game.At(0, 0))
	run.Step(1)
	Warned(t, run, "fx.toml:1:", "fx.toml:2:", "fx.toml:3:", "fx.toml:4:", "fx.toml:5:")
	run, _ = start(t, "version = 2", game.At(0, 0))
	run.Step(1)
	Warned(t, run, "fx.toml:1: asset-version")
}

func TestSurvives(t *testing.T) {
	Survives(t, Files("fountain.toml", fountain, "pop.toml", "burst = 9\nlife = 0.1\nradius = 1"), 90,
		func(g *game.Game) {
			fx := particles.Use(g)
			g.Start(func(t *game.Tick) {
				t.Spawn(game.At(0, 0), particles.New(t, "fountain.toml"))
				t.SpawnLocal(game.At(1, 0), particles.New(t, "fountain.toml"))
			})
			g.System("pop", func(t *game.Tick) { fx.Burst(t, "pop.toml", geom.Vec3{}) }, game.Every(4))
		})
}

func FuzzEffect(f *testing.F) {
	f.Add(fountain)
	f.Fuzz(func(t *testing.T, effect string) {
		run, _ := start(t, effect, game.At(0, 0))
		run.Step(3)
		if len(alive(run)) > 100_000 {
			t.Error("there are too many particles")
		}
	})
}

func TestABurstOfAnEndlessEffectEnds(t *testing.T) {
	run, module := start(t, "rate = 60\nlife = [0.25, 0.5]", game.At(0, 0))
	run.Do(func(t *game.Tick) { module.Burst(t, "fx.toml", geom.Vec3{}) })
	run.Step(40) // it has flowed for half a second, and its last particles have up to that long left
	if n := run.World.Len(); n != 2 {
		t.Errorf("there are %d entities while it plays", n)
	}
	run.Step(22)
	if n := run.World.Len(); n != 1 {
		t.Errorf("%d entities are left", n)
	}
}

func TestAnEmitterThatStartsOffLosesNothing(t *testing.T) {
	var later game.Entity
	run := gametest.New(t, func(g *game.Game) {
		particles.Use(g)
		g.Start(func(t *game.Tick) {
			emitter := particles.New(t, "fx.toml")
			emitter.Off = true
			later = t.Spawn(game.At(0, 0), emitter)
			emitter.Burst = 3
			emitter.Despawn = true
			t.Spawn(game.At(0, 0), emitter)
		})
	}, gametest.Options{Assets: Files("fx.toml", "rate = 60\nduration = 0.5\nlife = 1")})
	run.Step(1)
	if n := len(alive(run)); n != 3 {
		t.Errorf("a burst of 3 gives %d particles", n)
	}
	run.Step(120)
	run.Do(func(t *game.Tick) { game.Get[particles.Emitter](t, later).Off = false })
	run.Step(45)
	if n := len(alive(run)); n != 30 || run.World.Len() != 1 {
		t.Errorf("half a second at 60 a second gives %d particles, on %d entities", n, run.World.Len())
	}
}
