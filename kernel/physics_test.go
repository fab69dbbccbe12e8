//go:build linux

package kernel

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// A replay holds a hash for each tick, so this compares them all. OG_PILE_TICKS makes it longer.
func TestAPileOfBodiesIsTheSameOnArm64AndWebAssembly(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"joints", "rigid3d"} {
		t.Run(name, func(t *testing.T) {
			manifest, replay := plugintest.Example(name), filepath.Join(t.TempDir(), "pile.ogreplay")
			want := plugintest.Play(t, manifest, "--no-render", "--setup", "pile:500", "--record", replay,
				"--commands", "0:key_down:ArrowRight", "--ticks", cmp.Or(os.Getenv("OG_PILE_TICKS"), "50"))
			for platform, play := range map[string]player{"linux-arm64": playUnderQemu, "js-wasm": playUnderNode} {
				t.Run(platform, func(t *testing.T) {
					got := play(t, manifest, replay)
					if got.Status != 0 || got.Hash != want.Hash || got.Tick != want.Tick || len(got.Warnings) > 0 {
						t.Errorf("want hash %s at tick %d: %v", want.Hash, want.Tick, got)
					}
				})
			}
		})
	}
}

// player builds a game for another platform, and plays a replay there.
type player func(t *testing.T, manifest, replay string) *plugintest.Result

func buildFor(t *testing.T, manifest, platform string) string {
	built := plugintest.Run(t, "build", "--config", manifest, "--platform", platform)
	if built.Status != 0 {
		t.Fatal(built)
	}
	return strings.TrimSpace(built.Stdout)
}

func playUnderQemu(t *testing.T, manifest, replay string) *plugintest.Result {
	emulator, err := exec.LookPath("qemu-aarch64-static")
	if err != nil {
		t.Skip("it needs qemu-user-static")
	}
	args := must(json.Marshal([]string{buildFor(t, manifest, "linux-arm64")}))
	return plugintest.Play(t, manifest, "--no-render", "--replay", replay, "--set", "plugins.audio.enabled=false",
		"--set", "plugins.game.command="+emulator, "--set", "plugins.game.args="+string(args))
}

func playUnderNode(t *testing.T, manifest, replay string) *plugintest.Result {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("it needs Node")
	}
	goroot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	cmd := exec.Command(node, filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js"),
		buildFor(t, manifest, "js-wasm"), manifest, "run.headless=true", "run.json=true", "run.replay="+replay)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"OG_PATIENCE=10"} // its arguments and environment must fit 12 KB
	return plugintest.Start(t, cmd).Wait()
}
