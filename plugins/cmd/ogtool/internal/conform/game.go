package conform

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/audio"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

// The arguments with which a conformance run starts this program.
const (
	GameArgument   = "conform-game"   // for [ServeGame]
	DriverArgument = "conform-driver" // for [ServeDriver]
)

// ServeGame plays the stand-in game.
func ServeGame() { game.Main(standIn) }

// ServeDriver plays the plugin that drives the run.
func ServeDriver() { plugins.Serve(&driver{}) }

// The stand-in game: a red box slides right, a pixel a tick, to a steady tone.
const (
	slideSystem = "slide"
	boxStart    = -120
	boxSide     = 30
	surfaceWide = 320

	toneHz    = 440
	toneLevel = 0.5
	toneRate  = 48000
)

// Slid is an event, sent on every tick.
type Slid struct{}

func standIn(g *game.Game) {
	boxes, slid, speaker := game.Query2[game.Transform, game.Shape](g), game.Event[Slid](g), audio.Use(g)
	tone := speaker.Load("tone.wav")
	g.Start(func(t *game.Tick) {
		t.Spawn(t.Named("player"), game.At(boxStart, 0), game.Box(boxSide, boxSide, game.Hex(0xff0000)))
		speaker.Play(t, tone, audio.Options{Loop: true})
	})
	g.System(slideSystem, func(t *game.Tick) {
		for at := range boxes.All() {
			at.Position.X++
		}
		slid.Send(t, Slid{})
	})
	g.Facts(func(t *game.Tick) any { return map[string]uint64{"ticks": t.Tick()} })
}

func writeAssets(dir string) error {
	samples := make([]float32, toneRate)
	for i := range samples {
		samples[i] = float32(toneLevel * math.Sin(2*math.Pi*toneHz*float64(i)/toneRate))
	}
	return errors.Join(os.Mkdir(dir, 0o777),
		os.WriteFile(filepath.Join(dir, "tone.wav"), sound.EncodeWAV(toneRate, 1, samples), 0o666))
}

// isFrame checks a picture of the stand-in game at a tick.
func isFrame(file []byte, size image.Point, tick uint64) error {
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return fmt.Errorf("its png is no PNG: %w", err)
	} else if picture.Bounds().Size() != size {
		return fmt.Errorf("its picture is %v, not %v", picture.Bounds().Size(), size)
	}
	centre := surfaceWide/2 + boxStart + int(tick)
	for offset, inside := range map[int]bool{-boxSide/2 - 3: false, -boxSide/2 + 3: true, boxSide/2 - 3: true,
		boxSide/2 + 3: false} {
		x := (centre + offset) * size.X / surfaceWide
		c := color.RGBAModel.Convert(picture.At(x, size.Y/2)).(color.RGBA)
		if red := c.R > 200 && c.G < 60 && c.B < 60; red != inside {
			return fmt.Errorf("at tick %d the red box is centred on x = %d, but pixel (%d, %d) is %v",
				tick, centre*size.X/surfaceWide, x, size.Y/2, c)
		}
	}
	return nil
}

// isTone checks that a WAV of 16-bit stereo holds so many seconds of the stand-in game's tone.
func isTone(file []byte, seconds float64) error {
	info, err := soundfile.ReadInfo("its WAV", file)
	if err != nil {
		return err
	}
	frames := int(seconds * float64(info.Rate))
	if info.Channels != 2 || int(info.Frames) != frames || len(file) < 4*frames {
		return fmt.Errorf("it has %d frames in %d channels, not %d in 2", info.Frames, info.Channels, frames)
	}
	var energy, last float64
	rises := 0
	for data := file[len(file)-4*frames:]; len(data) > 0; data = data[4:] {
		left := float64(int16(binary.LittleEndian.Uint16(data))) / 32768
		energy += left * left
		if last < 0 && left >= 0 {
			rises++
		}
		last = left
	}
	// A centred mono sound is at its own level in each ear, or 3 dB under with an equal-power pan.
	rms, hz := math.Sqrt(energy/float64(frames)), float64(rises)/seconds
	if rms < 0.95*toneLevel/2 || rms > 1.05*toneLevel/math.Sqrt2 || math.Abs(hz-toneHz) > 2/seconds {
		return fmt.Errorf("it has %.0f Hz at an RMS of %.3f, and the game plays %d Hz at %.3f",
			hz, rms, toneHz, toneLevel/math.Sqrt2)
	}
	return nil
}
