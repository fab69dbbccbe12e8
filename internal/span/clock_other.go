//go:build !unix && !js

package span

import "time"

// systemClock reads the time of day, which Windows advances together with the
// clock that Go's monotonic time follows.
func systemClock() Time { return Time(time.Now().UnixNano()) }
