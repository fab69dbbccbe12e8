package main

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestBothScenesDrawWithoutAWarning(t *testing.T) {
	result := plugintest.Play(t, plugintest.Example("lanterns"), "--out", t.TempDir(), "--commands",
		"0.1:screenshot:crypt.png;0.2:key_down:Space;0.3:key_up:Space;1.3:screenshot:shapes.png;"+
			"1.4:key_down:Space;1.6:screenshot:smoke.png")
	if len(result.Warnings) > 0 || len(result.Outputs) != 3 {
		t.Errorf("got %v", result)
	}
}
