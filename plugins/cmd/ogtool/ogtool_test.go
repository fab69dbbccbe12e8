package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/plugins/asset/gltf"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// project is a game made by `ogkernel new`, outside the checkout.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T) project {
	p := project{t, filepath.Join(t.TempDir(), "Mon Jeu é")}
	if r := plugintest.Run(t, "new", p.dir); r.Status != 0 {
		t.Fatal(r)
	}
	return p
}

func (p project) start(args ...string) *plugintest.Process {
	cmd := plugintest.Command(p.t, args...)
	cmd.Dir = p.dir
	return plugintest.Start(p.t, cmd)
}

// expect runs a command, and wants a status and some words in its output.
func (p project) expect(status int, words string, args ...string) *plugintest.Result {
	p.t.Helper()
	r := p.start(args...).Wait()
	if r.Status != status || !strings.Contains(r.Stdout+r.Stderr, words) {
		p.t.Fatalf("ogkernel %q: want status %d and %q, got %v", args, status, words, r)
	}
	return r
}

func (p project) read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(data)
}

func (p project) write(name, text string) {
	p.t.Helper()
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666); err != nil {
		p.t.Fatal(err)
	}
}

// edit replaces some text of a file, and returns the place as "name:line".
func (p project) edit(name, old, replacement string) string {
	p.t.Helper()
	before, after, found := strings.Cut(p.read(name), old)
	if !found {
		p.t.Fatalf("%s has no %q", name, old)
	}
	p.write(name, before+replacement+after)
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(name, "assets/"), 1+strings.Count(before, "\n"))
}

func TestTheNewcomersPath(t *testing.T) {
	p := newProject(t)
	p.expect(0, "findings 0", "vet") // before any run has linked the SDK
	p.expect(0, "1 passed, 0 failed", "test")
	p.expect(0, "0 errors, 0 warnings", "check", "--trace", "out/check.json")
	p.expect(0, " 0 errors", "trace", "check", "out/check.json")
	_, cook, _ := strings.Cut(p.expect(0, "engine: busy", "trace", "summary", "out/check.json").Stdout, "cook: busy")
	if !strings.Contains(cook, "sounds/gem.wav") || !strings.Contains(cook, "build game") {
		t.Errorf("the cook track has %s", cook)
	}

	game := p.start("--headless", "--no-render", "--watch", "--paused", "--port", "0")
	game.Line("probe: ")
	p.expect(0, "scheduled", "probe", "commands", `{"script":"0:key_down:ArrowRight; 1:key_up:ArrowRight"}`)
	p.expect(0, "70", "probe", "advance", `{"steps":70}`)
	p.expect(0, `"facts":{"score":1}`, "probe", "state", "--json")

	p.edit("main.go", "struct{ Points int32 }", "struct{ Streak, Points int32 }")
	p.edit("main.go", "Points++", "Points += 10")
	game.Until("the reload", func() bool {
		return strings.Contains(p.expect(0, "", "probe", "dump", "--json").Stdout, "streak")
	})
	p.expect(0, `"facts":{"score":1}`, "probe", "state", "--json")
	game.Interrupt()

	p.edit("tests/collect.toml", "score>=1", "score==1")
	p.expect(1, "--replay", "test")
	p.edit("tests/collect.toml", "score==1", "score==10")
	p.expect(0, "1 passed, 0 failed", "test")

	p.edit("main.go", `"fmt"`, `"fmt"; "time"`)
	p.expect(1, p.edit("main.go", "Points += 10", "Points += int32(time.Now().Unix())")+": vet-wall-time", "vet")

	before := p.read("main.go")
	p.expect(2, "new-exists", "new", ".")
	if p.read("main.go") != before {
		t.Error("new wrote over the game")
	}
}

