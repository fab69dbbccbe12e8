package moduletest

import "github.com/ogkernel/ogkernel/plugins/game/gametest"

// Period runs a game of 60 ticks a second for some seconds, and returns the mean time in which a measure goes
// from rising through zero to doing so again.
func Period(run *gametest.Run, seconds float32, measure func() float32) float32 {
	var crossings []float32
	last := measure()
	for tick := float32(0); tick < seconds*60; tick++ {
		run.Step(1)
		now := measure()
		if last < 0 && now >= 0 {
			crossings = append(crossings, (tick+last/(last-now))/60)
		}
		last = now
	}
	if len(crossings) < 2 {
		return 0
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float32(len(crossings)-1)
}
