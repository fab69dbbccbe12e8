package main

import (
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

func TestAPlaytestInARoom(t *testing.T) {
	t.Parallel()
	const check = "2:dump_desync:desync.json"
	result := optionsFor(t, plugintest.Example("duel"), "--no-render").Test(t, playtest.Playtest{
		Commands: check, Store: "keep",
		Room: &playtest.Room{Players: 2, Ticks: 120, Commands: []string{"", "1:key_down:ArrowLeft;" + check}},
		Then: []playtest.Relaunch{{Commands: check}},
	})
	for i, run := range []*playtest.Run{result.Run, result.Then[0]} {
		if peer := run.Peers[0]; peer.NetHash != run.NetHash || peer.Hash == run.Hash ||
			*run.Lockstep.Peer >= *peer.Lockstep.Peer {
			t.Errorf("stage %d: %+v and %+v", i, run, peer)
		}
		mentions(t, must(run.Peers[0].Text("desync.json"))(t), `"desync": false`)
	}
}
