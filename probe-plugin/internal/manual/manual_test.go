// Package manual holds the Go examples of docs/testing.md, word for word.
package manual

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// TestMain puts the examples where a game's own tests are: in its folder, with ogkernel to be found.
func TestMain(m *testing.M) {
	kernel := plugintest.Program(new(testing.T), "ogkernel")
	if err := errors.Join(os.Chdir(filepath.Dir(plugintest.Example("skyhop"))), os.Setenv("OG_KERNEL", kernel), os.Setenv("OG_PATIENCE", "10")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestAJumpIsHeard(t *testing.T) {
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

func TestThePlayerLands(t *testing.T) {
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
