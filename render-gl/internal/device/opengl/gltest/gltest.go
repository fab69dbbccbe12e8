// Package gltest gives tests a real OpenGL device.
package gltest

import (
	"testing"

	"github.com/ogkernel/ogkernel/render-gl/internal/device/opengl"
)

// Open returns an offscreen context for the calling goroutine, which subtests do
// not share. At the end the test fails if the device was misused.
func Open(t testing.TB) *opengl.Context {
	t.Helper()
	c, err := opengl.Open(opengl.Options{Offscreen: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Err(); err != nil {
			t.Error(err)
		}
		c.Close()
	})
	return c
}
