package main

import (
	"os"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestEngineWorksAwayFromTheCheckout builds the engine again twice over, so it runs only with OG_DIST=1.
func TestEngineWorksAwayFromTheCheckout(t *testing.T) {
	if os.Getenv("OG_DIST") == "" {
		t.Skip("OG_DIST is not set")
	}
	dir := t.TempDir()
	shell(t, dir, "git clone -q 'file://"+plugintest.Root()+"' clone; make -s -C clone dist")
	shell(t, dir, "clone/bin/ogkernel new game; cd game; ../clone/bin/ogkernel test")
	// The same game, on a colleague's machine, where the engine is the archive and the clone is not.
	out := shell(t, dir,
		`mkdir 'my engine'; tar xzf clone/dist/*.tar.gz -C 'my engine' --strip-components=1; rm -rf clone
		ln -s "$PWD/my engine/bin/ogkernel" og; cd game; ../og test
		../og new ../second; ../og --config ../second/game.toml --headless --ticks 10`)
	if !strings.Contains(out, "tick 10 hash") {
		t.Errorf("the new game printed %s", out)
	}
}
