// Package heatmap tests the plugin in this folder, which is written in JavaScript.
package heatmap

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestHeatmap(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("it needs Node.js and npm")
	}
	if _, err := os.Stat("node_modules"); err != nil {
		out, err := exec.Command("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts").CombinedOutput()
		if err != nil {
			t.Fatalf("npm install: %v\n%s", err, out)
		}
	}
	script, _ := filepath.Abs("heatmap.js")
	t.Run("contract", func(t *testing.T) { plugintest.Conform(t, "node", "", script) })

	// The ball of hello is steered right at 500 units a second, so it crosses a column of 100 every 12 ticks.
	r := plugintest.Play(t, plugintest.Example("hello"), "--no-render", "--ticks", "58", "--commands",
		"0:key_down:ArrowRight",
		"--set", "plugins.heatmap.command=node", "--set", fmt.Sprintf("plugins.heatmap.args=[%q]", script),
		"--set", `plugins.heatmap.config={entity="ball", cell=100.01, every=1}`)
	text, err := os.ReadFile(filepath.Join(r.Dir, "out", "heatmap.json"))
	var heat struct{ Cells [][3]int }
	if err != nil || json.Unmarshal(text, &heat) != nil {
		t.Fatal(err, r)
	}
	var columns [5]int
	for _, cell := range heat.Cells {
		columns[cell[0]] += cell[2]
	}
	if want := [5]int{13, 12, 12, 12, 10}; columns != want {
		t.Errorf("the ticks spent in each column are %v, want %v", columns, want)
	}
}
