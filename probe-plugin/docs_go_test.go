package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// TestTheManualsGo runs the functions below, which are the manual's word for word,
// where a game's own tests run: in its folder, with ogkernel to be found.
func TestTheManualsGo(t *testing.T) {
	for _, example := range blocks(t, "testing.md", "go") {
		if strings.Contains(example, "gametest.") {
			continue // it uses no probe
		}
		mentions(t, readFile(t, "docs_go_test.go"), strings.Replace(example, "func Test", "func test", 1))
	}
	t.Setenv("OG_KERNEL", plugintest.Program(t, "ogkernel"))
	t.Chdir(filepath.Dir(plugintest.Example("skyhop")))
	t.Run("playtest", testAJumpIsHeard)
	t.Run("client", testThePlayerLands)
}

func testAJumpIsHeard(t *testing.T) {
	playtest.Test(t, playtest.Playtest{
		Setup:    []string{"level:1"},
		Commands: "0.5:key_down:Space; 1:listen:jump.wav:0.5",
		Check: func(run *playtest.Run, checks *playtest.Checks) {
			if sound, err := run.WAV("jump.wav"); checks.NoError(err) {
				checks.That(sound.Peak > 0.01, "the peak is %g", sound.Peak)
			}
		},
	})
}

func testThePlayerLands(t *testing.T) {
	ctx := t.Context()
	game, err := client.Start(ctx, client.Options{Setup: []string{"level:1"}, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	if err := errors.Join(
		game.Wait(ctx, client.Seconds(0.5)),
		game.Hold(ctx, "jump", client.Seconds(0.3)),
		game.Events.Expect(ctx, client.Match{}, "Jumped"),
	); err != nil {
		t.Fatal(err)
	}
	top, err := game.State(ctx)
	if err != nil {
		t.Fatal(err)
	}
	if err := game.WaitFor(ctx, client.Seconds(2), func(s *client.State) bool {
		return s.Number("facts.y") < top.Number("facts.y")-1
	}); err != nil {
		t.Fatal(err)
	}
}
