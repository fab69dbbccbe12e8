//go:build !js

package ffmpeg

import (
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"github.com/ogkernel/ogkernel/internal/asset/soundfile"
)

const frameBytes = 4 // 16-bit stereo

// Soundtrack is a video's sound, in stereo, from the moment of its first picture. Seeking in a container is not
// exact to the sample, so ffmpeg decodes it once, in the background, into a temporary file.
type Soundtrack struct {
	file *os.File

	mu      sync.Mutex
	grown   sync.Cond
	written int64
	ended   bool
}

// OpenSoundtrack starts decoding, which the context ends. It returns nil for a video that has no sound.
func OpenSoundtrack(ctx context.Context, fsys fs.FS, path string, rate int) (*Soundtrack, error) {
	s, err := locate(fsys, path)
	if err != nil {
		return nil, err
	}
	h, err := s.headers(ctx)
	if err != nil || h.channels == 0 {
		return nil, err
	}
	file, err := os.CreateTemp("", "ogkernel-soundtrack-")
	if err != nil {
		return nil, err
	}
	t := &Soundtrack{file: file}
	t.grown.L = &t.mu
	if os.Remove(file.Name()) != nil { // Windows cannot while it is open
		runtime.AddCleanup(t, discard, file)
	}

	// The first filter moves the first picture to time 0, and the second trims the sound to that, or pads it.
	filters := fmt.Sprintf("asetpts=PTS-(%f)/TB,aresample=async=1:min_hard_comp=0.02:first_pts=0", h.picture.Start)
	if h.channels == 1 { // as loud on each side as any other mono sound
		filters += ",pan=stereo|c0=c0|c1=c0"
	}
	cmd, _ := s.command(ctx, "ffmpeg", []string{"-nostdin", "-copyts"}, "-map", "0:a:0", "-af", filters,
		"-ac", "2", "-ar", fmt.Sprint(rate), "-t", fmt.Sprint(soundfile.MaxSeconds), "-f", "s16le", "-")
	cmd.Stdout = t
	go func() {
		_ = cmd.Run() // what it decoded before any failure plays
		t.mu.Lock()
		defer t.mu.Unlock()
		t.ended = true
		t.grown.Broadcast()
	}()
	return t, nil
}

func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name()) // at worst it stays among the temporary files
}

// Write takes ffmpeg's output.
func (t *Soundtrack) Write(data []byte) (int, error) {
	n, err := t.file.Write(data)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.written += int64(n)
	t.grown.Broadcast()
	return n, err
}

// Read waits for a range of frames, and returns as many as there are, interleaved.
func (t *Soundtrack) Read(from, to int64) []float32 {
	t.mu.Lock()
	for !t.ended && t.written < to*frameBytes {
		t.grown.Wait()
	}
	t.mu.Unlock()
	data := make([]byte, (to-from)*frameBytes)
	n, _ := t.file.ReadAt(data, from*frameBytes) // it is short at the end
	samples := make([]float32, n/2)
	for i := range samples {
		samples[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:]))) / 32768
	}
	return samples
}
