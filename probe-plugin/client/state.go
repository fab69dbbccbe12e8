package client

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// State is what the game's providers published at one tick. A path is a
// provider's name, then keys and indexes joined by dots: "bag.items.0". The
// game's facts are the provider "facts".
type State struct {
	Tick   uint64
	Paused bool

	status   protocol.Status
	assisted []string // the assisted providers read so far
	err      error
}

// State returns what the game publishes now.
func (c *Client) State(ctx context.Context) (*State, error) {
	var status protocol.Status
	if err := c.Call(ctx, "status", nil, &status); err != nil {
		return nil, err
	}
	c.rates.observe(status, time.Now())
	return &State{Tick: status.Tick, Paused: status.Paused, status: status}, nil
}

// Read decodes the value at a path, and reports whether there was one that fits.
func (s *State) Read(path string, into any) bool {
	values, names := map[string]json.RawMessage{}, []string{}
	for _, p := range s.status.Providers {
		names = append(names, p.Name)
		if path != p.Name && !strings.HasPrefix(path, p.Name+".") {
			continue
		}
		values[p.Name] = p.Value
		if p.Tier == inspect.Assisted && !slices.Contains(s.assisted, p.Name) {
			s.assisted = append(s.assisted, p.Name)
		}
	}
	if len(values) == 0 {
		s.err = &Error{Code: StateProviderNotFound, Registered: names, Message: fmt.Sprintf("no provider has %q; the game publishes %q", path, names)}
		return false
	}
	value, err := expect.Lookup(values, path)
	return err == nil && json.Unmarshal(value, into) == nil
}

// Number returns the number at a path, or NaN, which is neither equal to, less
// nor greater than anything.
func (s *State) Number(path string) float64 {
	number := math.NaN()
	s.Read(path, &number)
	return number
}

// Bool returns whether there is a true at a path.
func (s *State) Bool(path string) (value bool) {
	s.Read(path, &value)
	return value
}

// Text returns the string at a path, or "".
func (s *State) Text(path string) (text string) {
	s.Read(path, &text)
	return text
}

// Err returns a StateProviderNotFound error if a path named no provider.
func (s *State) Err() error { return s.err }
