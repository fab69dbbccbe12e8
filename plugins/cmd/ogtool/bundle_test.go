package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/bundle"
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

// awkward is a folder's name as players have them.
const awkward = "Mes jeux préférés"

var parlour = filepath.Join(plugintest.Root(), "plugins/cmd/ogtool/testdata/parlour/game.toml")

// installed is a bundle that a player has unpacked into a folder that cannot be written.
type installed struct {
	t *testing.T
	bundle.Made
	home string // the player's config folder
}

// install runs a bundle command, and unpacks its archive. In the end the folder must be as it was.
func install(t *testing.T, cmd *exec.Cmd) *installed {
	t.Helper()
	b := &installed{t: t, home: t.TempDir()}
	cmd.Args = append(cmd.Args, "--json")
	if r := plugintest.Start(t, cmd).Wait(); r.Decode(&b.Made) != nil || r.Status != 0 {
		t.Fatal(r)
	}
	place := filepath.Join(t.TempDir(), awkward)
	if zipped, err := zip.OpenReader(b.Archive); err != nil {
		shell(t, ".", fmt.Sprintf(`mkdir %q; tar xzf %q -C %[1]q`, place, b.Archive))
	} else if err := errors.Join(os.CopyFS(place, zipped), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(b.Folder); err != nil {
		t.Fatal(err)
	}
	b.Executable = strings.Replace(b.Executable, filepath.Dir(b.Folder), place, 1)
	b.Folder = filepath.Join(place, filepath.Base(b.Folder))
	const list = "sha256sum --quiet -c SHA256SUMS; find . | sort"
	before := shell(t, b.Folder, "chmod -R a-w .; "+list)
	t.Cleanup(func() {
		if shell(t, b.Folder, "chmod -R u+w .; "+list) != before { // modes would not stop the superuser
			t.Error("the game wrote into its own folder")
		}
	})
	return b
}

// start runs the game from inside its folder, with nothing on the PATH but what the player's own folder holds.
func (b *installed) start(args ...string) *plugintest.Process {
	cmd := exec.Command(b.Executable, args...)
	cmd.Dir = b.Folder
	cmd.Env = []string{"OG_PATIENCE=10", "PATH=" + b.home, "XDG_CONFIG_HOME=" + b.home}
	return plugintest.Start(b.t, cmd)
}

func onlyOnLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it makes and runs a Linux bundle")
	}
	t.Parallel()
}

func TestLinuxBundleIsSmallAndRunsFromAnywhere(t *testing.T) {
	onlyOnLinux(t)
	skyhop := plugintest.Example("skyhop")
	b := install(t, plugintest.Command(t, "bundle", "--config", skyhop))
	swollen := strings.Contains(os.Getenv("GOFLAGS"), "-race")
	if archive, _ := os.Stat(b.Archive); archive.Size() >= 25e6 && !swollen {
		t.Errorf("the archive has %d bytes", archive.Size())
	}
	files := shell(t, b.Folder, "ls licences/ogkernel/LICENSE licences/github.com/hashicorp/go-plugin/LICENSE bin lib")
	if !strings.Contains(files, "libSDL2-") || regexp.MustCompile("readline|mixer|libX11|probe").MatchString(files) {
		t.Errorf("the bundle holds %s", files)
	}

	r := b.start("--headless", "--json", "--ticks", "120").Wait()
	want := plugintest.Play(t, skyhop, "--ticks", "120")
	if r.Status != 0 || r.Hash != want.Hash || r.Tier != want.Tier || len(r.Plugins) != 3 || len(r.Warnings) > 0 {
		t.Errorf("want hash %s, tier %s, and no probe: %v", want.Hash, want.Tier, r)
	}
	if r := b.start("--headless", "--port", "0").Wait(); !strings.Contains(r.Stderr, "bundled without it") {
		t.Errorf("asking for the probe gives %v", r)
	}

	// The renderer is a process of its own, on the bundle's SDL, and would hand ffmpeg no library path.
	p := b.start("--headless", "--realtime")
	var renderer string
	p.Until("the renderer", func() bool {
		found, _ := exec.Command("pgrep", "-P", fmt.Sprint(p.Process.Pid), "-f", "bin/game render-gl").Output()
		renderer = strings.TrimSpace(string(found))
		maps, _ := os.ReadFile("/proc/" + renderer + "/maps")
		return renderer != "" && strings.Contains(string(maps), "libSDL2")
	})
	loaded := shell(t, "/proc/"+renderer, "grep libSDL2 maps; cat environ")
	if !strings.Contains(loaded, b.Folder+"/lib/libSDL2") || strings.Contains(loaded, "LD_LIBRARY_PATH") {
		t.Errorf("the renderer has %s", loaded)
	}
	p.Interrupt()
}

