package game_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/gametest"
	"github.com/ogkernel/ogkernel/plugins/input"
)

func TestSystemsRunByPhaseThenInOrder(t *testing.T) {
	var ran []string
	run := gametest.New(t, func(g *game.Game) {
		note := func(name string) func(*game.Tick) { return func(*game.Tick) { ran = append(ran, name) } }
		g.Late("camera", note("camera"))
		g.Late("sparks", note("sparks"), game.Pausable())
		g.System("tidy", note("tidy"), game.Last())
		g.System("move", note("move"))
		g.System("menu", note("menu"), game.WhilePaused())
		g.System("think", note("think"), game.First(), game.Every(2))
		g.Input("read", note("read"))
	}, gametest.Options{})
	step := func(step plugins.Step) string {
		ran = nil
		must(t, run.Try(step))
		return strings.Join(ran, " ")
	}
	equal(t, "tick 0", step(plugins.Step{}), "read think move menu tidy camera sparks")
	equal(t, "a rollback", step(plugins.Step{StepOnly: true}), "move menu tidy")
	run.Do(func(t *game.Tick) { t.Pause(true) })
	equal(t, "paused", step(plugins.Step{}), "read menu camera")
	run.Do(func(tick *game.Tick) {
		equal(t, "time", fmt.Sprintf("%d %.4f", tick.Tick(), tick.Seconds()), "3 0.0333")
	})
}

func TestTimersCountGameTime(t *testing.T) {
	type Clock struct{ Once, Again game.Timer }
	var fired []string
	run := gametest.New(t, func(g *game.Game) {
		clock := game.Resource[Clock](g)
		g.Start(func(*game.Tick) { *clock.Get() = Clock{game.After(1), game.Repeat(0.75)} })
		g.System("wait", func(t *game.Tick) {
			if clock.Get().Once.Tick(t) {
				fired = append(fired, fmt.Sprint("once", t.Tick()+1))
				t.SetTimeScale(0.5)
			}
			if clock.Get().Again.Tick(t) {
				fired = append(fired, fmt.Sprint("again", t.Tick()+1))
			}
		})
	}, gametest.Options{})
	run.Step(220)
	// The new scale starts with the next system, so 0.5 s are left after tick 60, which take 60 ticks.
	equal(t, "firings", strings.Join(fired, " "), "again45 once60 again120 again210")
}

func TestEverySystemSeesEveryEventOnce(t *testing.T) {
	seen := map[string][]float32{}
	var jumped game.Events[Jumped]
	run := gametest.New(t, func(g *game.Game) {
		jumped = game.Event[Jumped](g)
		listen := func(name string, sends float32) func(*game.Tick) {
			return func(t *game.Tick) {
				if sends > 0 && t.Tick() == 1 {
					jumped.Send(t, Jumped{sends})
				}
				for e := range jumped.All() {
					seen[name] = append(seen[name], e.Height)
				}
			}
		}
		g.Input("input", listen("input", 0))
		g.System("before", listen("before", 0))
		g.System("sender", listen("sender", 2))
		g.System("after", listen("after", 0))
		g.Late("late", listen("late", 3))
	}, gametest.Options{})
	run.Do(func(t *game.Tick) { jumped.Send(t, Jumped{1}) })
	run.Step(5)
	for _, name := range []string{"input", "before", "sender", "after", "late"} {
		equal(t, name, fmt.Sprint(slices.Sorted(slices.Values(seen[name]))), "[1 2 3]")
	}
}

