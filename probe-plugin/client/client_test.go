package client

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// The tests with real games are in the folder above; these need a game that misbehaves, or a clock.

func TestWaitForGivesUpOnAGameThatStandsStill(t *testing.T) {
	defer func(was time.Duration) { stallTimeout = was }(stallTimeout)
	stallTimeout = 20 * time.Millisecond
	for liveness, hint := range map[protocol.Liveness]string{protocol.Running: "no tick ran",
		protocol.HiddenPaused: "minimised"} {
		frozen := func(context.Context, string, json.RawMessage) (any, error) {
			return params{"ticksPerSecond": 60, "tick": 7, "loopLiveness": liveness}, nil
		}
		server, err := rpc.Listen(0, func() rpc.Handler { return frozen })
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		game, err := Attach(t.Context(), server.URL())
		if err != nil {
			t.Fatal(err)
		}
		defer game.Close()
		err = game.WaitFor(t.Context(), Seconds(1e6), func(*State) bool { return false })
		if e, ok := errors.AsType[*Error](err); !ok || e.Code != WaitForTimeout ||
			e.Evidence.Liveness == protocol.Running || !strings.Contains(e.Message, hint) {
			t.Errorf("got %v, want a hint of %q", err, hint)
		}
	}
}

func TestTickRateLeavesOutBurstsAndPauses(t *testing.T) {
	var c Client
	now, tick := time.Unix(1, 0), uint64(0)
	second := func(ticks uint64, paused bool) {
		now, tick = now.Add(time.Second), tick+ticks
		c.rates.observe(answers.Status{Tick: tick, Paused: paused}, now)
	}
	for ticks := range uint64(22) { // the first look is no sample, which leaves 1 to 21
		second(ticks, false)
	}
	c.rates.interrupt()
	second(9000, false)
	second(0, true)
	second(9000, false)
	if got, want := c.TickRate(), (TickRate{Samples: 21, P50: 11, P95: 20}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSecondsRoundUpToTicks(t *testing.T) {
	for seconds, want := range map[float64]uint64{0: 0, 0.001: 1, 0.1: 6, 0.101: 7, 4.15: 249} {
		if got, err := Seconds(seconds).ticks(60); got != want || err != nil {
			t.Errorf("%g s is %d ticks, %v; want %d", seconds, got, err, want)
		}
	}
}

func TestAnExactMatchPassesOverTheEnginesEventsUnlessItNamesThem(t *testing.T) {
	events := []protocol.Event{{Name: "og.Contact"}, {Name: "Jumped"}, {Name: "og.Contact"}}
	exact := Match{Exact: true}
	if problem := exact.compare([]string{"Jumped"}, events, 0); problem != "" {
		t.Error(problem)
	}
	if exact.compare([]string{"og.Contact", "Jumped"}, events, 0) == "" {
		t.Error("the second contact went unnoticed")
	}
}
