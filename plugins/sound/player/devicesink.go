package player

import (
	"context"
	"math"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/sound"
)

const (
	deviceFrames  = 480 // mixed at a time
	deviceSeconds = float64(deviceFrames) / mixer.Rate
	retryEvery    = 500 * time.Millisecond

	// holdSeconds is how long sound plays on without ticks: through a hitch, but not through a pause.
	holdSeconds = 0.5
	// maxDrift is how far, in seconds, music may part from the beats that the game sees.
	maxDrift = 0.2
)

// deviceSink plays on a device, whose clock drives it. Commands apply as they arrive.
type deviceSink struct {
	scheduler *scheduler
	backend   Backend
	latency   time.Duration
	log       hclog.Logger
	spans     span.Recorder

	device  Device // nil while there is none
	tried   time.Time
	warned  bool
	closed  bool
	played  float64 // the world time that the mixer has counted to
	starved float64 // seconds played since the world last moved
}

func newDeviceSink(
	scheduler *scheduler, backend Backend, latency time.Duration, log hclog.Logger, spans span.Recorder,
) *deviceSink {
	return &deviceSink{scheduler: scheduler, backend: backend, latency: latency, log: log, spans: spans}
}

func (d *deviceSink) run(ctx context.Context, jobs <-chan func()) {
	samples := make([]float32, 2*deviceFrames)
	// Without a device the mixing keeps to the wall clock, so that music comes back in its place.
	clock := time.NewTicker(deviceFrames * time.Second / mixer.Rate)
	defer clock.Stop()
	for ctx.Err() == nil {
		for range len(jobs) {
			(<-jobs)()
		}
		d.connect()
		d.render(samples)
		if d.device == nil {
			<-clock.C
		} else if err := d.device.Write(samples); err != nil {
			d.disconnect()
			d.lost(err)
		}
	}
}

func (d *deviceSink) render(samples []float32) {
	defer d.spans.Numbered(d.scheduler.tick).Begin("mix").End()
	d.starved += deviceSeconds
	if d.starved > holdSeconds {
		d.scheduler.mixer.Clear()
	}
	d.played += deviceSeconds
	d.scheduler.render(samples)
}

func (d *deviceSink) connect() {
	if d.device != nil || d.closed || time.Since(d.tried) < retryEvery {
		return
	}
	device, err := d.backend.Open(d.latency)
	d.tried = time.Now()
	if err != nil {
		d.lost(err)
		return
	}
	d.device = device
	d.scheduler.note("context-statechange", d.state())
}

func (d *deviceSink) disconnect() {
	d.device.Close()
	d.device = nil
	d.scheduler.note("context-statechange", d.state())
}

func (d *deviceSink) lost(cause error) {
	if !d.warned {
		d.warned = true
		d.log.Warn(fault.New("audio-no-device", "the game plays on in silence, with no sound device: %w", cause).
			Fix("connect one, which will be used at once, or pass --audio null").Error())
	}
}

func (d *deviceSink) reach(tick uint64) {
	if tick <= d.scheduler.tick {
		return
	}
	d.scheduler.tick = tick
	adrift := d.scheduler.desk.Transport.State == sound.TransportStarted &&
		math.Abs(d.played-d.scheduler.now()) > maxDrift
	if adrift || d.starved > holdSeconds {
		d.jump(tick)
		d.scheduler.rejoin()
	}
	d.starved = 0
	if d.scheduler.desk.Transport.State != sound.TransportStarted {
		d.played = d.scheduler.now() // with no beat to keep to, unbroken music matters more
	}
}

func (d *deviceSink) jump(tick uint64) {
	d.scheduler.tick = tick
	d.starved = 0
	d.played = d.scheduler.now()
}

func (d *deviceSink) state() string {
	if d.device == nil {
		return "suspended"
	}
	return "running"
}

func (d *deviceSink) close(*summary) error {
	d.closed = true
	if d.device != nil {
		d.disconnect()
	}
	return nil
}
