package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

func TestEachMistakeFailsWithItsFix(t *testing.T) {
	t.Parallel()
	mistakes := [][2]string{ // a step, and part of why it fails
		{"0:key_dwon:Space", "did you mean key_down?"},
		{"0:key_down:Spcae", "did you mean Space?"},
		{"0:key_press:Shfit+KeyA", "did you mean Shift?"},
		{"0:hold_until:ArowRight:9:state:x>1", "did you mean ArrowRight?"},
		{"0:hold_until:wakl:9:state:x>1", "did you mean walk?"},
		{"0:teleport:heor:1,2", "did you mean hero?"},
		{"0:set:hero.Hero.sped=1", "did you mean speed?"},
		{"0:action:jupm:true", "did you mean jump?"},
		{"0:pause:2", "write pause"},
		{"0:click:Done", "no UI element in sight"},
		{"0:restore:never", "no snapshot"},
		{"0:sulk", "not today"},
		{"0:load_world:nowhere", "nowhere"},
		{"0:save_world:a b", "cannot name a save"},
		{"0:try:sluk", "did you mean sulk?"},
		{"0:expect:event:Jmuped:0", "did you mean Jumped?"},
		{"0:expect:state:jmups!=1", "did you mean jumps?"},
		{"0:expect:entity:hero:og.Trnasform.position.x!=1", "did you mean og.Transform?"},
		{"0:expect:state:jumps!=O", "write a number"},
		{"0.1:quit", ""},
		{"1:expect:state:x==0", "the run ended before"},
		{"1:key_up:Space", ""},
		{"1:key_up:Spcae", "did you mean Space?"},
		{"1:screenshto", "did you mean screenshot?"},
	}
	script, want := "", []string{"did you mean scatter?"}
	for _, mistake := range mistakes {
		script += mistake[0] + ";"
		if mistake[1] != "" {
			want = append(want, mistake[1])
		}
	}
	r := play(t, script, "--setup", "scater:1:1")
	if r.Status != 1 || r.expectations.Failed != len(want) || r.expectations.Passed != 0 {
		t.Fatalf("want %d failures: %v", len(want), r.Result)
	}
	for i, result := range r.expectations.Results {
		mentions(t, result.String(), want[i])
	}
}

func TestChecksAfterASetupThatEndsTheRunFail(t *testing.T) {
	t.Parallel()
	if r := play(t, "0:expect:state:x==0", "--setup", "quit"); r.Status != 1 || r.expectations.Failed != 1 {
		t.Error(r.Result)
	}
}

func TestWhatIsNoMistakeDoesNotFail(t *testing.T) {
	t.Parallel()
	r := play(t, `0:set:hero.Hero.speed=0; 0:set:hero.Hero.lives=0; 0:expect:state:pace==NaN; 0:expect:state:jumps==0;
		0:tape; 0:window; 0:try:sulk; 0:try:click:Skip`)
	if r.Status != 0 || r.expectations.Passed != 2 || len(r.Warnings) != 2 {
		t.Error(r.Result)
	}
	mentions(t, r.Stdout, "tape: no renderer")
}

func TestAClientCannotTakeBackTheRunsOwnFailure(t *testing.T) {
	t.Parallel()
	kernel := plugintest.Start(t, plugintest.Command(t,
		"--config", yard, "--headless", "--no-render", "--paused", "--port", "0", "--setup", "expect:state:x==1"))
	game := attach(t, kernel, kernel.Line("probe: "))
	taken := do[protocol.ExpectReport](t, game, "expectations", "{}")
	do[any](t, game, "commands", `{"script": "0:quit"}`)
	if r := kernel.Wait(); taken.Failed != 1 || r.Status != 1 {
		t.Error(taken, r)
	}
}

func TestAReplayPlaysToItsEndAndEnds(t *testing.T) {
	t.Parallel()
	replay := filepath.Join(t.TempDir(), "walk.ogreplay")
	recorded := play(t, "0:key_down:ArrowRight; 0.2:key_press:Space", "--ticks", "30", "--record", replay)
	for flags, status := range map[string]int{
		"--commands 0.1:expect:state:x==6":              0,
		"--commands 0.1:pause;0.5:expect:state:x==30":   0,
		"--commands 0:advance:3600":                     0,
		"--commands 0:invariant:state:x>=0":             0,
		"--commands 0:until:9000:state:x>30":            1,
		"--commands 60:expect:state:x>0":                1,
		"--paused --setup dump_world":                   0,
		"--port 0":                                      0,
		"--inspect --commands 0.1:expect:state:jumps<1": 0,
	} {
		args := []string{"--config", yard, "--headless", "--no-render", "--json", "--replay", replay}
		r := plugintest.Run(t, append(args, strings.Fields(flags)...)...)
		if fmt.Sprint(r.Status, r.Tick, r.Hash) != fmt.Sprint(status, 30, recorded.Hash) {
			t.Errorf("%s: want status %d at the recorded end, %s: %v", flags, status, recorded.Hash, r)
		}
	}
}

func TestASweepKeepsTheFuture(t *testing.T) {
	t.Parallel()
	game := start(t, yard, "--no-render") // so that it is refused, but only after its patch
	hash := func() string { return do[struct{ Hash string }](t, game, "dump", "{}").Hash }
	do[any](t, game, "commands", `{"script": "0.3:key_down:ArrowRight"}`)
	do[int](t, game, "advance", `{"steps": 40}`)
	end := hash()
	do[bool](t, game, "seek", `{"tick": 10}`)
	middle := hash()
	sweep := map[string]any{"id": "hero", "parameter": "Hero.speed", "values": []int{5}, "steps": 3}
	check(t, game.Call(t.Context(), "sweep", sweep, nil))
	after := hash()
	do[bool](t, game, "seek", `{"tick": 40}`)
	if after != middle || hash() != end {
		t.Errorf("the hashes were %s and %s, and are %s and %s", middle, end, after, hash())
	}
}
