package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// goCommand runs the go command as an author would, though sharing the engine's build cache.
func goCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", append([]string{args[0], "-gcflags=all=" + configs.Deterministic}, args[1:]...)...)
	cmd.Dir = dir
	cmd.Env = plugintest.Command(t).Env
	return cmd
}

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = plugintest.Command(t).Env
	r := plugintest.Start(t, cmd).Wait()
	if r.Status != 0 {
		t.Fatalf("%s: %v", script, r)
	}
	return r.Stdout
}

var bundleScript = []string{
	"--headless", "--json", "--setup", "level:1", "--commands", "0:key_down:ArrowRight;1:key_down:Space;2:quit",
}

func TestLinuxBundleRunsFromAnywhere(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it makes and runs a Linux bundle")
	}
	t.Parallel()
	out := t.TempDir()
	skyhop := plugintest.Example("skyhop")
	var made struct{ Folder, Archive, Executable string }
	if r := plugintest.Run(t, "bundle", "--config", skyhop, "--out", out, "--json"); r.Decode(&made) != nil ||
		r.Status != 0 {
		t.Fatal(r)
	}
	moved := filepath.Join(out, "Mes jeux préférés")
	shell(t, out,
		"mkdir 'Mes jeux préférés'; tar xzf *.tar.gz -C 'Mes jeux préférés' --strip-components=1; rm -r "+
			filepath.Base(made.Folder))
	shell(t, moved,
		"sha256sum --quiet -c SHA256SUMS; ls licences/ogkernel/LICENSE "+
			"licences/github.com/hashicorp/go-plugin/LICENSE lib/libSDL2-*; chmod -R a-w .")
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", moved).Run() })
	before := shell(t, moved, "find . | sort")

	player := func(args ...string) *plugintest.Process {
		cmd := plugintest.Command(t, args...)
		cmd.Path = filepath.Join(moved, "skyhop")
		cmd.Env = []string{"OG_PATIENCE=10", "PATH=/nowhere"}
		return plugintest.Start(t, cmd)
	}
	r := player("--headless", "--json", "--ticks", "120").Wait()
	want := plugintest.Play(t, skyhop, "--ticks", "120")
	if r.Status != 0 || r.Hash != want.Hash || r.Tier != want.Tier || len(r.Plugins) != 3 || len(r.Warnings) > 0 {
		t.Errorf("want hash %s, tier %s, and no probe: %v", want.Hash, want.Tier, r)
	}
	p := player("--headless", "--port", "0")
	url := p.Line("probe: ")
	hello := plugintest.Run(t, "probe", "hello", "--url", url).Stdout
	if !strings.Contains(hello, "publish") || strings.Contains(hello, "patch") {
		t.Errorf("a player's probe says %s", hello)
	}
	p.Interrupt()
	if shell(t, moved, "find . | sort") != before {
		t.Error("the game wrote into its own folder")
	}
}

func TestBundleCarriesAThirdPartysFilesAndSaysWhatItCannotBuild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, `mkdir -p tools/data; echo 1 >tools/map.js; echo 2 >tools/data/table; cat >game.toml <<EOF
[game]
name = "tiny"
[run]
profile = "server"
[plugins.game]
build = "`+filepath.Dir(plugintest.Example("hello"))+`"
[plugins.map]
command = "node"
args = ["tools/map.js", "--fast"]
files = ["tools/data"]
config = { cell = 2, scale = 0.5 }
EOF`)
	manifest := filepath.Join(dir, "game.toml")
	r := plugintest.Run(t, "bundle", "--config", manifest, "--out", dir)
	if r.Status != 0 || !strings.Contains(r.Stdout, "must have installed: node") {
		t.Fatal(r)
	}
	got := shell(t, dir, "cd tiny-*/; cat tools/map.js tools/data/table; ./tiny config")
	if !strings.HasPrefix(got, "1\n2\n") || !strings.Contains(got, `{"cell":2,"scale":0.5}`) {
		t.Errorf("the bundle holds %s", got)
	}
	r = plugintest.Run(t, "bundle", "--config", plugintest.Example("hello"), "--platform", "darwin-arm64", "--out", dir)
	left, _ := filepath.Glob(filepath.Join(dir, "*darwin*"))
	if runtime.GOOS != "darwin" && (r.Status != 2 || !strings.Contains(r.Stderr, "render-gl uses SDL2") ||
		left != nil) {
		t.Errorf("want a plain refusal: %v", r)
	}
}

// TestWindowsBundleUnderWine needs mingw-w64, Wine and some minutes, so it runs only with OG_WINE=1.
func TestWindowsBundleUnderWine(t *testing.T) {
	if os.Getenv("OG_WINE") == "" {
		t.Skip("OG_WINE is not set")
	}
	dir := t.TempDir()
	t.Setenv("WINEPREFIX", filepath.Join(dir, "prefix"))
	t.Setenv("WINEDEBUG", "-all")
	t.Cleanup(func() { _ = exec.Command("wineserver", "-k").Run() })
	shim, _ := filepath.Abs("testdata/prng.c")
	shell(t, dir,
		`wineboot -i >/dev/null 2>&1 </dev/null; x86_64-w64-mingw32-gcc -shared `+
			`-o prefix/drive_c/windows/system32/bcryptprimitives.dll `+shim+` -ladvapi32`)
	windows := func(example string, args ...string) *plugintest.Process {
		var made struct{ Executable string }
		r := plugintest.Run(t, "bundle", "--config", plugintest.Example(example), "--platform", "windows-amd64",
			"--out", dir, "--json")
		if r.Decode(&made) != nil || r.Status != 0 {
			t.Fatal(r)
		}
		cmd := exec.Command("wine", append([]string{made.Executable, "--headless", "--json"}, args...)...)
		cmd.Dir = dir
		cmd.Env = plugintest.Command(t).Env
		return plugintest.Start(t, cmd)
	}
	replay := filepath.Join(dir, "linux.ogreplay")
	want := plugintest.Play(t, plugintest.Example("skyhop"), append(bundleScript, "--record", replay)...)
	if r := windows("skyhop", "--replay", "linux.ogreplay").Wait(); r.Status != 0 || r.Hash != want.Hash ||
		len(r.Plugins) != 3 {
		t.Errorf("want hash %s: %v", want.Hash, r)
	}

	room := plugintest.Start(t, plugintest.Command(t, "relay", "--listen", "127.0.0.1:0")).Line("relay: ") + "/mixed"
	guest := windows("duel", "--room", room, "--ticks", "1200")
	host := plugintest.Play(t, plugintest.Example("duel"), "--room", room, "--ticks", "1200", "--commands",
		"0:key_down:ArrowUp;15:key_down:ArrowLeft")
	var session struct{ Lockstep struct{ Players int } }
	if r := guest.Wait(); r.Status != 0 || r.NetHash != host.NetHash || r.Decode(&session) != nil ||
		session.Lockstep.Players != 2 {
		t.Errorf("want netHash %s, from a room of two: %v", host.NetHash, r)
	}
}
