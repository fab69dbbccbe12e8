package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestOurPluginsConform(t *testing.T) {
	t.Parallel()
	for slot, program := range map[string]string{
		"render": "render-gl", "audio": "audio-sdl", "probe": "probe-plugin", "trace": "trace-plugin",
		"net":  "net-plugin",
		"game": filepath.Join(plugintest.Root(), "examples", "hello"),
	} {
		t.Run(slot, func(t *testing.T) { plugintest.Conform(t, program, slot) })
	}
}

func TestBrokenPluginsFailByTheirRule(t *testing.T) {
	t.Parallel()
	broken, _ := filepath.Abs("testdata/broken")
	for _, rule := range []string{
		"negotiation", "start", "ticks", "restore", "deadlines", "restart", "shutdown", "audio-listen", "render-frame",
	} {
		t.Run(rule, func(t *testing.T) {
			r := plugintest.Run(t, "conform", broken, rule)
			if r.Status != 1 || !strings.Contains(r.Stdout, "FAIL  "+rule) {
				t.Errorf("want status 1, and the rule named: %v", r)
			}
			if first := strings.Index(r.Stdout, "FAIL"); first != strings.Index(r.Stdout, "FAIL  "+rule) {
				t.Errorf("it fails an earlier rule: %v", r)
			}
		})
	}
}

func TestNewPluginPassesItsOwnTest(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my plügin")
	made := plugintest.Run(t, "new", "--plugin", dir)
	if made.Status != 0 || !strings.Contains(made.Stdout, "[plugins.my-pl-gin]") {
		t.Fatal(made)
	}
	source := project{t, dir}.read("main.go")
	if strings.Contains(source, "tally") || !strings.Contains(source, `Name: "my-pl-gin"`) {
		t.Errorf("the plugin does not have its folder's name:\n%s", source)
	}
	r := plugintest.Start(t, goCommand(t, dir, "test", ".")).Wait()
	if r.Status != 0 || !strings.HasPrefix(r.Stdout, "ok") {
		t.Errorf("go test: %v", r)
	}
	for _, slot := range []string{"plain", "audio", "render"} {
		source, err := scaffolds.ReadFile("internal/scaffold/" + slot + "/main.go")
		if lines := strings.Count(string(source), "\n"); err != nil || lines >= 60 {
			t.Errorf("the %s scaffold has %d lines (%v)", slot, lines, err)
		}
		if slot != "plain" {
			t.Run(slot, func(t *testing.T) { plugintest.Conform(t, "internal/scaffold/"+slot, slot) })
		}
	}
}
