package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
)

// arcade is a project that plays one of the games in testdata/arcade.
type arcade struct {
	t   *testing.T
	dir string
}

func newArcade(t *testing.T, gameAndFaults ...string) arcade {
	t.Parallel()
	a := arcade{t, t.TempDir()}
	a.plant(gameAndFaults...)
	return a
}

func (a arcade) plant(gameAndFaults ...string) {
	source := filepath.Join(plugintest.Root(), "probe-plugin", "testdata", "arcade")
	args := must(json.Marshal(gameAndFaults))(a.t)
	writeFile(a.t, a.path("game.toml"), fmt.Sprintf("[game]\nname = 'arcade'\n[plugins.game]\nbuild = %q\nargs = %s\n",
		source, args))
}

func (a arcade) path(name string) string { return filepath.Join(a.dir, name) }

// run runs ogkernel in the project, without a renderer.
func (a arcade) run(args ...string) *plugintest.Result {
	cmd := plugintest.Command(a.t, args...)
	cmd.Dir = a.dir
	cmd.Env = append(cmd.Environ(), "OG_RENDERER=none")
	return plugintest.Start(a.t, cmd).Wait()
}

func (a arcade) explore(ticks int, flags ...string) (summary explore.Summary) {
	a.t.Helper()
	if testing.Short() && ticks >= 100_000 {
		a.t.Skip("a long search takes minutes under the race detector")
	}
	r := a.run(append([]string{"explore", "--json", "--ticks", fmt.Sprint(ticks)}, flags...)...)
	if err := r.Decode(&summary); err != nil || (r.Status == 0) != summary.Passed() || r.Status > 1 {
		a.t.Fatal(err, r)
	}
	return summary
}

// test plays some playtests, and fails unless so many of them fail.
func (a arcade) test(failures int, paths ...string) {
	a.t.Helper()
	r := a.run(append([]string{"test", "--json"}, paths...)...)
	var outcome struct{ Failed int }
	if err := r.Decode(&outcome); err != nil || outcome.Failed != failures {
		a.t.Fatalf("want %d failures: %v", failures, r)
	}
}

func kindsOf(summary explore.Summary) (kinds []job.Kind) {
	for _, finding := range summary.Findings {
		kinds = append(kinds, finding.Kind)
	}
	slices.Sort(kinds)
	return kinds
}

func TestAFindingIsAPlaytestThatFailsUntilTheGameIsMended(t *testing.T) {
	t.Parallel()
	lockFlags := []string{"--goal", "state:won==true", "--keep-going"}
	for _, c := range []struct {
		planted []string
		ticks   int
		flags   []string
		want    []job.Kind
	}{
		{[]string{"market", "name", "slider", "rent"}, 60_000, []string{"--invariant", "state:tin>=0"},
			[]job.Kind{job.Invariant, job.NaN, job.Panic}},
		{[]string{"turret", "global"}, 3000, nil, []job.Kind{job.Nondeterminism}},
		{[]string{"ledges", "pit", "hole"}, 500_000, lockFlags, []job.Kind{job.Escape, job.Stuck}},
		{[]string{"ledges", "spin"}, 8000, []string{"--set", "plugins.game.timeout=2"}, []job.Kind{job.Hang}},
		{[]string{"ledges", "overflow"}, 8000, nil, []job.Kind{job.Panic}},
	} {
		t.Run(strings.Join(c.planted, " "), func(t *testing.T) {
			a := newArcade(t, c.planted...)
			summary := a.explore(c.ticks, c.flags...)
			if got := kindsOf(summary); !slices.Equal(got, c.want) {
				t.Fatalf("found %v, want %v\n%s", got, c.want, &summary)
			}
			var playtests []string
			for _, finding := range summary.Findings {
				playtests = append(playtests, finding.Playtest)
			}
			a.test(len(playtests), playtests...)
			a.plant(c.planted[0])
			a.test(0, playtests...)
		})
	}
}

func TestAGameWithoutFaultsIsWonAndHasNoFinding(t *testing.T) {
	a := newArcade(t, "ledges")
	summary := a.explore(250_000, "--goal", "state:won==true", "--keep-going", "--invariant", "state:lives>=0")
	if !summary.Passed() {
		t.Fatal(&summary)
	}
	a.test(0, summary.Goal.Playtest)
}

// Each press can be undone by another, so however hard the board is to solve, it is never locked.
func TestAPuzzleThatIsOnlyHardIsNoSoftLock(t *testing.T) {
	a := newArcade(t, "lamps")
	if summary := a.explore(150_000, "--goal", "state:solved==true", "--keep-going"); !summary.Passed() {
		t.Error(&summary)
	}
}

func TestOneSeedGivesOneResultForAnyNumberOfWorkers(t *testing.T) {
	a := newArcade(t, "cellar", "drink")
	results := func(flags ...string) (explore.Summary, string) {
		summary := a.explore(20_000, flags...)
		return summary, readFile(t, a.path("out/explore/panic-1.toml"))
	}
	one, playtest := results("--workers", "1", "--seed", "3")
	three, again := results("--workers", "3", "--seed", "3")
	if diff := cmp.Diff(one, three) + cmp.Diff(playtest, again); diff != "" {
		t.Error(diff)
	}
	// The title's button, the key that drinks, and the end.
	if finding := one.Findings[0]; finding.Steps != 3 || !strings.Contains(finding.Message, "cellar.go:") {
		t.Errorf("%s\n%s", &one, playtest)
	}
	if other, _ := results("--seed", "4"); other.Ticks == one.Ticks && other.Cells == one.Cells {
		t.Error("another seed gave the same search")
	}
}

