package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/suite"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

func optionsFor(t *testing.T, manifest string, flags ...string) playtest.Options {
	return playtest.Options{Kernel: plugintest.Program(t, "ogkernel"), Manifest: manifest, Out: t.TempDir(),
		Args: flags}
}

func TestAPlaytestInGo(t *testing.T) {
	t.Parallel()
	result := optionsFor(t, yard).Test(t, playtest.Playtest{
		Seed: new(uint64(0)), Locale: "pt-BR", Size: "320x200", Runs: 2, Store: "keep",
		Commands: `0:expect:state:record==0; 0:key_down:Space; 1:expect:state:now==1767225601000;
			1:expect:state:locale==pt-BR;
			1:dump_entity:hero:hero.json; 1:get:og.Random.seed:seed.txt; 1:screenshot:end.png; 1:listen:end.wav:0.5`,
		Then: []playtest.Relaunch{{Commands: "0:expect:state:record==1; 0:expect:state:now==5", Clock: new(int64(5))}},
		Check: func(run *playtest.Run, checks *playtest.Checks) {
			var hero inspect.EntityDump
			checks.NoError(run.JSON("hero.json", &hero))
			checks.Equal("the entity", hero.ID, "hero")
			checks.Equal("the seed", must(run.Text("seed.txt"))(t), "0\n")
			checks.Equal("the silence", must(run.WAV("end.wav"))(t), playtest.Sound{Rate: 48000, Frames: 24000})
			checks.That(!run.Rendered || must(run.PNG("end.png"))(t).Bounds().Dx() == 320,
				"the screenshot has another size")
		},
	})
	// Three expectations in each of two runs, their hashes, two in the relaunch, and four in Check.
	if result.Checks.Passed != 13 || len(result.Hashes) != 2 || len(result.Then) != 1 ||
		result.Files[0] != "hero.json" {
		t.Errorf("got %+v, %+v", result.Checks, result.Run)
	}
}

func TestWaysToFailAPlaytest(t *testing.T) {
	t.Parallel()
	const frame = "0:expect:region:0,0,1,1:color:#000000"
	options := optionsFor(t, yard, "--no-render")
	for want, p := range map[string]playtest.Playtest{
		"needed a renderer": {Commands: frame},
		"2 checks needed":   {Commands: frame, Runs: 2},
		"goal failed: it was not reached by tick 630, where x is 0": {Commands: "0.5:key_press:Space",
			Goal: "state:x>5"},
		"levl:1":                 {Setup: []string{"levl:1"}, Commands: "0:expect:state:x==0"},
		"end each step with ;":   {Commands: "0:key_down:Space\n1:expect:state:x==999"},
		"makes no check":         {Commands: "1:quit"},
		"ended before this step": {Commands: "0:expect:state:x==0; 0:pause; 1:expect:state:x==0"},
		"beyond dead":            {Commands: "0:expect:state:x==0; 0:set:hero.Hero.lives=-1; 1:quit"},
		"manifest-unknown-key":   {Commands: frame, Set: []string{"game.sed=1"}},
		"playtest_test.go": {Commands: "0:quit",
			Check: func(run *playtest.Run, c *playtest.Checks) { c.Equal("tick", run.Tick, uint64(1)) }},
		"a room cannot be repeated": {Commands: frame, Runs: 2, Room: &playtest.Room{Players: 2}},
	} {
		if got := p.Play(t.Context(), options); got.Status != protocol.Fail || !strings.Contains(got.String(), want) {
			t.Errorf("want a failure of %q, got %s: %s", want, got.Status, got)
		}
	}
}

func TestTheTestCommand(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	writeFile(t, filepath.Join(dir, "tests", "walk.toml"),
		"\ufeffcommands = \"\"\"\r\n0:key_down:ArrowRight;\r\n1:expect:state:x==60\"\"\"\r\n")
	writeFile(t, filepath.Join(dir, "tests", "deep", "Leap.TOML"), `name = "<b>leap</b> & land"
commands = "0:key_down:Space; 0:key_down:ArrowLeft; 1:expect:state:jumps==2"`)

	r := shell(t, dir, "test", "--no-render", "--json", "--junit", "reports/junit.xml")
	outcome := decode[suite.Outcome](t, r.Stdout)
	if r.Status != 1 || outcome.Passed != 1 || outcome.Failed != 1 {
		t.Fatal(r)
	}
	var junit struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	check(t, xml.Unmarshal([]byte(readFile(t, filepath.Join(dir, "reports", "junit.xml"))), &junit))
	mentions(t, fmt.Sprint(junit.Cases), "{<b>leap</b> & land expectation failed: jumps is 1, expected == 2",
		"tick 0 Jumped", "{walk }")

	failed := outcome.Tests[0]
	replay := append(failed.Checks.Failures[0].Play[1:], "--headless", "--no-render", "--json")
	if again := shell(t, dir, replay...); again.Hash != failed.Hash {
		t.Errorf("the failure's replay should end on %s: %v", failed.Hash, again)
	}
	if left, _ := filepath.Glob(filepath.Join(outcome.Tests[1].Dir, "*replay")); len(left) > 0 {
		t.Errorf("a playtest that passed left %v", left)
	}
	for _, choice := range [][]string{{"--shard", "2/2"}, {"--run", "^wal"}} {
		r := shell(t, dir, append([]string{"test", "--no-render"}, choice...)...)
		if r.Status != 0 || !strings.Contains(r.Stdout, "playtests: 1 passed, 0 failed") {
			t.Errorf("%q: %v", choice, r)
		}
	}
	writeFile(t, filepath.Join(dir, "tests", "typo.toml"), "\nrunz = 2\ncommands = \"1:expect:state:x\"")
	r = shell(t, dir, "test")
	if r.Status != 2 {
		t.Error(r)
	}
	mentions(t, r.Stderr, "typo.toml:2", "did you mean runs", "typo.toml:3")
}

