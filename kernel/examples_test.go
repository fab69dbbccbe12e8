//go:build linux

package kernel

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

var skyhopScript = []string{
	"--setup", "level:1", "--commands", "0:key_down:ArrowRight;0.5:key_down:Space;0.9:key_up:Space",
	"--ticks", "90",
}

func TestSkyhopHasOneHash(t *testing.T) {
	t.Parallel()
	skyhop, replay := plugintest.Example("skyhop"), filepath.Join(t.TempDir(), "run.ogreplay")
	want := plugintest.Play(t, skyhop, append(skyhopScript, "--record", replay)...).Hash
	for _, args := range [][]string{{"--realtime"}, {"--no-render"}, {"--set", "game.lanes=1"},
		{"--set", "plugins.audio.enabled=false"}} {
		if got := plugintest.Play(t, skyhop, append(args, skyhopScript...)...).Hash; got != want {
			t.Errorf("%v gives %s, want %s", args, got, want)
		}
	}
	if got := plugintest.Play(t, skyhop, "--replay", replay).Hash; got != want {
		t.Errorf("its replay gives %s, want %s", got, want)
	}
}

// hops is a script in which Skyhop's hero runs right, and jumps once a second.
func hops() string {
	script := "0:key_down:ArrowRight"
	for second := '1'; second <= '9'; second++ {
		script += strings.ReplaceAll(";N:key_down:Space;N.4:key_up:Space", "N", string(second))
	}
	return script
}

// The replay holds a hash for each of 10,000 ticks, so this compares them all.
func TestArm64PlaysAnAmd64Replay(t *testing.T) {
	t.Parallel()
	emulator, err := exec.LookPath("qemu-aarch64-static")
	if err != nil {
		t.Skip("it needs qemu-user-static")
	}
	skyhop, replay := plugintest.Example("skyhop"), filepath.Join(t.TempDir(), "run.ogreplay")
	quiet := []string{"--no-render", "--set", "plugins.audio.enabled=false"}
	want := plugintest.Play(t, skyhop,
		append(quiet, "--setup", "level:1", "--commands", hops(), "--ticks", "10000", "--record", replay)...)
	built := plugintest.Run(t, "build", "--config", skyhop, "--platform", "linux-arm64")
	if built.Status != 0 {
		t.Fatal(built)
	}
	got := plugintest.Play(t, skyhop,
		append(quiet, "--replay", replay, "--set", "plugins.game.command="+emulator, "--set",
			"plugins.game.args="+string(must(json.Marshal([]string{strings.TrimSpace(built.Stdout)}))))...)
	if got.Hash != want.Hash || got.Tick != 10000 || len(got.Warnings) > 0 {
		t.Errorf("want hash %s, and the same float fingerprint: %v", want.Hash, got)
	}
}

func TestRendererIsRestartedAndTheHashNeverNotices(t *testing.T) {
	t.Parallel()
	skyhop := plugintest.Example("skyhop")
	want := plugintest.Play(t, skyhop, "--setup", "level:1", "--ticks", "120").Hash
	p := plugintest.Start(t, plugintest.Command(t, "--config", skyhop, "--headless", "--json", "--setup", "level:1",
		"--paused", "--port", "0",
		"--ticks", "120", "--set", "plugins.render.timeout=2"))
	url := p.Line("probe: ")
	probe := func(method, params string) string {
		return plugintest.Run(t, "probe", method, params, "--url", url).Stdout
	}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		probe("capture", `{"width":8,"height":8}`)
		var slots []struct {
			Slot string
			PID  int
		}
		must(0, json.Unmarshal([]byte(probe("plugins", "{}")), &slots))
		for _, s := range slots {
			if s.Slot == "render" {
				must(0, syscall.Kill(s.PID, signal))
			}
		}
		probe("advance", `{"steps":40}`)
		if !strings.Contains(probe("capture", `{"width":8,"height":8}`), `"png"`) {
			t.Errorf("after %v, no renderer answers:\n%s", signal, p.Log())
		}
	}
	probe("resume", "{}")
	r, restarts := p.Wait(), 0
	for _, s := range r.Plugins {
		restarts += s.Restarts
	}
	if r.Status != 0 || r.Hash != want || restarts != 2 {
		t.Errorf("want hash %s after two restarts: %v", want, r)
	}
}
