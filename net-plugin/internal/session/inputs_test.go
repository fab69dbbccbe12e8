package session

import (
	"math"
	"testing"
	"time"
)

func TestInputDelayFollowsTheLinkAndLosesNoOneShot(t *testing.T) {
	sim := newSimulation(t, 1)
	config := lockstep
	config.Adaptive = true
	slow, fast := sim.add(config, 75*ms, 0, math.MaxInt), sim.add(config, ms, 0, math.MaxInt)
	ticksIn := func(d time.Duration) uint64 {
		before := slow.world.tick
		sim.runFor(d)
		return slow.world.tick - before
	}
	sim.runFor(8 * time.Second)
	// 150 ms is a little over 9 ticks, and sending costs one more.
	ran := ticksIn(10 * time.Second)
	delays := [2]int{slow.session.Status().Delay, fast.session.Status().Delay}
	if ran < 590 || delays != [2]int{11, 2} {
		t.Errorf("10 s ran %d ticks, with delays of %v", ran, delays)
	}
	slow.link.delay = ms
	sim.runFor(5 * time.Second)
	if got := slow.session.Status().Delay; got != 2 {
		t.Errorf("on a fast link again, the delay is %d", got)
	}
	used := 0
	for tick := fast.session.Status().StartTick; tick < fast.world.tick; tick++ {
		used += oneIf(len(fast.turns[tick].Seats[slow.session.Status().Seat].Record) == 2)
	}
	if lost := slow.oneShots - used; used < 20 || lost < 0 || lost > 1 { // one may be on its way
		t.Errorf("%d one-shots were made, and %d arrived", slow.oneShots, used)
	}
	sim.agree()
}

// losePackets holds up each direction of a link about once a second, as TCP does while it sends a packet again:
// for a round trip, and the tick or two that it takes to notice.
func losePackets(c *connection) {
	sim := c.sim
	stream := []*time.Duration{&c.up, &c.down}[sim.random.IntN(2)]
	*stream = max(*stream, sim.now+3*c.delay+2*tickLength)
	sim.at(sim.now+sim.upTo(time.Second), func() { losePackets(c) })
}

func TestRollbackPlaysThroughLostPackets(t *testing.T) {
	waits := func(prediction int) int {
		sim := newSimulation(t, 1)
		config := Config{Delay: 2, Adaptive: true, Prediction: prediction}
		a, b := sim.add(config, 75*ms, 0, math.MaxInt), sim.add(config, 75*ms, 0, math.MaxInt)
		losePackets(a.link)
		losePackets(b.link)
		sim.runFor(time.Minute)
		sim.agree()
		return a.session.Status().Waits
	}
	deep, shallow := waits(MaxPrediction), waits(MaxPrediction/2)
	t.Logf("%d waits in a minute, and %d with half the prediction", deep, shallow)
	if shallow < 30 || deep > shallow/5 {
		t.Fail()
	}
}
