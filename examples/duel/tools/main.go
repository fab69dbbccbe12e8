// Command tools makes Duel's picture and sounds. Run `go generate` in examples/duel.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/ogkernel/ogkernel/plugins/sound"
)

const rate = 22050

func main() {
	files := map[string][]byte{
		"glow.png": glow(128),
		"bump.wav": wav(0.12, bump),
		"shot.wav": wav(0.25, shot),
		"goal.wav": wav(1.1, goal),
	}
	for name, file := range files {
		if err := os.WriteFile("assets/"+name, file, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func bump(t float64) float64 { return 0.6*ping(t, 620, 45) + 0.3*ping(t, 1710, 90) }

func shot(t float64) float64 { return 0.6*ping(t, 260*(1-1.4*t), 18) + 0.3*ping(t, 1400, 70) }

// goal is a rising chord of C major.
func goal(t float64) float64 {
	var sum float64
	for i, note := range []float64{523.25, 659.26, 783.99, 1046.5} {
		since := t - 0.08*float64(i)
		sum += 0.26*ping(since, note, 6) + 0.07*ping(since, 2*note, 9)
	}
	return sum
}

// ping is a tone that starts at t = 0 without a click, and dies away.
func ping(t, hertz, decay float64) float64 {
	t = max(t, 0)
	return min(t/0.002, 1) * math.Sin(2*math.Pi*hertz*t) * math.Exp(-decay*t)
}

func wav(seconds float64, wave func(t float64) float64) []byte {
	samples := make([]float32, int(seconds*rate))
	for i := range samples {
		samples[i] = float32(wave(float64(i) / rate))
	}
	return sound.EncodeWAV(rate, 1, samples)
}

// glow is white, and fades from its centre to nothing at its rim.
func glow(size int) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	half := float64(size) / 2
	for y := range size {
		for x := range size {
			near := max(1-math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half)/half, 0)
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255*near*near + 0.5)})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}
