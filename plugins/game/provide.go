package game

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ogkernel/ogkernel/internal/inspect"
)

// Tier says how fair it is for a test to rely on a provider's state.
type Tier = inspect.Tier

// The tiers of a provider.
const (
	Observable = inspect.Observable // a player could see it
	Assisted   = inspect.Assisted   // only the program knows it; a failed test that read it says so
)

// factsProvider is the name under which the facts are provided too.
const factsProvider = "facts"

type provider struct {
	name string
	tier inspect.Tier
	read func(*Tick) any
}

type providers []provider

func newProviders(*Game) *providers { return new(providers) }

// Provide publishes a named piece of state for tests to wait on. The result of read is encoded as JSON,
// and read must not change the world.
func (g *Game) Provide(name string, tier Tier, read func(t *Tick) any) {
	g.declaring("provider " + name)
	all := Module(g, newProviders)
	if name == factsProvider || slices.ContainsFunc(*all, func(p provider) bool { return p.name == name }) {
		g.duplicate("provider", name)
	}
	*all = append(*all, provider{name, tier, read})
}

// declareProviders serves the facts and the providers, once the game has declared them.
func declareProviders(g *Game) {
	all := Module(g, newProviders)
	if g.facts != nil {
		*all = slices.Insert(*all, 0, provider{factsProvider, Observable, g.facts})
	}
	serveCall(g, inspect.CallProviders, all.read)
	serveCall(g, inspect.CallFacts, func(t *Tick, _ struct{}) (json.RawMessage, error) {
		if g.facts == nil {
			return nil, nil
		}
		return inspect.Encode(g.facts(t))
	})
}

func (all *providers) read(t *Tick, _ struct{}) ([]inspect.Provider, error) {
	published := []inspect.Provider{}
	for _, p := range *all {
		value, err := inspect.Encode(p.read(t))
		if err != nil {
			return nil, fmt.Errorf("provider %s: %w", p.name, err)
		}
		published = append(published, inspect.Provider{Name: p.name, Tier: p.tier, Value: value})
	}
	return published, nil
}
