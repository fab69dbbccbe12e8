// Command sound synthesises Skyhop's music and effects. From examples/skyhop:
//
//	go run ./tools/sound
//
// It needs ffmpeg, to compress the music.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ogkernel/ogkernel/plugins/sound"
)

const folder = "assets/sounds"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	music, err := vorbis(theme().wav(2, 0.7))
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"theme.ogg": music,
		"jump.wav":  jump().wav(1, 0.4),
		"coin.wav":  coin().wav(1, 0.4),
		"stomp.wav": stomp().wav(1, 0.6),
		"hurt.wav":  hurt().wav(1, 0.5),
		"goal.wav":  goal().wav(1, 0.5),
		"click.wav": click().wav(1, 0.3),
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, file := range files {
		if err := os.WriteFile(filepath.Join(folder, name), file, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// wav encodes the track with its loudest sample at peak.
func (t track) wav(channels int, peak float64) []byte {
	var loudest float64
	for _, frame := range t {
		loudest = max(loudest, frame[0], -frame[0], frame[1], -frame[1])
	}
	var samples []float32
	for _, frame := range t {
		for _, s := range frame[:channels] {
			samples = append(samples, float32(s*peak/loudest))
		}
	}
	return sound.EncodeWAV(rate, channels, samples)
}

func vorbis(wav []byte) ([]byte, error) {
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-i", "-", "-c:a", "libvorbis", "-q:a", "2", "-bitexact", "-f",
		"ogg", "-")
	ffmpeg.Stdin = bytes.NewReader(wav)
	ffmpeg.Stderr = os.Stderr
	ogg, err := ffmpeg.Output()
	if err != nil {
		return nil, fmt.Errorf("ffmpeg: %w", err)
	}
	return ogg, nil
}
