//go:build unix

package span

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// systemClock reads the clock that Go's monotonic time follows.
func systemClock() Time {
	id := int32(unix.CLOCK_MONOTONIC)
	if runtime.GOOS == "darwin" {
		id = 8 // CLOCK_UPTIME_RAW
	}
	var now unix.Timespec
	_ = unix.ClockGettime(id, &now) // fails only for an unknown clock
	return Time(now.Nano())
}