func TestTheTestCommandTakesAGameThatIsBuiltAlready(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	built := decode[struct{ Path string }](t, shell(t, dir, "build", "--json").Stdout)
	writeFile(t, filepath.Join(dir, "game.toml"),
		strings.Replace(readFile(t, yard), `build = "."`, fmt.Sprintf("command = %q", built.Path), 1))
	writeFile(t, filepath.Join(dir, "tests", "still.toml"), `commands = "1:expect:state:x==0"`)
	if r := shell(t, dir, "test", "--no-render"); r.Status != 0 {
		t.Error(r)
	}
}

func TestReferenceFramesAndTheReport(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	const test = "name = \"<i>look</i>\"\nsize = \"320x180\"\n" +
		"commands = \"%s; 1:expect:frame:tests/frames/end.png:rmse:<=0\""
	path := writeFile(t, filepath.Join(dir, "tests", "look.toml"), fmt.Sprintf(test, ""))
	if r := shell(t, dir, "test", "--update"); strings.Contains(r.Stdout, "? ") {
		t.Skip("there is no usable OpenGL")
	} else if r.Status != 0 || readPNG(t, filepath.Join(dir, "tests", "frames", "end.png")).Bounds().Dx() != 320 {
		t.Fatal(r)
	}
	writeFile(t, path, fmt.Sprintf(test, "0:key_down:ArrowRight"))
	if r := shell(t, dir, "test", "--report", "report"); r.Status != 1 {
		t.Fatal(r)
	}
	check(t, os.RemoveAll(filepath.Join(dir, "out"))) // the page must stand alone
	page := readFile(t, filepath.Join(dir, "report", "index.html"))
	mentions(t, page, "&lt;i&gt;look&lt;/i&gt;", "key_down:ArrowRight", "difference.png", "run.ogreplay",
		"strip-000060.png")
	pictures := regexp.MustCompile(`<img src="([^"]+)"`).FindAllStringSubmatch(page, -1)
	for _, picture := range pictures {
		readPNG(t, filepath.Join(dir, "report", picture[1]))
	}
	if len(pictures) != 1+8+3 || strings.Contains(page, "<i>") {
		t.Errorf("want the screenshot, a strip of 8 and three of the frame, with names as text:\n%s", page)
	}
}

func TestAReplayBecomesAPlaytest(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	recorded := shell(t, dir, "--headless", "--no-render", "--json", "--seed", "3", "--clock", "77", "--record",
		"bug.ogreplay", "--setup", "scatter:2:9",
		"--commands",
		`0.1:key_down:Space; 0.22:touch_move:1,2; 0.3:set:Menu.name=a\;b: c; 0.4:action:walk:-1; 0.95:quit`)
	if r := shell(t, dir, "test", "--no-render", "--from-replay", "bug.ogreplay"); r.Status != 0 {
		t.Fatal(r, recorded)
	}
	mentions(t, readFile(t, filepath.Join(dir, "tests", "bug.toml")), "seed = 3\n", "0:scatter:2:9;\n",
		"0.1:key_down:Space;\n", "0.4:action:walk:-1;\n", "0.95:expect:state:x==-33;\n")
	r := shell(t, dir, "test", "--no-render", "--json")
	if r.Status != 0 || decode[suite.Outcome](t, r.Stdout).Tests[0].Hash != recorded.Hash {
		t.Error(r, recorded)
	}
	if r := shell(t, dir, "test", "--from-replay", "bug.ogreplay"); r.Status != 2 {
		t.Errorf("the playtest was overwritten: %v", r)
	}
}

func TestAReplayFromASnapshotBecomesAPlaytest(t *testing.T) {
	t.Parallel()
	manifest := borrow(t, yard)
	dir := filepath.Dir(manifest)
	replay := filepath.Join(t.TempDir(), "bug.ogreplay")
	game := start(t, manifest, "--no-render", "--record", replay)
	check(t, game.Hold(t.Context(), "walk", client.Ticks(20)))
	do[any](t, game, "reload", "{}")
	do[any](t, game, "commands", `{"script": "0:scatter:1:9; 0.1:action:walk:1; 0.2:key_down:Space"}`)
	do[int](t, game, "advance", `{"steps": 30}`)
	game.Close()
	// having ended on the replay's hash
	if r := shell(t, dir, "test", "--no-render", "--from-replay", replay); r.Status != 0 {
		t.Fatal(r)
	}
	path := filepath.Join(dir, "tests", "bug.toml")
	text := readFile(t, path)
	mentions(t, text, `from = "bug.ogreplay"`, "0.2:key_down:Space;\n", "0.5:expect:state:x==44;\n")

	// The recording's own inputs are gone: without its steps, the hero stays where the snapshot has him.
	check(t, os.Remove(replay))
	writeFile(t, path, "from = 'bug.ogreplay'\ncommands = '1:expect:state:x==20; 1:expect:state:jumps==0'")
	if r := shell(t, dir, "test", "--no-render"); r.Status != 0 {
		t.Error(r)
	}
}
