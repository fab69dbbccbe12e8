package wire

import (
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

// SpanBatchOf encodes spans for an observer.
func SpanBatchOf(s contract.Spans) *SpanBatch {
	batch := &SpanBatch{Records: span.Bytes(s.Records), Dropped: s.Dropped, Tracks: map[uint32]string{}}
	for track, slot := range s.Tracks {
		batch.Tracks[uint32(track)] = slot
	}
	return batch
}

// Plain decodes spans, whether they come as records or one by one.
func (b *SpanBatch) Plain() contract.Spans {
	spans := contract.Spans{Records: span.FromBytes(b.Records), Dropped: b.Dropped, Tracks: map[span.Track]string{}}
	for _, s := range b.Spans {
		record := span.Record{
			Start: span.Time(s.Start), Value: s.Value, Number: s.Number, Track: span.Track(s.Track),
			Kind: span.Kind(s.Kind),
		}
		record.SetName(s.Name)
		spans.Records = append(spans.Records, record)
	}
	for track, slot := range b.Tracks {
		spans.Tracks[span.Track(track)] = slot
	}
	return spans
}
