// Package webaudio is the audio plugin of a browser: the engine's mixer, feeding an AudioWorklet, with the
// browser's own decoders.
package webaudio

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/browser"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/sound/player"
)

// New returns the plugin.
func New() plugins.Plugin { return player.New("audio-web", plugins.Version, backend{}) }

type backend struct{}

func (backend) Decode(_ context.Context, file []byte, info sound.Info) ([]float32, int, error) {
	channels := min(info.Channels, 2)
	decoded, err := browser.Await(browser.Page.Call("decodeSound", browser.Array(file), info.Rate, channels))
	if err != nil {
		return nil, 0, err
	}
	return browser.Samples(decoded), channels, nil
}

func (backend) Open(latency time.Duration) (player.Device, error) {
	onRoom, room := browser.Signal()
	browser.Page.Get("speaker").Call("open", mixer.Rate, latency.Seconds(), onRoom)
	return &speaker{room: room}, nil
}

// write gives the page interleaved stereo, and returns one of the states of its queue.
//
//go:wasmimport speaker write
//go:noescape
func write(samples string) int32

const (
	queueStopped = iota // the samples were dropped: the browser waits for a gesture
	queueHasRoom
	queueFull
)

// maxLag is how far a speaker that is silent may fall behind the clock, and still catch up.
const maxLag = 100 * time.Millisecond

// speaker is the page's output. Until the browser lets it sound, it takes samples at the pace of the clock,
// so that music comes in where the game has it.
type speaker struct {
	room <-chan struct{}
	due  time.Time
}

func (s *speaker) Write(samples []float32) error {
	switch write(browser.Lend(samples)) {
	case queueFull:
		<-s.room
	case queueStopped:
		if time.Since(s.due) > maxLag {
			s.due = time.Now()
		}
		s.due = s.due.Add(time.Duration(len(samples)/2) * time.Second / mixer.Rate)
		time.Sleep(max(time.Until(s.due), time.Microsecond))
	}
	return nil
}

func (*speaker) Close() { browser.Page.Get("speaker").Call("close") }
