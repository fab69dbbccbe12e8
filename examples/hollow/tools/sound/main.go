// Command sound plays Hollow's music and effects on a simulated string. From examples/hollow:
//
//	go run ./tools/sound
//
// It needs ffmpeg, to compress them.
package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
)

func main() {
	if err := os.MkdirAll("assets/sounds", 0o755); err != nil {
		log.Fatal(err)
	}
	for name, s := range sounds() {
		if err := s.save("assets/sounds/" + name + ".ogg"); err != nil {
			log.Fatal(err)
		}
	}
}

// save writes the sound as Ogg Vorbis, with its loudest sample at 0.45.
func (s sound) save(path string) error {
	peak := math.Max(slices.Max(s), -slices.Min(s))
	var samples bytes.Buffer
	if err := binary.Write(&samples, binary.LittleEndian, make(sound, len(s)).mix(0, 0.45/peak, s)); err != nil {
		return err
	}
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-y", "-f", "f64le", "-ar", strconv.Itoa(rate), "-i", "-",
		"-c:a", "libvorbis", "-q:a", "2", "-bitexact", path)
	ffmpeg.Stdin, ffmpeg.Stderr = &samples, os.Stderr
	return ffmpeg.Run()
}
