package expect

import (
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Elapsed says how long a test had been going when it failed, and what that hints at.
func Elapsed(loop protocol.Liveness, simSeconds float64, wall time.Duration) protocol.Elapsed {
	e := protocol.Elapsed{SimSeconds: simSeconds, WallMs: wall.Seconds() * 1000}
	if wall > 0 {
		e.Ratio = simSeconds / wall.Seconds()
	}
	hint := "the game kept running, so look at its state below"
	switch {
	case loop == protocol.HiddenPaused:
		hint = "the window is minimised and the game pauses then; it has not crashed"
	case simSeconds == 0:
		hint = "no tick ran"
	case loop == protocol.Stopped:
		hint = "the loop has stopped; see the logged errors"
	case e.Ratio < 0.9:
		hint = "slower than real time, which does not shorten a budget"
	}
	e.Line = fmt.Sprintf("%.2f s simulated in %.2f s of wall time (%.2fx; %s)",
		simSeconds, wall.Seconds(), e.Ratio, hint)
	return e
}