// reportIn returns the folder that a text names on its last line, and the log there.
func reportIn(t *testing.T, text string) (dir, log string) {
	t.Helper()
	text = strings.TrimSpace(text)
	dir = text[strings.LastIndexByte(text, '\n')+1:]
	data, err := os.ReadFile(filepath.Join(dir, "log.txt"))
	if err != nil {
		t.Fatalf("%v, after %s", err, text)
	}
	return dir, string(data)
}

func TestAPlayersCrashLeavesAReportAndSaysWhere(t *testing.T) {
	onlyOnLinux(t)
	b := install(t, plugintest.Command(t, "bundle", "--config", parlour, "--probe",
		"--set", "plugins.render.enabled=false", "--set", "plugins.audio.enabled=false"))
	said := filepath.Join(b.home, "said")
	script := fmt.Sprintf("#!/bin/sh\nprintf '%%s\\n' \"$@\" >%q\n", said)
	shell(t, b.home, fmt.Sprintf("cat >zenity <<'EOF'\n%sEOF\nchmod +x zenity", script))

	p := b.start("--port", "0")
	url := p.Line("probe: ")
	hello := plugintest.Run(t, "probe", "hello", "--url", url).Stdout
	if !strings.Contains(hello, "publish") || strings.Contains(hello, "patch") {
		t.Errorf("a player's probe says %s", hello)
	}
	plugintest.Run(t, "probe", "input", `{"event":{"kind":"key","action":"down","key":"Space"}}`, "--url", url)
	r := p.Wait()
	dir, log := reportIn(t, r.Stderr)
	cause := regexp.MustCompile(`the chandelier fell at tick \d+`).FindString(log)
	if r.Status != 1 || !strings.HasPrefix(dir, b.home) || cause == "" || !strings.Contains(log, "2.5.1") {
		t.Fatalf("%v\nThe log has %s", r, log)
	}
	shown := shell(t, b.home, "cat said; rm said")
	if !strings.Contains(shown, cause) || !strings.Contains(shown, dir) {
		t.Errorf("the player is shown %s", shown)
	}
	replays, _ := filepath.Glob(filepath.Join(dir, "*.ogreplay"))
	again := plugintest.Run(t, "--config", parlour, "--headless", "--no-render", "--replay", strings.Join(replays, ""))
	if again.Status != 1 || !strings.Contains(again.Stderr, cause) {
		t.Errorf("for the author, the replay gives %v", again)
	}

	// A failure at the start has no replay. A run without a window shows nothing, and old reports make way.
	for range 10 {
		r = b.start("--headless", "--replay", "absent").Wait()
	}
	last, log := reportIn(t, r.Stderr)
	kept, _ := os.ReadDir(filepath.Dir(last))
	if _, err := os.Stat(said); err == nil || len(kept) != 10 || !strings.Contains(log, "replay-missing") {
		t.Errorf("%d reports are kept, of which the last has %s", len(kept), log)
	}

	// So does another plugin's failure leave a replay.
	p = b.start("--headless", "--port", "0")
	p.Line("probe: ")
	p.Until("the probe's restarts to be given up", func() bool {
		_ = exec.Command("pkill", "-KILL", "-P", fmt.Sprint(p.Process.Pid), "probe-plugin").Run()
		return strings.Contains(p.Log(), "the game's makers")
	})
	if r := p.Wait(); !strings.Contains(r.Stderr, "A replay and a log") {
		t.Error(r)
	}

	// A crash that the kernel cannot recover from is reported all the same.
	p = b.start("--port", "0")
	p.Line("probe: ")
	_ = p.Process.Signal(syscall.SIGABRT)
	dir, log = reportIn(t, p.Wait().Stderr)
	shown = shell(t, b.home, "cat said")
	if !regexp.MustCompile(`(?s)kernel-failed.*SIGABRT.*main\.main`).MatchString(log) || !strings.Contains(shown, dir) {
		t.Errorf("the player is shown %s\nThe log has %s", shown, log)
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
