package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/asset"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/plugins/world"
)

func TestSpritesStayOnTheSurfaceWithoutAllocating(t *testing.T) {
	run := gametest.New(t, setup, gametest.Options{Settings: plugins.Settings{Width: 200, Height: 100, Lanes: 2}})
	if err := run.Command("spawn", "9000"); err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(300, func() { run.Step(1) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
	count := 0
	for e, at := range world.Reader[game.Transform](run.World.View()).All() {
		count++
		if at.XY().Abs().X > 98 || at.XY().Abs().Y > 48 {
			t.Fatalf("%v is at %v", e, at.XY())
		}
	}
	if count != 9000 {
		t.Errorf("there are %d sprites", count)
	}
}

func TestMixedSpritesTurnAnimateAndSort(t *testing.T) {
	run := gametest.New(t, setup, gametest.Options{})
	if err := run.Command("spawn", "16", "mixed"); err != nil {
		t.Fatal(err)
	}
	before := run.World.View()
	run.Step(8)
	after := run.World.View()
	pictures := map[asset.Image]bool{}
	for e, sprite := range world.Reader[game.Sprite](after).All() {
		pictures[sprite.Image] = true
		turned := world.Reader[game.Transform](after).
			Get(e).Rotation != world.Reader[game.Transform](before).Get(e).Rotation
		animated := sprite.Source != world.Reader[game.Sprite](before).Get(e).Source
		if !turned || !animated || !sprite.YSort || sprite.Source.W != 24 {
			t.Errorf("%v: turned %v, animated %v, %+v", e, turned, animated, sprite)
		}
	}
	if len(pictures) != 8 {
		t.Errorf("they show %d pictures", len(pictures))
	}
}

func TestOneSeedGivesOneHash(t *testing.T) {
	play := func(args ...string) *plugintest.Result {
		return plugintest.Play(t, plugintest.Example("swarm"), append(args, "--no-render")...)
	}
	spawn := func(args ...string) string {
		return play(append(args, "--ticks", "20", "--setup", "spawn:10000")...).Hash
	}
	replay := filepath.Join(t.TempDir(), "swarm.ogreplay")
	want := spawn("--set", "game.lanes=1", "--record", replay)
	for name, got := range map[string]string{
		"on two lanes":    spawn("--set", "game.lanes=2"),
		"verified":        spawn("--verify"),
		"from its replay": play("--replay", replay).Hash,
	} {
		if got != want {
			t.Errorf("%s the hash is %s, want %s", name, got, want)
		}
	}
	if spawn("--seed", "2") == want {
		t.Error("another seed gave the same hash")
	}
}

func TestASaveOutlastsItsRunAndAReplayNeedsNoFile(t *testing.T) {
	out := t.TempDir()
	manifest := plugintest.Example("swarm")
	plugintest.Play(t, manifest, "--no-render", "--out", out, "--commands", "0:spawn:7;0.1:save_world:seven;0.2:quit")
	replay := filepath.Join(out, "load.ogreplay")
	loaded := plugintest.Play(t, manifest, "--no-render", "--out", out, "--record", replay,
		"--commands", "0.1:load_world:seven;0.2:save_world:again;0.3:expect:event:og.WorldSaved:1")
	if err := os.RemoveAll(filepath.Join(out, "saves")); err != nil {
		t.Fatal(err)
	}
	replayed := plugintest.Play(t, manifest, "--no-render", "--out", out, "--replay", replay)
	if loaded.Entities != 7 || replayed.Hash != loaded.Hash {
		t.Errorf("loading gave\n%v\nand its replay\n%v", loaded, replayed)
	}
	if _, err := os.Stat(filepath.Join(out, "saves")); err == nil {
		t.Error("the replay wrote a save")
	}
}

func BenchmarkTick(b *testing.B) {
	run := gametest.New(b, setup, gametest.Options{Memory: 128 << 20, Settings: plugins.Settings{Lanes: 1}})
	if err := run.Command("spawn", "100000"); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		run.Step(1)
	}
}
