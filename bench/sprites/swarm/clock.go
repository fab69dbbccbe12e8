package swarm

import (
	"fmt"
	"os"
	"time"
)

// Warmup is how long frames go uncounted.
const Warmup = 2 * time.Second

// Clock counts frames. The zero value is ready.
type Clock struct {
	began, counting time.Time
	frames          int
}

// Frame counts one frame. When the time is up, it prints the milliseconds that a
// frame took and ends the process.
func (c *Clock) Frame() {
	now := time.Now()
	switch {
	case c.began.IsZero():
		c.began = now
	case now.Sub(c.began) < Warmup:
	case c.counting.IsZero():
		c.counting = now
	default:
		c.frames++
		if now.Sub(c.counting) >= *length {
			fmt.Println(now.Sub(c.counting).Seconds() * 1000 / float64(c.frames))
			os.Exit(0)
		}
	}
}
