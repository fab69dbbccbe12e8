package span

import (
	"os"
	"strconv"
	"time"
)

// systemClock reads the time of day. The server of a page whose plugins are also processes says how far their
// clock is from that, in nanoseconds.
func systemClock() Time {
	offset, _ := strconv.ParseInt(os.Getenv("OG_CLOCK_OFFSET"), 10, 64)
	return Time(time.Now().UnixNano() + offset)
}
