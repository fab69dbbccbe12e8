// Package swarm is the work that each peer does: the sprites of examples/swarm,
// and a clock that counts their frames.
package swarm

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"time"
)

// The surface and the side of a sprite, in pixels.
const (
	Width  = 1280
	Height = 720
	Side   = 4
)

// Warmup is how long frames go uncounted.
const Warmup = 2 * time.Second

var (
	count  = flag.Int("sprites", 100_000, "how many sprites")
	length = flag.Duration("time", 5*time.Second, "how long to count frames")
)

// Sprite is a tinted square. X and Y are its top left corner.
type Sprite struct{ X, Y, VX, VY, R, G, B float32 }

// Flags parses the command line, and returns how many sprites to draw for how long.
func Flags() (sprites int, d time.Duration) {
	flag.Parse()
	return *count, *length
}

// New parses the flags and returns the sprites.
func New() []Sprite {
	flag.Parse()
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	sprites := make([]Sprite, *count)
	for i := range sprites {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		speed := between(40, 200)
		sprites[i] = Sprite{
			between(0, Width-Side), between(0, Height-Side), speed * float32(cos), speed * float32(sin),
			between(0.4, 1), between(0.4, 1), between(0.4, 1),
		}
	}
	return sprites
}

// Step moves the sprites by one tick of 60 Hz.
func Step(sprites []Sprite) {
	for i := range sprites {
		s := &sprites[i]
		if s.X += s.VX / 60; s.X < 0 || s.X > Width-Side {
			s.VX = -s.VX
		}
		if s.Y += s.VY / 60; s.Y < 0 || s.Y > Height-Side {
			s.VY = -s.VY
		}
	}
}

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
		if c.frames++; now.Sub(c.counting) >= *length {
			fmt.Println(now.Sub(c.counting).Seconds() * 1000 / float64(c.frames))
			os.Exit(0)
		}
	}
}
