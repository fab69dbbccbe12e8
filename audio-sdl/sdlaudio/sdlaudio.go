// Package sdlaudio is the audio plugin of the desktop: the engine's decoders and mixer, on an SDL2 device.
package sdlaudio

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/audio-sdl/internal/decoder"
	"github.com/ogkernel/ogkernel/audio-sdl/internal/device"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/sound/player"
)

// New returns the plugin.
func New() plugins.Plugin { return player.New("audio-sdl", plugins.Version, backend{}) }

type backend struct{}

func (backend) Decode(ctx context.Context, file []byte, info sound.Info) ([]float32, int, error) {
	samples, err := decoder.Decode(ctx, file, info)
	return samples, info.Channels, err
}

func (backend) Open(latency time.Duration) (player.Device, error) { return device.Open(latency) }
