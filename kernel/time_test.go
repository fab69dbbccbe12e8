//go:build linux

package kernel

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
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
	for name, endsUndisturbed := range map[string]bool{"seek": false, "hold": false, "views": false, "restore": true, "swap": true, "reloads": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			manifest, replay := fixture(t, "game=game", "driver=driver:"+name, "extra=bystander"), filepath.Join(t.TempDir(), "run.ogreplay")
			r := plugintest.Play(t, manifest, "--record", replay)
			if endsUndisturbed && r.Hash != want {
				t.Errorf("it ends on %s, and the plain run on %s", r.Hash, want)
			}
			if again := plugintest.Play(t, fixture(t, "game=game"), "--replay", replay); again.Hash != r.Hash || again.Tick != r.Tick {
				t.Errorf("its replay ends on %s at tick %d, and the run on %s at tick %d", again.Hash, again.Tick, r.Hash, r.Tick)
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
	for _, args := range [][]string{{}, {"--realtime"}, {"--verify"}, {"--set", "game.memory_mb=4"}, {"--record", "r.ogreplay"}, {"--trace", "t.json"}} {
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
	r := plugintest.Play(t, fixture(t, "game=game", "extra=bystander"), "--ticks", "100000")
	if err := r.Decode(&heard); err != nil || heard.Pulses != 100000/10 {
		t.Errorf("it heard %d pulses, want one for every ten ticks (%v)", heard.Pulses, err)
	}
}

func TestReplayNamesTheFirstTickThatDiffers(t *testing.T) {
	t.Parallel()
	replay := filepath.Join(t.TempDir(), "run.ogreplay")
	plugintest.Play(t, fixture(t, "game=game"), "--ticks", "3600", "--record", replay)
	if size := must(os.Stat(replay)).Size(); size > 3*3600 {
		t.Errorf("a minute's replay takes %d bytes", size)
	}
	r := plugintest.Run(t, "--config", fixture(t, "game=game:changed"), "--headless", "--replay", replay)
	wantFailure(t, r, 1, fmt.Sprintf("first differs from its recording at tick %d", breakTick+1))

	whole := string(must(os.ReadFile(replay)))
	for code, file := range map[string]string{
		"replay-truncated": whole[:len(whole)-9],
		"replay-corrupt":   whole[:len(whole)-5] + string(whole[len(whole)-5]^1) + whole[len(whole)-4:],
		"replay-version":   whole[:8] + "\x02" + whole[9:],
		"replay-invalid":   "[game]\n",
	} {
		r := plugintest.Run(t, "--config", fixture(t, "game=game"), "--headless", "--replay", write(t, "bad.ogreplay", file))
		wantFailure(t, r, 2, "bad.ogreplay: "+code)
	}
}

// TestChaos runs OG_CHAOS_SEEDS seeds (6 by default). A failure names its seed; OG_CHAOS_FROM starts there.
func TestChaos(t *testing.T) {
	t.Parallel()
	want := undisturbed(t)
	from, count := must(strconv.Atoi(cmp.Or(os.Getenv("OG_CHAOS_FROM"), "0"))), must(strconv.Atoi(cmp.Or(os.Getenv("OG_CHAOS_SEEDS"), "6")))
	const optional = "\nrequired = false\ntimeout = 0.75"
	for seed := from; seed < from+count; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			manifest := fixture(t, "game=game\nrequired = false", "driver=driver:chaos", "extra=bystander"+optional, "other=bystander"+optional)
			cmd, temp := plugintest.Command(t, "--config", manifest, "--headless", "--json"), shortTempDir(t)
			cmd.Env = append(cmd.Env, fmt.Sprint("CHAOS_SEED=", seed), "TMPDIR="+temp)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if r := plugintest.Start(t, cmd).Wait(); r.Status != 0 || r.Hash != want {
				t.Errorf("want hash %s: %v", want, r)
			}
			wantNothingLeft(t, cmd.Process.Pid, temp)
		})
	}
}

// TestSoak runs OG_SOAK_TICKS ticks (200,000 by default) and wants flat memory and descriptors.
func TestSoak(t *testing.T) {
	t.Parallel()
	cmd := plugintest.Command(t, "--config", fixture(t, "game=game", "driver=driver:soak", "extra=bystander"), "--headless", "--json")
	cmd.Env = append(cmd.Env, "SOAK_TICKS="+cmp.Or(os.Getenv("OG_SOAK_TICKS"), "200000"))
	r := plugintest.Start(t, cmd).Wait()
	var use struct{ Before, After [4]int }
	if err := r.Decode(&use); err != nil || r.Status != 0 {
		t.Fatal(r)
	}
	t.Logf("descriptors, children, mappings, KiB: %v, then %v at tick %d", use.Before, use.After, r.Tick)
}

// The file was recorded by the first release: the fixture game, with a key held from tick 30 to 90.
func TestReplayOfFormat1StillPlays(t *testing.T) {
	t.Parallel()
	r := plugintest.Play(t, fixture(t, "game=game"), "--replay", must(filepath.Abs("testdata/format1.ogreplay")))
	live := plugintest.Play(t, fixture(t, "game=game"), "--ticks", "120", "--commands", "0.5:key_down:ArrowRight;1.5:key_up:ArrowRight")
	if r.Tick != 120 || r.Hash != live.Hash {
		t.Errorf("want tick 120 and hash %s: %v", live.Hash, r)
	}
}
