//go:build !oglinked && !js

package plugins

import "github.com/ogkernel/ogkernel/internal/goplugin/server"

// Serve runs p as a plugin, and ends the process when the kernel is done with it
// or gone. A plugin that needs the main thread calls it on another goroutine.
//
// With OG_ATTACH set to a file, the program can be started by hand, under a
// debugger: it writes its address there, for a slot whose `attach` key names the
// same file.
func Serve(p Plugin) { server.Serve(p) }
