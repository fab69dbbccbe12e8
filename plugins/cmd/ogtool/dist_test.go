package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

func TestEngineWorksAwayFromTheCheckout(t *testing.T) {
	t.Parallel()
	game := newProject(t)
	game.expect(0, "", "link")
	// The programs have been built, and squeezing them hard would show nothing more.
	dir := t.TempDir()
	shell(t, plugintest.Root(), fmt.Sprintf("GZIP=-1 make -s -o build dist DIST=%q", dir))

	// The same game, on the machine of a colleague who has only the archive.
	out := shell(t, dir, fmt.Sprintf(`unset OG_BIN; mkdir 'my engine'
		tar xzf *.tar.gz -C 'my engine' --strip-components=1; ln -s "$PWD/my engine/bin/ogkernel" og
		mv %q game; cd game; ../og test; cat go.work
		../og new ../second; ../og --config ../second/game.toml --headless --ticks 10`, game.dir))
	if !strings.Contains(out, "1 passed, 0 failed") || !strings.Contains(out, "tick 10 hash") ||
		!strings.Contains(out, dir+"/my engine") {
		t.Errorf("the games printed %s", out)
	}
}
