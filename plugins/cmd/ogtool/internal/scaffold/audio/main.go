// This audio plugin has the engine's mixer, and supplies the two things that differ
// between platforms: decoding, here by ffmpeg, and a device, here aplay.
package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/sound/mixer"
	"github.com/ogkernel/ogkernel/plugins/sound/player"
)

func main() { plugins.Serve(player.New("my-audio", "0.1.0", backend{})) }

type backend struct{}

func (backend) Decode(ctx context.Context, file []byte, info sound.Info) ([]float32, int, error) {
	channels := min(info.Channels, 2)
	cmd := exec.CommandContext(ctx, "ffmpeg", "-v", "error", "-i", "-", "-ac", fmt.Sprint(channels), "-f", "f32le", "-")
	cmd.Stdin = bytes.NewReader(file)
	raw, err := cmd.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("ffmpeg: %w", err)
	}
	samples := make([]float32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, samples)
	return samples, channels, err
}

func (backend) Open(latency time.Duration) (player.Device, error) {
	cmd := exec.Command("aplay", "-q", "-f", "FLOAT_LE", "-c", "2",
		"-r", fmt.Sprint(mixer.Rate), "-B", fmt.Sprint(latency.Microseconds()))
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return device{cmd, pipe}, cmd.Start()
}

type device struct {
	cmd  *exec.Cmd
	pipe io.WriteCloser
}

func (d device) Write(samples []float32) error {
	return binary.Write(d.pipe, binary.LittleEndian, samples)
}

func (d device) Close() {
	_ = d.pipe.Close()
	_ = d.cmd.Wait()
}
