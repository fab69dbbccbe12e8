//go:build linux

package kernel

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// undisturbed is the hash of the "play" scenario, which every detour must end on.
func undisturbed(t *testing.T) string {
	return plugintest.Play(t, fixture(t, "game=game", "driver=driver:play")).Hash
}

func TestScenarios(t *testing.T) {
	t.Parallel()
	want := undisturbed(t)
	for name, endsUndisturbed := range map[string]bool{"seek": false, "hold": false, "views": false, "restore": true,
		"swap": true, "reloads": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			manifest, replay := fixture(t, "game=game", "driver=driver:"+name,
				"extra=bystander"), filepath.Join(t.TempDir(), "run.ogreplay")
			r := plugintest.Play(t, manifest, "--record", replay)
			if endsUndisturbed && r.Hash != want {
				t.Errorf("it ends on %s, and the plain run on %s", r.Hash, want)
			}
			if again := plugintest.Play(t, fixture(t, "game=game"), "--replay", replay); again.Hash != r.Hash ||
				again.Tick != r.Tick {
				t.Errorf("its replay ends on %s at tick %d, and the run on %s at tick %d",
					again.Hash, again.Tick, r.Hash, r.Tick)
			}
		})
	}
}

func TestHashDependsOnSeedAndInputAlone(t *testing.T) {
	t.Parallel()
	manifest := fixture(t, "game=game")
	hash := func(args ...string) string {
		return plugintest.Play(t, manifest, append(args, "--ticks", "30")...).Hash
	}
	want := hash()
	for _, args := range [][]string{{}, {"--realtime"}, {"--verify"}, {"--set", "game.memory_mb=4"},
		{"--record", "r.ogreplay"}, {"--trace", "t.json"}} {
		if got := hash(args...); got != want {
			t.Errorf("%v gives %s, want %s", args, got, want)
		}
	}
	for _, args := range [][]string{{"--seed", "2"}, {"--commands", "0.1:key_down:ArrowLeft"}} {
		if hash(args...) == want {
			t.Errorf("%v changes nothing", args)
		}
	}
}

func TestExactPresenterMissesNothing(t *testing.T) {
	t.Parallel()
	var heard struct{ Pulses int }
	r := plugintest.Play(t, fixture(t, "game=game", "extra=bystander"), "--ticks", long(100_000))
	if err := r.Decode(&heard); err != nil || heard.Pulses != int(r.Tick/10) || r.Tick == 0 {
		t.Errorf("it heard %d pulses, want one for every ten ticks (%v)", heard.Pulses, err)
	}
}

// long returns a long run's ticks, or a tenth of them under -short.
func long(ticks int) string {
	if testing.Short() {
		ticks /= 10
	}
	return strconv.Itoa(ticks)
}

func TestAPluginsAnswerComesAtTheSameTickInEveryRunAndInItsReplay(t *testing.T) {
	t.Parallel()
	weighted := 0
	for tick := 0; tick < 100; tick += 10 {
		weighted += 2 * tick * (tick + 1)
	}
	replay := filepath.Join(t.TempDir(), "run.ogreplay")
	manifest := fixture(t, "game=game:calls", "extra=bystander")
	script := fmt.Sprintf("1.65:expect:state:Count==10;1.65:expect:state:Weighted==%d", weighted)
	want := plugintest.Play(t, manifest, "--ticks", "101", "--commands", script, "--record", replay)
	for _, args := range [][]string{{"--ticks", "101"}, {"--ticks", "101", "--realtime"}} {
		if got := plugintest.Play(t, manifest, args...); got.Hash != want.Hash || len(got.Warnings) > 0 {
			t.Errorf("%v: want hash %s: %v", args, want.Hash, got)
		}
	}
	if got := plugintest.Play(t, fixture(t, "game=game:calls"), "--replay", replay); got.Hash != want.Hash {
		t.Errorf("without the plugin, the replay ends on %s, not %s", got.Hash, want.Hash)
	}
}
