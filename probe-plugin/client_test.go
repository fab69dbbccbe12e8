package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/probe-plugin/client"
)

// failedWith returns an error of the client that has a code.
func failedWith(t *testing.T, code client.Code, err error) *client.Error {
	t.Helper()
	failure, ok := errors.AsType[*client.Error](err)
	if !ok || !errors.Is(err, code) {
		t.Fatalf("got %v, want %s", err, code)
	}
	return failure
}

func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestClientOnAPausedGame(t *testing.T) {
	t.Parallel()
	ctx, game := t.Context(), start(t, yard, "--no-render")
	at := func() string {
		s := must(game.State(ctx))(t)
		return fmt.Sprint("tick ", s.Tick, " x ", s.Number("facts.x"), " jumps ", s.Number("facts.jumps"))
	}
	check(t, game.Hold(ctx, "walk", client.Seconds(0.1)))
	check(t, game.Tap(ctx, "jump"))
	check(t, game.Set(ctx, "walk", client.Number(-0.5)))
	// on its last tick
	check(t, game.WaitFor(ctx, client.Ticks(4), func(s *client.State) bool { return s.Number("facts.x") <= 4 }))
	check(t, game.Tap(ctx, "jump"))
	mentions(t, at(), "tick 12 x 3.5 jumps 2")

	check(t, game.Events.Expect(ctx, client.Match{Exact: true, WithinTicks: 11}, "Jumped", "Jumped"))
	check(t, game.Events.Expect(ctx, client.Match{}, "Jumped"))
	for how, names := range map[client.Match][]string{{Exact: true}: {"Jumped"},
		{WithinTicks: 10}: {"Jumped", "Jumped"}, {}: {"Jumped", "Landed"}} {
		_ = failedWith(t, client.EventsExpectFailed, game.Events.Expect(ctx, how, names...))
	}
	check(t, game.Events.Fence(ctx))
	check(t, game.Events.Expect(ctx, client.Match{Exact: true}))
	_ = failedWith(t, client.ExpectFailed, game.Expect(ctx, "state:jumps==3"))

	var beats []uint64
	tick := must(game.FastForward(ctx, client.Ticks(700),
		client.Forward{Heartbeat: func(done, _ uint64) { beats = append(beats, done) }}))(t)
	if tick != 712 || !slices.Equal(beats, []uint64{300, 600, 700}) {
		t.Errorf("fast-forwarded to %d with heartbeats at %v", tick, beats)
	}
}

func TestClientErrorsHaveCodes(t *testing.T) {
	t.Parallel()
	ctx, game := t.Context(), start(t, yard, "--no-render")
	for _, budget := range []client.Budget{{}, client.Ticks(-1), client.Seconds(math.NaN())} {
		_ = failedWith(t, client.WaitForInvalidBudget, game.WaitFor(ctx, budget, func(*client.State) bool {
			return true
		}))
	}
	missing := failedWith(t, client.StateProviderNotFound,
		game.WaitFor(ctx, client.Ticks(9), func(s *client.State) bool { return s.Bool("bag.full") }))
	unknown := failedWith(t, client.CommandNotRegistered, game.Command(ctx, "dance"))
	mentions(t, fmt.Sprint(missing.Registered, unknown.Registered), "[facts luck]", "scatter sulk")
	for want, holds := range map[string]func(*client.State) bool{
		"did you mean jumps?": func(s *client.State) bool { return s.Number("facts.jmups") != 1 },
		"not of the type":     func(s *client.State) bool { return !s.Bool("facts.jumps") },
	} {
		mentions(t, failedWith(t, client.StateProviderNotFound, game.WaitFor(ctx, client.Ticks(0), holds)).Message,
			want)
	}
	check(t, game.WaitFor(ctx, client.Ticks(0), func(s *client.State) bool {
		return !s.Read("facts.foe", new(string))
	}))
	mentions(t, game.Events.Expect(ctx, client.Match{}, "Jumpd").Error(), "did you mean Jumped?")
	_ = failedWith(t, client.CommandArgsInvalid, game.Command(ctx, "scatter", "many"))
	_ = failedWith(t, client.CommandFailed, game.Command(ctx, "sulk"))
	_ = failedWith(t, client.Refused, game.Tap(ctx, "fly"))

	attached := must(client.Attach(ctx, game.URL))(t)
	defer attached.Close()
	mentions(t, attached.Command(ctx, "dance").Error(), "may predate")
	if strings.Contains(unknown.Error(), "predate") {
		t.Error("a game that the client started cannot predate a command")
	}

	do[bool](t, game, "set", `{"path": "Menu.open", "value": true}`)
	check(t, game.Wait(ctx, client.Ticks(2)))
	gated := failedWith(t, client.InputGated, game.Tap(ctx, "jump"))
	mentions(t, gated.Action+" "+gated.Reason, "jump ", "menu")
}

func TestTheFailureBlock(t *testing.T) {
	t.Parallel()
	ctx, game := t.Context(), startDrawn(t, yard)
	for range 10 {
		check(t, game.Tap(ctx, "jump"))
		check(t, game.Wait(ctx, client.Ticks(1)))
	}
	do[any](t, game, "expect", `{"what": "state:x==1"}`)
	do[bool](t, game, "set", fmt.Sprintf(`{"path": "Menu.name", "value": %q}`, strings.Repeat("é", 3000)))
	err := failedWith(t, client.WaitForTimeout, game.WaitFor(ctx, client.Seconds(0.5), func(s *client.State) bool {
		return s.Number("luck.Luck") > 1
	}))
	mentions(t, err.Error(),
		"assisted state, which no player sees: luck", "0.5 simulated seconds", "0.50 s simulated in", "tick:       50",
		`return s.Number("luck.Luck") > 1`, `"facts[observable]":{"jumps":10`, "[truncated]",
		`tick 18 Jumped {"count":10}`, "state:x==1")
	if f := err.Evidence; len(f.Events) != 8 || len(f.State.Text) > 4096 ||
		readPNG(t, *f.Screenshot).Bounds().Dx() != 1280 {
		t.Errorf("%d events, %d bytes of state", len(f.Events), len(f.State.Text))
	}
}

func TestClientOnARunningGame(t *testing.T) {
	t.Parallel()
	ctx, game := t.Context(), start(t, yard, "--no-render")
	do[bool](t, game, "resume", "{}")
	must(game.FastForward(ctx, client.Seconds(60), client.Forward{Render: client.RenderNone}))(t)

	// A hold that is cancelled once the hero has moved must still let go.
	watcher := must(client.Attach(ctx, game.URL))(t)
	defer watcher.Close()
	holding, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		_ = watcher.WaitFor(ctx, client.Seconds(600), func(s *client.State) bool { return s.Number("facts.x") > 40 })
	}()
	if err := game.Hold(holding, "walk", client.Seconds(600)); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	check(t, watcher.Wait(ctx, client.Ticks(2)))
	stopped := must(watcher.State(ctx))(t).Number("facts.x")
	_ = failedWith(t, client.WaitForTimeout, watcher.WaitFor(ctx, client.Ticks(10), func(s *client.State) bool {
		return s.Number("facts.x") != stopped
	}))
}
