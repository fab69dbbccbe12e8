//go:build oglinked || js

package plugins

import "github.com/ogkernel/ogkernel/internal/endpoint"

// Serve hands p to the host that is linked into this program, and does not return.
func Serve(p Plugin) { endpoint.Hand(p) }
