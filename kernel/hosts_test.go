//go:build linux

package kernel

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestOnlyTheProcessHostHasATransport(t *testing.T) {
	t.Parallel()
	hasTransport := func(args ...string) bool {
		cmd := exec.Command("go", append([]string{"list", "-deps"}, args...)...)
		cmd.Dir = plugintest.Root()
		list := string(must(cmd.Output()))
		return strings.Contains(list, "grpc") || strings.Contains(list, "protobuf") ||
			strings.Contains(list, "go-plugin")
	}
	if !hasTransport("./examples/skyhop") {
		t.Error("a game's own process has none")
	}
	if hasTransport("./internal/contract", "./kernel/internal/loop", "./kernel/internal/run", "./kernel/linked") {
		t.Error("the contract, the loop or the linked host has one")
	}
	if hasTransport("-tags=oglinked", "./examples/skyhop", "./probe-plugin/probe", "./net-plugin/peer",
		"./trace-plugin/tracer") {
		t.Error("a linked game has one")
	}
}

func TestSkyhopAndItsPluginsRunLinked(t *testing.T) {
	t.Parallel()
	skyhop := plugintest.Example("skyhop")
	args := append([]string{"--audio", "run.wav", "--trace", "run.json"}, skyhopScript...)
	want, got := plugintest.Play(t, skyhop, args...), plugintest.Play(t, skyhop, append(args, "--linked")...)
	if got.Hash != want.Hash || got.Tier != want.Tier || len(got.Plugins) != len(want.Plugins) ||
		len(got.Warnings) > 0 {
		t.Fatalf("as processes: %v\nlinked: %v", want, got)
	}
	for _, plugin := range got.Plugins {
		if plugin.PID != got.Plugins[0].PID {
			t.Errorf("plugin %s has a process of its own", plugin.Slot)
		}
	}
	if exec.Command("cmp", filepath.Join(want.Dir, "run.wav"), filepath.Join(got.Dir, "run.wav")).Run() != nil {
		t.Error("the two hosts sound different")
	}
}

func TestAPluginThatCannotBeLinkedIsRefusedByName(t *testing.T) {
	t.Parallel()
	r := plugintest.Run(t, "--config", plugintest.Example("hello"), "--linked", "--headless", "--set",
		"plugins.map.command=node")
	wantFailure(t, r, 2, "plugin-unlinkable", "plugin map", "node")
}

// The replay holds a hash for each tick, so this compares them all.
func TestWebAssemblyPlaysADesktopReplay(t *testing.T) {
	t.Parallel()
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("it needs Node")
	}
	skyhop, replay := plugintest.Example("skyhop"), filepath.Join(t.TempDir(), "run.ogreplay")
	want := plugintest.Play(t, skyhop, "--no-render", "--setup", "level:1", "--commands", hops(), "--ticks", "3000",
		"--record", replay)
	built := plugintest.Run(t, "build", "--config", skyhop, "--platform", "js-wasm")
	if built.Status != 0 {
		t.Fatal(built)
	}
	goroot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	cmd := exec.Command(node, filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js"),
		strings.TrimSpace(built.Stdout),
		skyhop, "run.headless=true", "run.json=true", "run.replay="+replay)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"OG_PATIENCE=10"} // its arguments and environment must fit 12 KB
	if got := plugintest.Start(t, cmd).Wait(); got.Status != 0 || got.Hash != want.Hash || got.Tick != 3000 ||
		len(got.Warnings) > 0 {
		t.Errorf("want %s's hash %s, and its float fingerprint: %v", runtime.GOARCH, want.Hash, got)
	}
}