func TestAWrittenZeroStaysZeroInARunAndInAGoTest(t *testing.T) {
	p := newProject(t)
	spawns := `g.Start(func(t *game.Tick) {
		t.Spawn(t.Named("left"), Player{})
		t.Spawn(t.Named("written"), Player{Speed: float32(t.Tick())})
	})
	move := `
	p.edit("main.go", "move := ", spawns)
	p.expect(0, "", "--headless", "--no-render", "--commands",
		"0:get:left.Player.speed:left.json; 0:get:written.Player.speed:written.json")
	got := strings.Fields(p.read("out/left.json") + " " + p.read("out/written.json"))
	if got[0] != "400" || got[1] != "0" {
		t.Errorf("the speeds are %v", got)
	}

	p.write("main_test.go", `package main

import (
	"fmt"

	"github.com/ogkernel/ogkernel/plugins/game"
)

func Example() {
	var t *game.Tick
	parts := []any{Player{Speed: 0}}
	_ = func() { t.Spawn(parts...) }
	fmt.Println(parts[0] == Player{})
	// Output: false
}
`)
	p.expect(0, "ok", "gotest", "-vet=off", "./...")

	at := p.edit("main.go", `t.Spawn(t.Named("left"), Player{})`,
		`var p Player; if t.Paused() { p.Speed = 0 }; t.Spawn(p)`)
	p.expect(2, at+": build-zero", "build")
}

