package game_test

import (
	"fmt"
	"testing"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/game/internal/moduletest"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/scene"
)

// The files under testdata are as the first release wrote or read them. Never change them.

// The file was written by a game whose Hero was struct{ Name Text; Leap float64; Jumps int32 }, after one jump.
func TestFormat1Save(t *testing.T) {
	type LaterHero struct {
		_     struct{} `og:"name=Hero"`
		Jumps int64
		Jump  float32 `og:"was=leap"`
		Lives uint8   `og:"default=3"`
		Name  game.Text
	}
	run := gametest.New(t, func(g *game.Game) { game.Component[LaterHero](g) }, gametest.Options{
		Settings: plugins.Settings{Out: "testdata"},
	})
	equal(t, "the event", load(run, "format1"), `{"name":"format1","error":""}`)
	run.Step(1)
	run.Do(func(tick *game.Tick) {
		player := tick.Find("player")
		equal(t, "the hero", *game.Get[LaterHero](tick, player), LaterHero{
			Jumps: 1,
			Jump:  12,
			Lives: 3,
			Name:  tick.Text("Zoë"),
		})
		equal(t, "its place", game.Get[game.Transform](tick, player).XY(), game.V2(2, 16))
		equal(t, "its picture", tick.AssetPath(uint64(game.Get[game.Sprite](tick, player).Image)), "hero.png")
	})
}

func TestFormat1Scene(t *testing.T) {
	text, newer := moduletest.Fixture(t, "scenes/format1.toml")
	run := gametest.New(t, jumper, inScene(files("main.toml", text, "rider.toml", riderPrefab)))
	equal(t, "the entities", names(run), "camera guard guard/horse player")
	equal(t, "the rules", world.Reflect(run.World).Resource(world.Reflect(run.World).Schema().Type("Rules")).String(),
		`{"gravity":30}`)
	equal(t, "the guard's jump", hero(run, "guard").Jump, 6)
	run.Do(func(tick *game.Tick) {
		player, camera := tick.Find("player"), tick.Find("camera")
		sprite := game.Read[game.Sprite](tick, player)
		equal(t, "the hero", *game.Read[Hero](tick, player), Hero{Jump: 12, Pet: tick.Find("guard/horse")})
		equal(t, "its picture", tick.AssetPath(uint64(sprite.Image)), "hero.png")
		equal(t, "its colour", sprite.Color, geom.RGBA8(255, 0, 0, 128))
		equal(t, "its blend", sprite.Blend, scene.BlendAdd)
		equal(t, "the camera is local", camera.Local(), true)
		equal(t, "its place", tick.Placement(camera).Translation(), game.V3(2, 4, 0))
		equal(t, "its height", tick.Eye().Height, 18)
	})
	_, err := gametest.Start(t, jumper, inScene(files("main.toml", newer)))
	wantError(t, err, "main.toml:2", "scene-version")
}

// Every replay starts with such a record.
func TestFormat1Boot(t *testing.T) {
	text, newer := moduletest.Fixture(t, "boot/format1.json")
	var motto string
	run := gametest.New(t, func(g *game.Game) {
		jumper(g)
		game.BootData(g, "motto", func(plugins.Settings) (string, error) { return "", nil },
			func(_ *game.Tick, stored string) error {
				motto = stored
				return nil
			})
	}, gametest.Options{Assets: files("main.toml", mainScene)})
	_, err := run.Apply(contract.EditBoot, []byte(text))
	must(t, err)
	run.Do(func(tick *game.Tick) {
		equal(t, "the world", fmt.Sprintln(tick.Rand().Seed, tick.Rate(), tick.Surface().Size(), tick.Locale(),
			tick.Scene(), motto), "7 30 {640 480} fr main.toml onwards\n")
	})
	_, err = run.Apply(contract.EditBoot, []byte(newer))
	wantError(t, err, "boot-version")
}
