package relay

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

// Metric is one figure for Prometheus. It is a counter if its name ends in _total, and otherwise a gauge.
type Metric struct {
	Name, Help string
	Value      uint64
}

// counts is what a relay has done since it started.
type counts struct {
	messages, bytes, refusals, drops atomic.Uint64
}

func (r *Relay) metrics() []Metric {
	health := r.Health()
	all := []Metric{
		{"rooms", "Rooms that are open.", uint64(health.Rooms)},
		{"connections", "Connections that are open.", uint64(health.Connections)},
		{"messages_total", "Messages received.", r.counts.messages.Load()},
		{"received_bytes_total", "Bytes of those messages.", r.counts.bytes.Load()},
		{"refusals_total", "Requests refused.", r.counts.refusals.Load()},
		{"drops_total", "Peers dropped for passing a limit.", r.counts.drops.Load()},
	}
	if r.options.Keepers != nil {
		all = append(all, r.options.Keepers.Metrics()...)
	}
	return all
}

func (r *Relay) serveMetrics(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4")
	for _, m := range r.metrics() {
		kind := "gauge"
		if strings.HasSuffix(m.Name, "_total") {
			kind = "counter"
		}
		name := "ogkernel_" + m.Name
		fmt.Fprintf(w, "# HELP %s %s\n", name, m.Help)
		fmt.Fprintf(w, "# TYPE %s %s\n", name, kind)
		fmt.Fprintf(w, "%s %d\n", name, m.Value)
	}
}
