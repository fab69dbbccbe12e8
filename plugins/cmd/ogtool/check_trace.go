package main

import (
	"encoding/json"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// traceEvent is an event of a Chrome trace. Times are in microseconds.
type traceEvent struct {
	Name     string            `json:"name"`
	Category string            `json:"cat,omitempty"`
	Phase    string            `json:"ph"`
	Process  int               `json:"pid"`
	Thread   span.Track        `json:"tid"`
	Start    int64             `json:"ts"`
	Duration int64             `json:"dur"`
	Args     map[string]string `json:"args,omitempty"`
}

// beginTrace writes the loading of the assets on the cook track of a Chrome trace,
// which the game's run then continues.
func beginTrace(path string, items []*inventory.Item) error {
	origin := time.Now()
	if len(items) > 0 {
		origin = items[0].Began
	}
	var trace struct {
		Events []traceEvent `json:"traceEvents"`
		Other  struct {
			OriginUnixMs float64 `json:"originUnixMs"`
		} `json:"otherData"`
	}
	trace.Other.OriginUnixMs = float64(origin.UnixMicro()) / 1000
	trace.Events = []traceEvent{
		{Name: "thread_name", Phase: "M", Process: 1, Thread: span.Cook, Args: map[string]string{"name": "cook"}},
	}
	for _, item := range items {
		start := item.Began.Sub(origin).Microseconds()
		end := item.Ended.Sub(origin).Microseconds()
		trace.Events = append(trace.Events, traceEvent{
			Name: item.Path, Category: "cook", Phase: "X", Process: 1, Thread: span.Cook,
			Start: start, Duration: end - start,
		})
	}
	text, err := json.Marshal(trace)
	if err != nil {
		return err
	}
	if err := atomicfile.Put(path, text); err != nil {
		return fault.New("trace-write", "the trace cannot be written: %w", err).
			At(path, 0).Fix("name another file, in a place with room")
	}
	return nil
}
