//go:build unix

package examples_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

var pileTicks = flag.Uint64("pile-ticks", 120, "how long the piles of bodies are played in a room")

// The peers compare their hashes of every tick, and a playtest fails if they differ. That rollback also ends where
// lockstep does shows that they do not merely go wrong alike.
func TestAPileOfBodiesNeverDesyncsInARollbackRoom(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"joints", "rigid3d"} {
		t.Run(name, func(t *testing.T) {
			want, got := playPile(t, name, "lockstep"), playPile(t, name, "rollback")
			for _, run := range []*playtest.Run{got.Run, got.Peers[0]} {
				l := run.Lockstep
				t.Logf("%d ticks, %d rollbacks, %d ticks run again", run.Tick, l.Rollbacks, l.Resimulated)
				if run.NetHash != want.NetHash || run.Entities < 500 || uint64(l.Resimulated) < run.Tick/10 {
					t.Errorf("%d entities end in %s, and in lockstep in %s", run.Entities, run.NetHash, want.NetHash)
				}
			}
		})
	}
}

// playPile has two peers, 150 ms apart, keep pressing keys that the other cannot guess.
func playPile(t *testing.T, example, mode string) playtest.Result {
	room := &playtest.Room{Players: 2, Ticks: *pileTicks}
	for place, key := range []string{"ArrowRight", "ArrowLeft"} {
		var script strings.Builder
		period := uint64(30 + 7*place) // ticks
		for tick := period / 2; tick+period/2 < room.Ticks; tick += period {
			down, up := float64(tick)/60, float64(tick+period/2)/60
			fmt.Fprintf(&script, "%.3f:key_down:%s; %.3f:key_up:%s;", down, key, up, key)
		}
		room.Commands = append(room.Commands, script.String())
	}
	options := playtest.Options{
		Kernel: plugintest.Program(t, "ogkernel"), Manifest: plugintest.Example(example), Args: []string{"--no-render"},
	}
	return options.Test(t, playtest.Playtest{
		Setup: []string{"pile:500"},
		Room:  room,
		Set: []string{
			"plugins.net.config.mode=" + mode, "plugins.net.config.lobby=wait", "plugins.net.config.link.delay=75",
		},
		Check: func(run *playtest.Run, checks *playtest.Checks) {
			checks.Equal("the peers' shared hashes", run.NetHash, run.Peers[0].NetHash)
		},
	})
}
