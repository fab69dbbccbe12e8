// Package swarm is the work that each peer does: the sprites of examples/swarm,
// and a clock that counts their frames.
package swarm

import (
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// The surface, in pixels.
const (
	Width  = 1280
	Height = 720
)

const (
	tickRate        = 60
	framesPerSecond = 8 // of a sprite's animation
)

var (
	count  = flag.Int("sprites", 100_000, "how many sprites")
	length = flag.Duration("time", 5*time.Second, "how long to count frames")
	mixed  = flag.Bool("mixed", true, "24 px sprites from 8 files that turn, animate and sort by Y; else 4 px dots")
	assets = flag.String("assets", "../../examples/swarm/assets", "the folder of the pictures")
)

// Flags parses the command line, and returns what to draw for how long.
func Flags() (sprites int, isMixed bool, d time.Duration) {
	flag.Parse()
	return *count, *mixed, *length
}

// Args are the flags as they were given, for a peer.
func Args() []string {
	return []string{
		fmt.Sprint("-sprites=", *count), fmt.Sprint("-mixed=", *mixed), fmt.Sprint("-time=", *length),
		"-assets=" + *assets,
	}
}

// Sprite is what a peer draws. X and Y are its centre, with Y down.
type Sprite struct {
	X, Y, Sin, Cos float32
	Color          [4]uint8
	Frame, Picture uint16
}

type motion struct{ vx, vy, angle, spin, frame float32 }

// Swarm is all the sprites.
type Swarm struct {
	Side     int           // of a sprite, and of a frame of its picture
	Frames   int           // side by side in each picture
	Pictures []image.Image // all of one size

	sprites, sorted []Sprite
	motions         []motion
	keys, spare     []uint64

	began time.Time
	ticks int
}

// New parses the flags and makes the sprites.
func New() *Swarm {
	flag.Parse()
	s := &Swarm{Side: 4, Frames: 1, Pictures: []image.Image{load("dot.png")}}
	if *mixed {
		s = &Swarm{Side: 24, Frames: 4}
		for i := range 8 {
			s.Pictures = append(s.Pictures, load(fmt.Sprintf("critter%d.png", i)))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	for i := range *count {
		sprite := Sprite{X: between(0, Width), Y: between(0, Height), Cos: 1, Color: [4]uint8{255, 255, 255, 255}}
		sprite.Picture = uint16(i % len(s.Pictures))
		if !*mixed {
			sprite.Color[i%3] = uint8(between(100, 255))
		}
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		speed := between(40, 200)
		s.sprites = append(s.sprites, sprite)
		s.motions = append(s.motions, motion{
			vx: speed * float32(cos), vy: speed * float32(sin), angle: between(0, 6), spin: between(-3, 3),
			frame: between(0, 4),
		})
	}
	s.sorted = make([]Sprite, *count)
	s.keys = make([]uint64, *count)
	s.spare = make([]uint64, *count)
	return s
}

func load(name string) image.Image {
	file, err := os.Open(filepath.Join(*assets, name))
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	return picture
}

// Step runs the ticks that are due, at 60 a second as the engine does, and returns the sprites in drawing order.
func (s *Swarm) Step() []Sprite {
	if s.began.IsZero() {
		s.began = time.Now()
	}
	for due := int(time.Since(s.began).Seconds() * tickRate); s.ticks < due; s.ticks++ {
		s.tick()
	}
	if !*mixed {
		return s.sprites
	}
	for i := range s.sprites {
		sprite, m := &s.sprites[i], &s.motions[i]
		sin, cos := math.Sincos(float64(m.angle))
		sprite.Sin = float32(sin)
		sprite.Cos = float32(cos)
		sprite.Frame = uint16(m.frame) % 4
	}
	return s.sortByY()
}

// tick does the least that it can: what only a frame needs waits for one.
func (s *Swarm) tick() {
	const dt = 1.0 / tickRate
	for i := range s.sprites {
		sprite, m := &s.sprites[i], &s.motions[i]
		sprite.X += m.vx * dt
		if sprite.X < 0 || sprite.X > Width {
			m.vx = -m.vx
		}
		sprite.Y += m.vy * dt
		if sprite.Y < 0 || sprite.Y > Height {
			m.vy = -m.vy
		}
		m.angle += m.spin * dt
		m.frame += framesPerSecond * dt
	}
}

// sortByY is a stable radix sort, so that no peer loses time to a library's comparisons.
func (s *Swarm) sortByY() []Sprite {
	const digit = 11
	for i := range s.sprites {
		// positive, so ordered as its bits are
		s.keys[i] = uint64(math.Float32bits(s.sprites[i].Y+Height))<<32 | uint64(i)
	}
	for shift := 32; shift < 64; shift += digit {
		var next [1 << digit]int
		for _, key := range s.keys {
			next[key>>shift%(1<<digit)]++
		}
		place := 0
		for i, count := range next {
			next[i] = place
			place += count
		}
		for _, key := range s.keys {
			at := &next[key>>shift%(1<<digit)]
			s.spare[*at] = key
			*at++
		}
		s.keys, s.spare = s.spare, s.keys
	}
	for i, key := range s.keys {
		s.sorted[i] = s.sprites[uint32(key)]
	}
	return s.sorted
}

// Atlas returns all the pictures in one, each under the last, with premultiplied alpha.
func (s *Swarm) Atlas() *image.RGBA {
	atlas := image.NewRGBA(image.Rect(0, 0, s.Side*s.Frames, s.Side*len(s.Pictures)))
	for i, picture := range s.Pictures {
		draw.Draw(atlas, picture.Bounds().Add(image.Pt(0, i*s.Side)), picture, image.Point{}, draw.Src)
	}
	return atlas
}