func TestAFactIsImprovedAtTheGoal(t *testing.T) {
	a := newArcade(t, "lamps")
	// Each lamp need be pressed once at most, so trying all 4,096 sets of them gives the fewest presses.
	fewest := 12
	for set := range uint(1 << 12) {
		var lit uint
		for i := range 12 {
			for j := range 12 {
				across, down := j%4-i%4, j/4-i/4
				if set>>i&1 == 1 && across*across+down*down <= 1 {
					lit ^= 1 << j
				}
			}
		}
		if lit&0xff == 0xff {
			fewest = min(fewest, bits.OnesCount(set))
		}
	}
	summary := a.explore(30_000, "--goal", "state:twoRows==true", "--minimize", "presses")
	if !summary.Passed() || summary.Goal.Steps != fewest || int(*summary.Goal.Best) != fewest {
		t.Errorf("want %d presses: %s", fewest, &summary)
	}
}

func TestACorpusCarriesASearchOn(t *testing.T) {
	a := newArcade(t, "cellar")
	flags := []string{"--goal", "state:won==true", "--corpus", "corpus"}
	first := a.explore(500_000, flags...)
	files := must(os.ReadDir(a.path("corpus")))(t)
	if !first.Passed() || len(files) < 2 {
		t.Fatalf("the corpus has %d files: %s", len(files), &first)
	}
	a.plant("cellar", "credit") // other code
	if second := a.explore(500_000, append(flags, "--seed", "9")...); !second.Passed() ||
		second.Goal.After > first.Goal.After/2 {
		t.Errorf("it took %d ticks at first, and then %d", first.Goal.After, second.Goal.After)
	}
}

func TestUpdateFindsNewInputsAndKeepsTheRest(t *testing.T) {
	a := newArcade(t, "ledges")
	const head, tail = "# Can be won.\r\ngoal = 'entity:player:og.Transform.position.x>25' # far\r\n", "seed = 7\r\n"
	const old = "commands = '0:invariant:state:lives==3; 0:key_press:Space; 0.1:expect:state:won==false'\r\n"
	stale := writeFile(t, a.path("tests/stale.toml"), head+old+tail)
	bare := writeFile(t, a.path("tests/bare.toml"), head+tail)
	a.test(2)
	a.test(0, "--update", "--search-time", "10m")
	a.test(0)
	for _, path := range []string{stale, bare} {
		text := readFile(t, path)
		if !strings.HasPrefix(text, head) || !strings.HasSuffix(text, tail) ||
			strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s is now %q", path, text)
		}
	}
	mentions(t, readFile(t, stale), "#   0.1:expect:state:won==false", "'''\r\n0:invariant:state:lives==3;")
}

func TestTheReportShowsWhatWasAndWasNotReached(t *testing.T) {
	a := newArcade(t, "cellar", "drink")
	writeFile(t, a.path("out/explore/hang-7.toml"), "from an earlier search")
	mine := writeFile(t, a.path("out/explore/notes.toml"), "mine")
	r := shell(t, a.dir, "explore", "--ticks", "8000", "--size", "320x180", "--goal", "ui:text:<script>")
	if r.Status != 1 {
		t.Fatal(r)
	}
	mentions(t, r.Stdout, "goal not reached", "panic: ", "out/explore/panic-1.toml (3 steps")
	page := readFile(t, a.path("out/explore/index.html"))
	mentions(t, page, "ui:text:&lt;script&gt;", "<code>Cursed</code>", "<code>title/continue</code>", "d.Lever = true")
	if strings.Contains(page, "<code>title/start</code>") || strings.Contains(page, "<script>") {
		t.Error(page)
	}
	picture := readFile(t, a.path("out/explore/map.svg"))
	check(t, xml.Unmarshal([]byte(picture), new(struct{})))
	mentions(t, picture, "data:image/png;base64,", ">panic-1</text>")
	mentions(t, readFile(t, a.path("out/explore/panic-1-000000.png")), "PNG")
	if _, err := os.Stat(a.path("out/explore/hang-7.toml")); err == nil || readFile(t, mine) != "mine" {
		t.Error("only an earlier search's files should go")
	}
}

func TestMistakesInASearchAreRefused(t *testing.T) {
	a := newArcade(t, "cellar")
	for flags, want := range map[string]string{
		"--goal state:wonn==true":             "did you mean won?",
		"--goal event:Drunk":                  "did you mean Drank?",
		"--invariant state:silver>0":          "there is no silver",
		"--goal won":                          "unknown kind",
		"--goal entity:player:within:0,0,9,9": "needs a frame",
		"--minimize gold":                     "--goal",
		"--setup levl:1":                      "levl",
	} {
		r := a.run(append([]string{"explore"}, strings.Fields(flags)...)...)
		if r.Status != 2 || !strings.Contains(r.Stderr, want) {
			t.Errorf("%s: want status 2 and %q: %v", flags, want, r)
		}
	}
}

func TestAnAgentCanExplore(t *testing.T) {
	a := newArcade(t, "plates")
	transport := plugintest.Command(t, "mcp", "--config", a.path("game.toml"))
	transport.Dir, transport.Env = a.dir, append(transport.Environ(), "OG_RENDERER=none")
	agent := connectAgent(t, transport)
	said := agent.use("explore", `{"goal": "entity:p1:og.Transform.position.y>2", "seconds": 600}`)
	mentions(t, said, "goal reached", "goal.toml (1 step")
}
