//go:build !unix

package span

import "time"

// systemClock reads the time of day, which Windows advances together with the
// clock that Go's monotonic time follows. In a browser there is only one process to agree with.
func systemClock() Time { return Time(time.Now().UnixNano()) }
