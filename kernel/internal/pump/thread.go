//go:build !js

package pump

// shareThread has nothing to do where the runtime has many.
func shareThread() {}
