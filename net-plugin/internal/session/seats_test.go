package session

import (
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
)

// everywhere runs a test in both modes, on a relay and on a dedicated server.
func everywhere(t *testing.T, test func(t *testing.T, sim *simulation, config Config)) {
	t.Run("relay", func(t *testing.T) { bothModes(t, test) })
	t.Run("server", func(t *testing.T) { served(t, test) })
}

func served(t *testing.T, test func(t *testing.T, sim *simulation, config Config)) {
	bothModes(t, func(t *testing.T, sim *simulation, config Config) {
		sim.keep()
		test(t, sim, config)
	})
}

// history spells what n saw of a seat, a letter for each stretch: played, away or empty.
func history(n *node, seat int) (letters string) {
	for tick := n.session.Status().StartTick; tick < n.world.tick; tick++ {
		letter := "p"
		switch n.turns[tick].Seats[seat].State {
		case plugins.SeatAway:
			letter = "a"
		case plugins.SeatAbsent:
			letter = "e"
		default:
		}
		if letters == "" || letters[len(letters)-1:] != letter {
			letters += letter
		}
	}
	return letters
}

func TestAHeldSeatGoesBackToItsPlayerAlone(t *testing.T) {
	everywhere(t, func(t *testing.T, sim *simulation, config Config) {
		a, b := sim.add(config, 10*ms, 0, 900), sim.add(config, 10*ms, 0, 900)
		sim.runFor(time.Second)
		watcher := sim.add(config, 10*ms, 0, 900)
		sim.runFor(time.Second)
		b.kill()
		sim.runFor(5 * time.Second)
		if held := watcher.session.Status().Held; len(held) != 1 || held[0].Seat != 1 ||
			held[0].Left.Round(time.Second) != 15*time.Second {
			t.Errorf("after 5 s of 20, the held seats are %+v", held)
		}
		b = b.revive()
		sim.run(func() bool { return a.world.tick > 800 })
		if b.session.Status().Seat != 1 || watcher.session.Status().Seat != noSeat || history(a, 1) != "pap" {
			t.Errorf("the seat went %q: %+v", history(a, 1), watcher.session.Status())
		}
		sim.finish()
		together(t, a, b, watcher)
	})
}

func TestAHoldRunsOut(t *testing.T) {
	everywhere(t, func(t *testing.T, sim *simulation, config Config) {
		a, b := sim.add(config, 10*ms, 0, 1600), sim.add(config, 10*ms, 0, 1600)
		sim.runFor(time.Second)
		watcher := sim.add(config, 10*ms, 0, 1600)
		sim.runFor(time.Second)
		b.kill()
		sim.finish()
		together(t, a, watcher)
		if watcher.session.Status().Seat != 1 || history(a, 1) != "paep" {
			t.Errorf("the seat went %q: %+v", history(a, 1), watcher.session.Status())
		}
	})
}

func TestAWatcherKeepsTheWorldForTheOnlyPlayer(t *testing.T) {
	sim := newSimulation(t, 1)
	config := Config{Players: 1, Delay: 2}
	a := sim.add(config, ms, 0, 600)
	sim.runFor(time.Second)
	watcher := sim.add(config, ms, 0, 600)
	sim.runFor(time.Second)
	a.kill()
	sim.runFor(2 * time.Second)
	a = a.revive()
	sim.runFor(time.Second)
	status := a.session.Status()
	if status.Seat != 0 || status.StartTick < 100 || watcher.session.Status().Seat != noSeat {
		t.Errorf("%+v", status)
	}
}

func TestAWaitSaysWhoAndHowLongAndCanBeEnded(t *testing.T) {
	everywhere(t, func(t *testing.T, sim *simulation, config Config) {
		config.Players = 3
		a, b, c := sim.add(config, 10*ms, 0, 600), sim.add(config, 10*ms, 0, 600), sim.add(config, 10*ms, 0, 600)
		sim.runFor(time.Second)
		c.frozen = sim.now + 6*time.Second
		sim.runFor(3 * time.Second)
		status := a.session.Status()
		if status.Waited.Round(time.Second) != 3*time.Second ||
			status.Seated[0].Awaited || status.Seated[1].Awaited || !status.Seated[2].Awaited {
			t.Errorf("%+v", status)
		}
		stalled := a.world.tick
		a.session.Drop(b.link.Peer) // who keeps nobody waiting
		a.session.Drop(c.link.Peer)
		sim.runFor(time.Second)
		if a.world.tick < stalled+40 {
			t.Errorf("a second later, the match has gone from tick %d to %d", stalled, a.world.tick)
		}
		sim.finish()
		together(t, a, b, c)
		if history(a, 1) != "p" || history(a, 2) != "pap" {
			t.Errorf("the seats went %q and %q", history(a, 1), history(a, 2))
		}
	})
}

func TestAWaitForOurOwnLinkIsLaidToUs(t *testing.T) {
	sim := newSimulation(t, 1)
	a := sim.add(rollback, 10*ms, 0, 600)
	sim.add(rollback, 10*ms, 0, 600)
	sim.runFor(time.Second)
	a.link.cut = true // and nobody knows yet
	sim.runFor(2 * time.Second)
	if seated := a.session.Status().Seated; !seated[0].Awaited || seated[1].Awaited {
		t.Errorf("%+v", seated)
	}
}