func TestANewGameBuildsWhereTheEngineLiesElsewhere(t *testing.T) {
	p := newProject(t)
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(p.read(name), plugintest.Root()) {
			t.Errorf("%s names this machine's engine", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	// As if a colleague had sent the whole folder, with the link to their engine.
	hash := p.expect(0, "tick 5 ", "--headless", "--no-render", "--ticks", "5").Stdout
	p.edit("go.work", filepath.ToSlash(plugintest.Root()), "/home/colleague/ogkernel")
	received := project{t, p.dir + " (copy)"}
	if err := os.Rename(p.dir, received.dir); err != nil {
		t.Fatal(err)
	}
	received.expect(0, hash, "--headless", "--no-render", "--ticks", "5")
	if strings.Contains(received.read("go.work"), "colleague") {
		t.Error("the link was left stale")
	}
}

func TestCheckReportsEveryFaultAtOnceWithItsPlace(t *testing.T) {
	p := newProject(t)
	box, err := gltf.Encode(gltf.Single(gltf.Primitive{
		Geometry: gltf.NewBox(),
		Material: gltf.NewMaterial(geom.Vec4{}, 0, 1),
	}))
	if err != nil {
		t.Fatal(err)
	}
	p.write("assets/BOX.GLB", string(box))
	p.write("assets/level-2.png", "not a picture")
	p.write("assets/scratch.png", "nor this")
	p.write("assets/scenes/later.toml", "\ufeff[entities.hero.Player]\r\nsped = 3.0\r\n")
	p.write("assets/scenes/end.toml", "[entities.a.\"og.Sprite\"]\nimage = \"absent.png\"\n")
	p.write("levels.go", "package main\n\nconst level, report = \"level-%d.png\", \"report.json\"\n")
	p.write("assets/sparks.toml", "burst = 5\nlife = 1\nsped = 3\n")
	p.edit("main.go", "snd := audio.Use(g)",
		`snd := audio.Use(g); _ = "sparks.toml"; `+
			`g.Late("own", func(t *game.Tick) { t.Warn(fmt.Errorf("own.dat:7: own-bad: no")) })`)
	want := []string{
		"sparks.toml:3: ", "own.dat:7: own-bad",
		p.edit("main.go", "sounds/gem.wav",
			"sounds/gen.wav") +
			": asset-missing: sounds/gen.wav: file does not exist in the assets folder; fix: did you mean gem.wav?",
		"scenes/later.toml:2: ", "scenes/end.toml:2: asset-missing", "level-2.png: ",
	}
	var report checkReport
	r := p.expect(2, "", "check", "--json")
	if err := r.Decode(&report); err != nil {
		t.Fatal(err, r)
	}
	for _, fault := range want {
		if !strings.Contains(fmt.Sprint(report.Errors), fault) {
			t.Errorf("no %q", fault)
		}
	}
	if len(report.Errors) != len(want) || len(report.Warnings) != 1 || report.Warnings[0].File != "scratch.png" {
		t.Errorf("errors %q, warnings %q", report.Errors, report.Warnings)
	}
	if got := report.Assets[0]; got.Triangles != 12 || got.Bytes != int64(len(box)) || report.Triangles != 12 {
		t.Errorf("the box is %+v", got)
	}

	p.edit("assets/scenes/main.toml", "speed = 400.0", "speed = 4000.0")
	if r := p.expect(2, "error: scenes/later.toml:2",
		"check"); strings.Count(r.Stdout, "error: scenes/main.toml:") != 1 {
		t.Errorf("with the first scene broken: %v", r)
	}
	p.edit("main.go", "Points++", "Pints++")
	p.expect(2, "check-incomplete", "check")
	p.expect(2, p.edit("game.toml", "name =", "nane =")+": manifest-unknown-key", "check")
}

func TestCheckFixWritesAVideosSidecar(t *testing.T) {
	p := newProject(t)
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=s=32x16:r=25:d=0.4",
		filepath.Join(p.dir, "assets/intro.avi"))
	if ffmpeg.Err != nil {
		t.Skip("ffmpeg is not installed")
	} else if out, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	p.expect(0, "warning: intro.avi: video-no-sidecar", "check")
	p.expect(0, "32x16, 0.40 s, 10 frames", "check", "--fix")
}

func TestTheExamplesPassCheck(t *testing.T) {
	manifests, _ := filepath.Glob(plugintest.Example("*"))
	if !slices.Contains(manifests, plugintest.Example("hello")) {
		t.Fatal("there are no examples")
	}
	for _, manifest := range manifests {
		r := plugintest.Run(t, "check", "--config", manifest)
		if r.Status != 0 || !strings.Contains(r.Stdout, " 0 warnings") {
			t.Errorf("%s: %v", manifest, r)
		}
	}
}

func TestAGameBuildsWhateverTheAuthorsGoSettings(t *testing.T) {
	p := newProject(t)
	t.Setenv("GOWORK", "off")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -mod=mod '-ldflags=-s -w'")
	p.expect(0, "tick 5 ", "--headless", "--no-render", "--ticks", "5")
	p.expect(0, "findings 0", "vet")
	p.expect(0, "no test files", "gotest", "-vet=off", "./...")
}

func TestVetFollowsTheGameOutOfTheManifestsFolder(t *testing.T) {
	p := project{t, t.TempDir()}
	shell(t, p.dir, "mkdir -p manifests code/game code/clock")
	p.write("manifests/game.toml", "[plugins.game]\nbuild = '../code/game'\n")
	p.write("code/go.mod", "module example.com/far\n\ngo 1.26.0\n")
	p.write("code/clock/clock.go", `package clock

import "time"

func Now() int64 { return time.Now().Unix() }
`)
	p.write("code/game/main.go", `package main

import (
	"example.com/far/clock"
	"github.com/ogkernel/ogkernel/plugins/game"
)

func main() {
	game.Main(func(g *game.Game) { g.System("late", func(*game.Tick) { _ = clock.Now() }) })
}
`)
	r := p.expect(1, "main.go:9: vet-wall-time: clock.Now leads to", "vet", "--config", "manifests/game.toml")
	if !strings.Contains(r.Stdout, "packages 2 findings 1") {
		t.Error(r)
	}
}

func TestAUsersCompilerFlagsDoNotCancelOursInAGoTest(t *testing.T) {
	p := project{t, t.TempDir()}
	p.write("go.mod", "module example.com/plain\n\ngo 1.26.0\n")
	p.write("plain_test.go", "package plain\n")
	p.expect(0, " -N "+configs.Deterministic, "gotest", "-n", "-vet=off", "-gcflags=-N", ".")
}
