package player

import (
	"context"

	"github.com/ogkernel/ogkernel/internal/audio/mixer"
	"github.com/ogkernel/ogkernel/internal/span"
)

// tickSink is the null and WAV sinks. It renders one tick at a time however the
// ticks were batched, so a run gives the same samples every time.
type tickSink struct {
	scheduler *scheduler
	file      *wavFile // nil for the null sink
	spans     span.Recorder
	buffer    []float32
}

func newTickSink(scheduler *scheduler, file *wavFile, spans span.Recorder) *tickSink {
	return &tickSink{scheduler, file, spans, make([]float32, 2*(mixer.Rate/scheduler.tickRate+1))}
}

func (t *tickSink) run(ctx context.Context, jobs <-chan func()) {
	for {
		select {
		case job := <-jobs:
			job()
		case <-ctx.Done():
			return
		}
	}
}

// frame is the first frame of a tick.
func (t *tickSink) frame(tick uint64) int64 {
	return int64(tick * mixer.Rate / uint64(t.scheduler.tickRate))
}

func (t *tickSink) reach(tick uint64) {
	if tick <= t.scheduler.tick {
		return
	}
	defer t.spans.Numbered(tick).Begin("mix").End()
	for s := t.scheduler; s.tick < tick; s.tick++ {
		samples := t.buffer[:2*(t.frame(s.tick+1)-t.frame(s.tick))]
		s.render(samples)
		if t.file != nil {
			t.file.write(samples)
		}
	}
	if t.file != nil {
		t.file.flush()
	}
}

func (t *tickSink) jump(tick uint64) {
	if t.file != nil && t.file.resumed {
		t.file.fillTo(t.frame(tick))
	}
	if tick != t.scheduler.tick {
		t.scheduler.tick = tick
		t.scheduler.history.total = 0
	}
}

func (t *tickSink) state() string { return "running" }

func (t *tickSink) close(s *summary) (err error) {
	if t.file != nil {
		s.Audio.WAVSHA256, err = t.file.finish()
		if err == nil {
			s.Outputs = []string{t.file.path}
		}
	}
	return err
}
