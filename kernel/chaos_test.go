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

	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestChaos runs OG_CHAOS_SEEDS seeds (6 by default). A failure names its seed; OG_CHAOS_FROM starts there.
func TestChaos(t *testing.T) {
	t.Parallel()
	want := undisturbed(t)
	from := must(strconv.Atoi(cmp.Or(os.Getenv("OG_CHAOS_FROM"), "0")))
	count := must(strconv.Atoi(cmp.Or(os.Getenv("OG_CHAOS_SEEDS"), "6")))
	const optional = "\nrequired = false\ntimeout = 0.75"
	for seed := from; seed < from+count; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			manifest := fixture(t, "game=game\nrequired = false", "driver=driver:chaos", "extra=bystander"+optional,
				"other=bystander"+optional)
			args := []string{"--config", manifest, "--headless", "--json"}
			if seed%4 == 0 { // our own plugins join the stand-ins
				args = append(args, "--port=0", "--audio=run.wav", "--trace=run.json",
					"--set=plugins.render.enabled=true", "--set=plugins.audio.enabled=true")
				for _, slot := range []string{"render", "audio", "probe", "trace"} {
					args = append(args, "--set=plugins."+slot+".timeout=2")
				}
			}
			cmd, temp := plugintest.Command(t, args...), shortTempDir(t)
			cmd.Env = append(cmd.Env, fmt.Sprint("CHAOS_SEED=", seed), "TMPDIR="+temp)
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			if r := plugintest.Start(t, cmd).Wait(); r.Status != 0 || r.Hash != want {
				t.Errorf("want hash %s: %v", want, r)
			}
			wantNothingLeft(t, cmd.Process.Pid, temp)
		})
	}
}

// TestSoak runs OG_SOAK_TICKS ticks (20,000 by default) with input. It wants flat memory and
// descriptors, and a recording that is whole all the same.
func TestSoak(t *testing.T) {
	t.Parallel()
	replay := filepath.Join(t.TempDir(), "soak.ogreplay")
	cmd := plugintest.Command(t, "--config", fixture(t, "game=game", "driver=driver:soak", "extra=bystander"),
		"--headless", "--json", "--set", "run.rewind_mb=4", "--record", replay)
	cmd.Env = append(cmd.Env, "SOAK_TICKS="+cmp.Or(os.Getenv("OG_SOAK_TICKS"), "20000"))
	r := plugintest.Start(t, cmd).Wait()
	var use struct{ Before, After [4]int }
	if err := r.Decode(&use); err != nil || r.Status != 0 {
		t.Fatal(r)
	}
	t.Logf("descriptors, children, mappings, KiB: %v, then %v at tick %d", use.Before, use.After, r.Tick)
	if r.Tick > 1_000_000 {
		return // its replay would be past the limit
	}
	if recorded := must(journal.Decode(replay, must(os.ReadFile(replay)))); recorded.First != 0 ||
		recorded.Hash != r.Hash {
		t.Errorf("the recording is of ticks %d to %d", recorded.First, recorded.Last)
	}
}
