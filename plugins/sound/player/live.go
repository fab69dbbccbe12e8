package player

import (
	"context"
	"math"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
	"github.com/ogkernel/ogkernel/plugins/span"
)

const (
	liveFrames  = 480 // mixed at a time
	liveSeconds = float64(liveFrames) / mixer.Rate
	retryEvery  = 500 * time.Millisecond

	// holdSeconds is how long sound plays on without ticks: through a hitch, but not through a pause.
	holdSeconds = 0.5
	// maxDrift is how far, in seconds, music may part from the beats that the game sees.
	maxDrift = 0.2
)

// live is the device sink. The device's clock drives it, and commands apply as they arrive.
type live struct {
	stage   *stage
	backend Backend
	latency time.Duration
	log     hclog.Logger
	spans   span.Recorder

	device  Device // nil while there is none
	tried   time.Time
	warned  bool
	closed  bool
	played  float64 // the world time that the mixer has counted to
	starved float64 // seconds played since the world last moved
}

func newLive(stage *stage, backend Backend, latency time.Duration, log hclog.Logger, spans span.Recorder) *live {
	return &live{stage: stage, backend: backend, latency: latency, log: log, spans: spans}
}

func (l *live) run(ctx context.Context, jobs <-chan func()) {
	samples := make([]float32, 2*liveFrames)
	// Without a device the mixing keeps to the wall clock, so that music comes back in its place.
	clock := time.NewTicker(liveFrames * time.Second / mixer.Rate)
	defer clock.Stop()
	for ctx.Err() == nil {
		for range len(jobs) {
			(<-jobs)()
		}
		l.connect()
		l.render(samples)
		if l.device == nil {
			<-clock.C
		} else if err := l.device.Write(samples); err != nil {
			l.disconnect()
			l.lost(err)
		}
	}
}

func (l *live) render(samples []float32) {
	defer l.spans.Numbered(l.stage.tick).Begin("mix").End()
	if l.starved += liveSeconds; l.starved > holdSeconds {
		l.stage.mixer.Clear()
	}
	l.played += liveSeconds
	l.stage.render(samples)
}

func (l *live) connect() {
	if l.device != nil || l.closed || time.Since(l.tried) < retryEvery {
		return
	}
	device, err := l.backend.Open(l.latency)
	if l.tried = time.Now(); err != nil {
		l.lost(err)
		return
	}
	l.device = device
	l.stage.note("context-statechange", l.state())
}

func (l *live) disconnect() {
	l.device.Close()
	l.device = nil
	l.stage.note("context-statechange", l.state())
}

func (l *live) lost(cause error) {
	if !l.warned {
		l.warned = true
		l.log.Warn(fault.New("audio-no-device", "the game plays on in silence, with no sound device: %w", cause).
			Fix("connect one, which will be used at once, or pass --audio null").Error())
	}
}

func (l *live) reach(tick uint64) {
	if tick <= l.stage.tick {
		return
	}
	l.stage.tick = tick
	adrift := l.stage.desk.Transport.State == sound.TransportStarted && math.Abs(l.played-l.stage.now()) > maxDrift
	if adrift || l.starved > holdSeconds {
		l.jump(tick)
		l.stage.rejoin()
	}
	if l.starved = 0; l.stage.desk.Transport.State != sound.TransportStarted {
		l.played = l.stage.now() // with no beat to keep to, unbroken music matters more
	}
}

func (l *live) jump(tick uint64) {
	l.stage.tick, l.starved = tick, 0
	l.played = l.stage.now()
}

func (l *live) state() string {
	if l.device == nil {
		return "suspended"
	}
	return "running"
}

func (l *live) close(*summary) error {
	if l.closed = true; l.device != nil {
		l.disconnect()
	}
	return nil
}
