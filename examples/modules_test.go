package examples_test

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

// TestModuleExamples plays the playtests of the 2D modules' examples, re-simulating every tick.
func TestModuleExamples(t *testing.T) {
	for _, name := range []string{
		"breakout", "camera", "flipbook", "particles", "path", "physics", "rig2d", "tilemap", "timeline", "tween",
		"video",
	} {
		t.Run(name, func(t *testing.T) {
			playtest.Options{
				Manifest: plugintest.Example(name), Kernel: plugintest.Program(t, "ogkernel"), Out: t.TempDir(),
				Args: []string{"--verify"},
			}.TestFiles(t)
		})
	}
}
