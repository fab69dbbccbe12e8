// This plugin counts the game's events, by name. A probe client can ask it for
// "tally" at any time, and the run's summary has the totals.
package main

import (
	"context"
	"maps"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
)

func main() { plugins.Serve(&tally{counts: map[string]int{}}) }

type tally struct {
	config struct {
		Only string `json:"only" doc:"Count only the events whose names start with this."`
	}
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) Info() plugins.Info {
	return plugins.Info{Name: "tally", Version: "0.1.0", Config: &t.config, Effects: []string{"event:"}}
}

func (t *tally) Start(_ context.Context, k *plugins.Kernel) error {
	k.Exact() // the loop waits, rather than let this plugin miss an event
	return nil
}

// Present makes it a plugins.Presenter, as Methods makes it a plugins.Server.
func (t *tally) Present(_ context.Context, batch plugins.Batch) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, e := range batch.Effects {
		name := strings.TrimPrefix(e.Kind, "event:")
		if e.State == plugins.Confirmed && strings.HasPrefix(name, t.config.Only) {
			t.counts[name]++
		}
	}
	return nil
}

func (t *tally) Methods() []plugins.Method {
	return []plugins.Method{plugins.NewMethod("tally", "How often each event has happened.", t.read)}
}

func (t *tally) read(context.Context, struct{}) (map[string]int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.counts), nil
}

func (t *tally) Stop(ctx context.Context) (plugins.Report, error) {
	counts, err := t.read(ctx, struct{}{})
	return plugins.Report{Summary: map[string]any{"tally": counts}}, err
}
