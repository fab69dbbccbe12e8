// Package patience stretches every deadline, for emulators and overloaded machines.
package patience

import (
	"os"
	"strconv"
	"time"
)

// Factor is OG_PATIENCE, or else 1.
var Factor = func() time.Duration {
	factor, _ := strconv.Atoi(os.Getenv("OG_PATIENCE"))
	return time.Duration(max(factor, 1))
}()
