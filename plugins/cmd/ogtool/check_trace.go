package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/plugins/cmd/ogtool/internal/inventory"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// beginTrace writes the loading of the assets on the cook track of a Chrome trace,
// which the game's run then continues.
func beginTrace(path string, items []*inventory.Item) error {
	type object = map[string]any
	origin := time.Now()
	if len(items) > 0 {
		origin = items[0].Began
	}
	events := []object{{"name": "thread_name", "ph": "M", "pid": 1, "tid": span.Cook, "args": object{"name": "cook"}}}
	for _, item := range items {
		start, end := item.Began.Sub(origin).Microseconds(), item.Ended.Sub(origin).Microseconds()
		events = append(events, object{"name": item.Path, "cat": "cook", "ph": "X", "pid": 1, "tid": span.Cook, "ts": start, "dur": end - start})
	}
	text, err := json.Marshal(object{"traceEvents": events, "otherData": object{"originUnixMs": float64(origin.UnixMicro()) / 1000}})
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o777), atomicfile.WriteFile(path, text, 0o666)); err != nil {
		return fault.New("trace-write", "the trace cannot be written: %w", err).At(path, 0).Fix("name another file, in a place with room")
	}
	return nil
}
