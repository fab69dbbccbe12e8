package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
	"github.com/ogkernel/ogkernel/probe-plugin/playtest"
)

var sessions = flag.Int("sessions", 2, "how many seeds TestSeededFaultsGiveNoDesync plays")

func play(t *testing.T, p playtest.Playtest) playtest.Result {
	t.Helper()
	return playtest.Options{Kernel: plugintest.Program(t, "ogkernel"), Args: []string{"--no-render"}}.Test(t, p)
}

// The room is on simulated time, so even what each player sees of a fault is the same in every run.
func TestStallsDropsAndReturnsGiveTheSameResultEveryTime(t *testing.T) {
	t.Parallel()
	var ends [2][2]string
	for i := range ends {
		result := play(t, playtest.Playtest{
			Set: []string{"plugins.net.config.link.delay=30", "plugins.net.config.link.jitter=30"},
			Room: &playtest.Room{Players: 2, Ticks: 200, Commands: []string{
				"0.3:key_down:ArrowRight; 0.5:room_stall:0.7; 1:key_up:ArrowRight;" +
					"1.7:expect:entity:p1:Skater.absent==true",
				"0.3:key_down:ArrowLeft; 1.2:room_drop:0.5; 3.2:expect:entity:p1:Skater.absent==false",
			}},
		})
		if l := result.Peers[0].Lockstep; l.Joins != 2 || *l.Player != 1 {
			t.Errorf("the player who dropped: %+v", l)
		}
		ends[i] = [2]string{result.Hash, result.Peers[0].Hash}
	}
	if ends[0] != ends[1] {
		t.Errorf("the whole hashes are %v, and then %v", ends[0], ends[1])
	}
}

// Real processes play, stall, drop out and come back. A playtest fails on a desync.
func TestSeededFaultsGiveNoDesync(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*sessions) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			result := play(t, troubledMatch(seed))
			for seat, run := range append([]*playtest.Run{result.Run}, result.Peers...) {
				l := run.Lockstep
				if run.NetHash != result.NetHash || l.Player == nil || *l.Player != seat {
					t.Errorf("the player of seat %d ends in %s, and the first in %s: %+v",
						seat, run.NetHash, result.NetHash, l)
				}
			}
		})
	}
}

// troubledMatch has faults for its first second and a half, and then time for everyone to come back.
func troubledMatch(seed uint64) playtest.Playtest {
	random := rand.New(rand.NewPCG(seed, 0))
	room := &playtest.Room{Players: 2 + random.IntN(2), Ticks: 300}
	for range room.Players {
		var steps []string
		for at := 0.2; at < 1.5; at += 0.05 + 0.2*random.Float64() {
			steps = append(steps, fmt.Sprintf("%.2f:%s", at, anyAction(random)))
		}
		steps = append(steps, "4.9:expect:entity:p0:Skater.absent==false")
		room.Commands = append(room.Commands, strings.Join(steps, ";"))
	}
	return playtest.Playtest{Seed: &seed, Room: room, Set: []string{
		"plugins.net.config.lobby=wait",
		"plugins.net.config.mode=" + []string{"rollback", "lockstep"}[seed%2],
		fmt.Sprint("plugins.net.config.link.delay=", random.IntN(60)),
		fmt.Sprint("plugins.net.config.link.jitter=", random.IntN(40)),
	}}
}

func anyAction(random *rand.Rand) string {
	keys := []string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space"}
	key := keys[random.IntN(len(keys))]
	switch choice := random.IntN(10); {
	case choice == 0:
		return fmt.Sprintf("room_drop:%.2f", 0.4*random.Float64())
	case choice == 1:
		return fmt.Sprintf("room_stall:%.2f", 0.6*random.Float64())
	case choice < 7:
		return "key_down:" + key
	}
	return "key_up:" + key
}
