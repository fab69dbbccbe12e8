package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// The rings are emptied often, so that none fills. A call to an observer disturbs the game
// more than that does, so it waits for a batch worth sending, or for its turn.
const (
	drainEvery = 25 * time.Millisecond
	sendEvery  = 8 // drains
	fullBatch  = 8192
)

// tracer owns a ring of spans for each process, so that a crash loses none, and
// hands what they hold to the plugins that observe.
type tracer struct {
	own     *span.Ring
	tracks  map[uint32]string
	enabled bool // someone observes; set before any process starts

	mu        sync.Mutex
	rings     map[*supervisor.Instance]*host.Region
	observers map[*supervisor.Instance]*slot
	records   []span.Record
	dropped   uint64

	draining sync.Mutex    // keeps batches in order
	sent     []span.Record // the last batch, whose memory the next but one reuses
}

func newTracer() *tracer {
	return &tracer{
		own: new(span.Ring), tracks: map[uint32]string{},
		rings: map[*supervisor.Instance]*host.Region{}, observers: map[*supervisor.Instance]*slot{},
	}
}

// trackOf gives a slot its track.
func (t *tracer) trackOf(slot string) span.Track {
	if track, ok := map[string]span.Track{"game": span.Engine, "render": span.Render, "audio": span.Audio, "net": span.Net, "probe": span.Probe}[slot]; ok {
		return track
	}
	track := span.FirstPlugin + span.Track(len(t.tracks))
	t.tracks[uint32(track)] = slot
	return track
}

func (t *tracer) recorder(track span.Track) span.Recorder {
	if !t.enabled {
		return span.Recorder{}
	}
	return t.own.Recorder(track)
}

// attach makes the ring for a process that can use one.
func (t *tracer) attach(i *supervisor.Instance) (*host.Region, error) {
	if !t.enabled || !i.Description.SharedMemory {
		return nil, nil
	}
	region, err := host.NewRegion("spans", span.RingSize)
	if err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.rings[i] = region
	}
	return region, err
}

// detach frees the ring of a process that has ended, keeping what it holds.
func (t *tracer) detach(i *supervisor.Instance) {
	t.forget(i)
	t.mu.Lock()
	defer t.mu.Unlock()
	if region := t.rings[i]; region != nil {
		if len(t.observers) > 0 {
			t.take(span.OpenRing(region.Bytes()))
		}
		region.Close()
		delete(t.rings, i)
	}
}

func (t *tracer) take(ring *span.Ring) {
	var dropped uint64
	t.records, dropped = ring.Drain(t.records)
	t.dropped += dropped
}

func (t *tracer) observe(s *slot, i *supervisor.Instance) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.observers[i] = s
}

func (t *tracer) forget(i *supervisor.Instance) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.observers, i)
}

// record takes the spans of a plugin that has no ring.
func (t *tracer) record(spans []*wire.Span, own span.Track) {
	for _, s := range spans {
		r := span.Record{Start: span.Time(s.Start), Value: s.Value, Number: s.Number, Track: cmp.Or(span.Track(s.Track), own), Kind: span.Kind(s.Kind)}
		r.SetName(s.Name)
		t.own.Put(&r)
	}
}

func (t *tracer) drainOften(ctx context.Context) {
	for n := 1; t.enabled && ctx.Err() == nil; n++ {
		if time.Sleep(drainEvery); n%sendEvery == 0 || t.collect() >= fullBatch {
			t.drain(context.WithoutCancel(ctx))
		}
	}
}

// collect empties the rings if there is an observer, and returns how many records wait for it.
func (t *tracer) collect() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.observers) > 0 {
		t.take(t.own)
		for _, region := range t.rings {
			t.take(span.OpenRing(region.Bytes()))
		}
	}
	return len(t.records)
}

// drain sends the observers all that has been recorded. While there are none, the records are kept.
func (t *tracer) drain(ctx context.Context) {
	t.draining.Lock()
	defer t.draining.Unlock()
	t.collect()
	t.mu.Lock()
	observers := maps.Clone(t.observers)
	if len(observers) == 0 {
		t.mu.Unlock()
		return
	}
	batch := &wire.SpanBatch{Records: span.Bytes(t.records), Dropped: t.dropped, Tracks: t.tracks}
	t.records, t.sent, t.dropped = t.sent[:0], t.records, 0
	t.mu.Unlock()
	if len(batch.Records) == 0 && batch.Dropped == 0 {
		return
	}
	for i, s := range observers {
		if _, err := call(ctx, s, i.Observe, batch); err != nil && ctx.Err() == nil {
			i.Fail(fmt.Errorf("observe: %w", err))
		}
	}
}