func TestRandomNumbers(t *testing.T) {
	r := game.NewRandom(1234567) // the first outputs of SplitMix64, as published with it
	equal(t, "outputs", [...]uint64{r.Uint64(), r.Uint64(), r.Uint64()}, [...]uint64{
		6457827717110365317, 3203168211198807973, 9817491932198370423,
	})

	hash := func(seed uint64, sparks bool) uint64 {
		run := gametest.New(t, func(g *game.Game) {
			g.System("rain", func(t *game.Tick) { t.Spawn(game.At(t.Rand().Float(), 0)) })
			g.Late("sparks", func(t *game.Tick) { t.Rand().Float() }, game.If(func(*game.Tick) bool { return sparks }))
		}, gametest.Options{Settings: plugins.Settings{Seed: seed}})
		run.Step(5)
		return run.World.NetHash()
	}
	if hash(1, false) != hash(1, true) || hash(1, false) == hash(2, false) {
		t.Error("the shared numbers must follow the seed and nothing local")
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	type Stray struct{}
	for want, c := range map[string]struct {
		late bool
		do   func(t *game.Tick)
	}{
		"shared code uses local og.Surface":      {false, func(t *game.Tick) { t.Surface() }},
		"local code writes shared og.Time":       {true, func(t *game.Tick) { t.Pause(true) }},
		"add game.Component[game_test.Stray](g)": {false, func(t *game.Tick) { t.Spawn(Stray{}) }},
		"raise game.memory_mb": {false, func(t *game.Tick) {
			t.SpawnMany(game.Shared, 1e6, game.At(0, 0))
		}},
	} {
		run := gametest.New(t, func(g *game.Game) {
			g.Online()
			add := g.System
			if c.late {
				add = g.Late
			}
			add("culprit", c.do, game.If(func(t *game.Tick) bool { return t.Tick() >= 3 }))
		}, gametest.Options{})
		run.Step(2)
		err := run.Try(plugins.Step{})
		if err == nil {
			err = run.Try(plugins.Step{})
		}
		wantError(t, err, `system "culprit" failed at tick`, "tick_test.go:", want)
	}
}

func TestSetUpReportsAllItsMistakes(t *testing.T) {
	type Wordy struct{ Name string }
	_, err := gametest.Start(t, func(g *game.Game) {
		game.Component[Wordy](g)
		g.Button("jump")
		g.Axis("jump")
		g.Command("Go!", "", nil)
	}, gametest.Options{})
	wantError(t, err, "Wordy.Name", `two actions called "jump"`, "cannot name a command")
}

func TestARefusedCommandChangesNothing(t *testing.T) {
	run := gametest.New(t, func(g *game.Game) {
		g.Command("drop:<count>", "Drop crates.", func(t *game.Tick, args *game.Args) error {
			t.Spawn(t.Named("crate"))
			if args.Int(0, 1, 9) == 7 {
				return errors.New("unlucky")
			}
			return nil
		})
	}, gametest.Options{})
	hash := run.Hash()
	wantError(t, run.Command("drop", "x"), inspect.CodeCommandArgs, "from 1 to 9", "drop:<count>")
	wantError(t, run.Command("drop", "7"), inspect.CodeCommandFailed, "unlucky")
	wantError(t, run.Command("dorp"), inspect.CodeUnknownCommand, "drop")
	equal(t, "the hash", run.Hash(), hash)

	applied, err := run.Apply(inspect.EditCommand, []byte(`{"name":"drop","args":["2"]}`))
	must(t, err)
	equal(t, "a command is shared", applied.Shared && run.World.Len() == 1, true)
	applied, err = run.Apply(plugins.EditInput, []byte(`{"kind":"key","key":"KeyA","action":"down"}`))
	equal(t, "a key is shared", err != nil || applied.Shared, false)
}

var planted int32

func TestVerifyFindsHiddenState(t *testing.T) {
	order := map[int32]bool{}
	for i := range int32(64) {
		order[i] = true
	}
	for name, leak := range map[string]func() int32{
		"nothing":   func() int32 { return 4 },
		"a counter": func() int32 { planted++; return planted },
		"the clock": func() int32 { return int32(time.Now().UnixNano()) },
		"rand":      rand.Int32,
		"a map": func() (sum int32) {
			for range 8 {
				for key := range order {
					sum = sum*31 + key
				}
			}
			return sum
		},
	} {
		options := inScene(files("main.toml", mainScene))
		options.Settings.Verify = true
		run := gametest.New(t, func(g *game.Game) {
			jumper(g)
			g.System("leaky", func(t *game.Tick) { game.Get[Hero](t, t.Find("player")).Jumps += leak() },
				game.If(func(t *game.Tick) bool { return t.Tick() >= 5 }))
			g.System("bystander", func(*game.Tick) {})
		}, options)
		run.Key(input.Space, input.Press)
		run.Step(5)
		equal(t, "effects", len(run.Effects), 1)
		if err := run.Try(plugins.Step{}); name == "nothing" {
			must(t, err)
		} else {
			wantError(t, err, "verify-diverged", "system leaky", "tick 5", "entity player, field Hero.jumps")
		}
	}
}

func TestVerifyFindsNaN(t *testing.T) {
	options := inScene(files("main.toml", mainScene))
	options.Settings.Verify = true
	run := gametest.New(t, func(g *game.Game) {
		jumper(g)
		g.System("root", func(t *game.Tick) {
			game.Get[game.Transform](t, t.Find("player")).Position.Y = float32(math.Sqrt(2 - float64(t.Tick())))
		})
	}, options)
	run.Step(3)
	wantError(t, run.Try(plugins.Step{}), "verify-nan", "system root", "tick 3",
		"entity player, field og.Transform.position.y")
}

func TestReloadKeepsTheWorld(t *testing.T) {
	type HeroV2 struct {
		_     struct{} `og:"name=Hero"`
		Jumps float32
		Lives int32 `og:"default=3"`
		Jump  float32
	}
	run := gametest.New(t, jumper, inScene(files("main.toml", mainScene)))
	run.Key(input.Space, input.Press)
	run.Step(300)
	hash, before := run.Hash(), run.Snapshot()
	equal(t, "the report", fmt.Sprint(run.Reload(jumper)), "{[] [] []}")
	equal(t, "the hash", run.Hash(), hash)

	report := run.Reload(func(g *game.Game) { game.Component[HeroV2](g) })
	equal(t, "the report", fmt.Sprint(report),
		"{[Hero] [Rules Jumped Hero.pet] [Hero.jumps was converted from int32 to float32]}")
	check := func(tick *game.Tick) {
		equal(t, "the hero", *game.Get[HeroV2](tick, tick.Find("player")), HeroV2{Jumps: 1, Lives: 3, Jump: 12})
	}
	run.Do(check)
	run.Restore(before) // a snapshot from before the reload is migrated too
	run.Step(1)
	run.Do(check)
}

func TestIdentityFollowsAssetsAndSchema(t *testing.T) {
	identity := func(setup func(*game.Game), assets ...string) (id map[string]string) {
		must(t,
			gametest.New(t, setup, gametest.Options{Assets: files(assets...)}).Call(contract.MethodIdentity, nil, &id))
		return id
	}
	base := identity(jumper, "a.png", "1")
	scattered := identity(jumper, "a.png", "1", ".DS_Store", "x")
	edited := identity(jumper, "a.png", "2")
	other := identity(func(*game.Game) {}, "a.png", "1")
	if fmt.Sprint(base) != fmt.Sprint(scattered) || base["assets"] == edited["assets"] ||
		base["schema"] == other["schema"] {
		t.Errorf("identities:\n%v\n%v\n%v\n%v", base, scattered, edited, other)
	}
}

func TestUnknownEditsAreRefused(t *testing.T) {
	_, err := gametest.New(t, jumper, gametest.Options{}).Apply("og.Inptu", nil)
	equal(t, "the code", fault.Code(err), "edit-unknown")
}
