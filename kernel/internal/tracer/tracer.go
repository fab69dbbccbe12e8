// Package tracer owns a ring of spans for each plugin, so that a crash loses none, and
// hands what they hold to the plugins that observe.
package tracer

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/supervisor"
	"github.com/ogkernel/ogkernel/kernel/internal/views"
)

// The rings are emptied often, so that none fills. A call to an observer disturbs the game
// more than that does, so it waits for a batch worth sending, or for its turn.
const (
	drainEvery = 25 * time.Millisecond
	sendEvery  = 8 // drains
	fullBatch  = 8192
)

var standardTracks = map[string]span.Track{
	"game": span.Engine, "render": span.Render, "audio": span.Audio, "net": span.Net, "probe": span.Probe,
}

// Observer takes a batch, whose memory is reused once it returns.
type Observer func(context.Context, contract.Spans)

// Tracer is safe for concurrent use, once plugins start.
type Tracer struct {
	own     *span.Ring
	tracks  map[span.Track]string
	enabled bool

	mu        sync.Mutex
	rings     map[*shm.Region]bool
	observers map[*supervisor.Instance]Observer
	records   []span.Record
	dropped   uint64

	draining sync.Mutex    // keeps batches in order
	sent     []span.Record // the last batch, whose memory the next but one reuses
}

// New returns a tracer that is not enabled.
func New() *Tracer {
	return &Tracer{
		own:       new(span.Ring),
		tracks:    map[span.Track]string{},
		rings:     map[*shm.Region]bool{},
		observers: map[*supervisor.Instance]Observer{},
	}
}

// Enable says that someone will observe, before any plugin starts.
func (t *Tracer) Enable() { t.enabled = true }

// TrackOf gives a slot its track.
func (t *Tracer) TrackOf(slot string) span.Track {
	if track, ok := standardTracks[slot]; ok {
		return track
	}
	track := span.FirstPlugin + span.Track(len(t.tracks))
	t.tracks[track] = slot
	return track
}

// Early returns a recorder for the kernel's work before it is known whether anyone observes.
func (t *Tracer) Early(track span.Track) span.Recorder { return t.own.Recorder(track) }

// Recorder returns a recorder for the kernel's own work.
func (t *Tracer) Recorder(track span.Track) span.Recorder {
	if !t.enabled {
		return span.Recorder{}
	}
	return t.own.Recorder(track)
}

// Attach makes the ring for a plugin that can use one. When alive ends it frees the ring, keeping what that holds.
func (t *Tracer) Attach(alive context.Context, plugin contract.Description) (contract.Memory, error) {
	if !t.enabled || !plugin.SharedMemory && !plugin.Linked {
		return contract.Memory{}, nil
	}
	region, err := views.Allocate(plugin, "spans", span.RingSize)
	if err != nil {
		return contract.Memory{}, err
	}
	memory := contract.Memory{Name: region.Name, Bytes: region.Bytes}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rings[region] = true
	context.AfterFunc(alive, func() { t.detach(region) })
	return memory, nil
}

func (t *Tracer) detach(region *shm.Region) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.observers) > 0 {
		t.take(span.OpenRing(region.Bytes))
	}
	_ = region.Close() // fails only for a mapping that is not one
	delete(t.rings, region)
}

func (t *Tracer) take(ring *span.Ring) {
	var dropped uint64
	t.records, dropped = ring.Drain(t.records)
	t.dropped += dropped
}

// Subscribe has a plugin observe.
func (t *Tracer) Subscribe(i *supervisor.Instance, observer Observer) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.observers[i] = observer
}

// Unsubscribe has a plugin observe no more.
func (t *Tracer) Unsubscribe(i *supervisor.Instance) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.observers, i)
}

// Record takes the spans of a plugin that has no ring. Those that name no track are on its own.
func (t *Tracer) Record(records []span.Record, own span.Track) {
	for _, record := range records {
		record.Track = cmp.Or(record.Track, own)
		t.own.Put(&record)
	}
}

// DrainOften keeps the rings from filling, until ctx ends.
func (t *Tracer) DrainOften(ctx context.Context) {
	for n := 1; t.enabled && ctx.Err() == nil; n++ {
		time.Sleep(drainEvery)
		if n%sendEvery == 0 || t.collect() >= fullBatch {
			t.Drain(context.WithoutCancel(ctx))
		}
	}
}

// collect empties the rings if there is an observer, and returns how many records wait for it.
func (t *Tracer) collect() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.observers) > 0 {
		t.take(t.own)
		for region := range t.rings {
			t.take(span.OpenRing(region.Bytes))
		}
	}
	return len(t.records)
}

// Drain sends the observers all that has been recorded. While there are none, the records are kept.
func (t *Tracer) Drain(ctx context.Context) {
	t.draining.Lock()
	defer t.draining.Unlock()
	t.collect()
	batch, observers := t.nextBatch()
	if len(batch.Records) == 0 && batch.Dropped == 0 {
		return
	}
	for _, observe := range observers {
		observe(ctx, batch)
	}
}

func (t *Tracer) nextBatch() (contract.Spans, []Observer) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.observers) == 0 {
		return contract.Spans{}, nil
	}
	batch := contract.Spans{Records: t.records, Dropped: t.dropped, Tracks: t.tracks}
	t.records, t.sent = t.sent[:0], t.records
	t.dropped = 0
	return batch, slices.Collect(maps.Values(t.observers))
}
