package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

func TestPressesClicksAndHolds(t *testing.T) {
	t.Parallel()
	r := play(t, `0:key_press:Space; 0.1:key_press:Space; 0.2:expect:state:jumps==2;
		0.2:key_press:ArrowRight:10; 1:expect:state:x==10;
		1:hold_until:ArrowRight+jump:99:state:x>=25; 1.5:expect:state:x==25; 1.5:expect:state:jumps==3;
		1.5:hold_until:walk=-1:99:state:x<=20; 2:expect:state:x==20;
		2:mouse_move_by:7,0; 2:mouse_move_by:-2,1; 2.1:click:5,5:right; 2.2:get:Mouse:mouse.json;
		2.2:set:Menu.open=true; 2.3:click:Done; 2.4:get:Menu.open:open.json`).passes(t, 7)
	if r.Tick != 144+15+5 || r.file(t, "open.json") != "false\n" {
		t.Errorf("the menu is open: %s; %v", r.file(t, "open.json"), r.Result)
	}
	mentions(t, r.file(t, "mouse.json"), `"look": 5`, `"rightClicks": 1`)
}

func TestAGoalOutlastsTuningAndFailsWhenItIsLost(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, yard, "--no-render")
	for speed, want := range map[string]uint64{"60": 30, "6": 300} {
		walk := playtest.Playtest{
			Setup: []string{"set:hero.Hero.speed=" + speed}, Commands: "0:key_down:ArrowRight", Goal: "state:x>29.95",
		}
		if got := options.Test(t, walk); got.Tick != want {
			t.Errorf("at a speed of %s it ended at tick %d, want %d", speed, got.Tick, want)
		}
	}
	options.Test(t, playtest.Playtest{Commands: "0:key_down:ArrowRight; 1:key_up:ArrowRight", Goal: "state:x==7"})

	dir := filepath.Dir(borrow(t, yard))
	writeFile(t, filepath.Join(dir, "tests", "far.toml"),
		"goal = 'state:x>=30'\ncommands = '0:key_press:ArrowRight:29'")
	r := shell(t, dir, "test", "--no-render")
	if r.Status != 1 {
		t.Error(r)
	}
	mentions(t, r.Stdout, "goal failed", "x is 29, expected >= 30")
}

func TestARecordingOfRealDevicesBecomesShortSteps(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	shell(t, dir, "--headless", "--no-render", "--record", "run.ogreplay", "--commands",
		`0.1:key_down:ArrowRight; 0.2:key_repeat:ArrowRight; 0.3:key_repeat:ArrowRight; 0.35:key_up:ArrowRight;
		0.4:touch_move:1,1; 0.45:touch_move:2,2; 0.5:touch_move:3,3; 0.55:touch_start:3,3:right; 0.6:touch_end::right;
		0.7:gamepad:a; 1:quit`)
	r := shell(t, dir, "test", "--no-render", "--from-replay", "run.ogreplay", "--goal", "state:x==15")
	if r.Status != 0 {
		t.Fatal(r)
	}
	text := readFile(t, filepath.Join(dir, "tests", "run.toml"))
	const want = `goal = "state:x==15"
commands = '''
0.1:key_press:ArrowRight:15;
0.5:touch_move:3,3;
0.55:touch_start:3,3:right;
0.6:touch_end:3,3:right;
0.7:gamepad:a;
'''
`
	if !strings.HasSuffix(text, want) {
		t.Errorf("got\n%s", text)
	}
}

func TestARecordingThatBeganWithSavedDataStartsFromItsFirstWorld(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(borrow(t, yard))
	run := []string{"--headless", "--no-render", "--platform-store", "store.json", "--record", "run.ogreplay",
		"--commands", "0.1:key_press:Space; 0.5:quit"}
	shell(t, dir, run...)
	shell(t, dir, run...)
	if r := shell(t, dir, "test", "--no-render", "--from-replay", "run.ogreplay"); r.Status != 0 {
		t.Fatal(r)
	}
	text := readFile(t, filepath.Join(dir, "tests", "run.toml"))
	mentions(t, text, `from = "run.ogreplay"`, "0.1:key_press:Space;\n", "0.5:expect:state:record==2;\n")
}
