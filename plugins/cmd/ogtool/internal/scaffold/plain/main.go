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

func main() { plugins.Serve(&counter{counts: map[string]int{}}) }

type counter struct {
	config struct {
		Only string `json:"only" doc:"Count only the events whose names start with this."`
	}
	mu     sync.Mutex
	counts map[string]int
}

func (c *counter) Info() plugins.Info {
	return plugins.Info{Name: "tally", Version: "0.1.0", Config: &c.config, Effects: []string{"event:"}}
}

func (c *counter) Start(_ context.Context, k *plugins.Kernel) error {
	k.Exact() // the loop waits, rather than let this plugin miss an event
	return nil
}

// Present makes it a plugins.Presenter, as Methods makes it a plugins.Server.
func (c *counter) Present(_ context.Context, batch plugins.Batch) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range batch.Effects {
		name := strings.TrimPrefix(e.Kind, "event:")
		if e.State == plugins.Confirmed && strings.HasPrefix(name, c.config.Only) {
			c.counts[name]++
		}
	}
	return nil
}

func (c *counter) Methods() []plugins.Method {
	return []plugins.Method{plugins.NewMethod("tally", "How often each event has happened.", c.read)}
}

func (c *counter) read(context.Context, struct{}) (map[string]int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.counts), nil
}

func (c *counter) Stop(ctx context.Context) (plugins.Report, error) {
	counts, err := c.read(ctx, struct{}{})
	return plugins.Report{Summary: map[string]any{"tally": counts}}, err
}
