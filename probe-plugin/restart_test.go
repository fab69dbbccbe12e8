package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/client"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// killProbe kills the probe's process, and returns a client of the next one.
func killProbe(t *testing.T, kernel *plugintest.Process, game *client.Client) *client.Client {
	t.Helper()
	slots := do[[]plugins.Slot](t, game, "plugins", "{}")
	probe := slots[slices.IndexFunc(slots, func(s plugins.Slot) bool { return s.Slot == "probe" })]
	check(t, must(os.FindProcess(probe.PID))(t).Kill())
	kernel.Until("the connection ends", func() bool { return game.Call(t.Context(), "version", nil, nil) != nil })
	return attach(t, kernel, game.URL)
}

func TestAScriptSurvivesTheProbesDeath(t *testing.T) {
	t.Parallel()
	const script = `0:scatter:5:10; 0:key_down:Space; 0:invariant:state:x>=0;
		0.5:key_down:ArrowRight; 0.5:expect:state:jumps==1; 0.5:pause;
		1:expect:state:x==30; 1:expect:event:Jumped:1; 1:quit`
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", yard, "--headless", "--no-render", "--json",
		"--port", "0", "--commands", script))
	game := attach(t, kernel, kernel.Line("probe: "))
	kernel.Until("the script pauses", func() bool { return do[answers.Status](t, game, "status", "{}").Paused })
	game = killProbe(t, kernel, game)
	if restarts := do[protocol.Evidence](t, game, "evidence", "{}").Restarts; len(restarts) != 1 {
		t.Errorf("the evidence lists the restarts %q", restarts)
	}
	do[bool](t, game, "resume", "{}")
	var got launch.Summary
	check(t, kernel.Wait().Decode(&got))
	want := play(t, strings.Replace(script, "0.5:pause;", "", 1)).passes(t, 4)
	if got.Hash != want.Hash || got.Expectations.Passed != 4 {
		t.Errorf("ended with %+v, want hash %s and 4 passed", got, want.Hash)
	}
}

// The script is nearly all edits, so the probe dies just before or just after one.
func TestNoEditIsLostOrDoubledByADeath(t *testing.T) {
	t.Parallel()
	const edits = 600
	script := "0.1:help:begun.txt;" + strings.Repeat("0.1:scatter:1:4;", edits)
	cmd := plugintest.Command(t, "--config", yard, "--headless", "--no-render", "--paused", "--port", "0", "--commands",
		script)
	kernel := plugintest.Start(t, cmd)
	game := attach(t, kernel, kernel.Line("probe: "))
	do[bool](t, game, "resume", "{}")
	kernel.Until("the edits begin", func() bool {
		_, err := os.Stat(filepath.Join(cmd.Dir, "out", "begun.txt"))
		return err == nil
	})
	if got := do[inspect.WorldDump](t, killProbe(t, kernel, game), "dump", "{}").Entities; got != 1+edits {
		t.Errorf("there are %d entities, want the hero and %d", got, edits)
	}
}

// The hero jumps in a tick that the clock runs, so no step saves the cursor after it.
func TestNoEventIsLostByADeath(t *testing.T) {
	t.Parallel()
	kernel := plugintest.Start(t, plugintest.Command(t,
		"--config", yard, "--headless", "--no-render", "--json", "--paused", "--port", "0",
		"--commands", "0:key_down:Space; 50:expect:event:Jumped:1; 50:quit"))
	game := attach(t, kernel, kernel.Line("probe: "))
	slots := do[[]plugins.Slot](t, game, "plugins", "{}")
	probe := must(os.FindProcess(slots[slices.IndexFunc(slots,
		func(s plugins.Slot) bool { return s.Slot == "probe" })].PID))(t)
	do[bool](t, game, "resume", "{}")
	time.Sleep(50 * time.Millisecond) // less than the cursor's delay, so that the jump is most likely not in it
	check(t, probe.Kill())
	kernel.Until("the connection ends", func() bool { return game.Call(t.Context(), "version", nil, nil) != nil })
	game = attach(t, kernel, game.URL)
	do[uint64](t, game, "advance", `{"steps": 3600}`)
	if r := kernel.Wait(); r.Status != 0 {
		t.Error(r)
	}
}
