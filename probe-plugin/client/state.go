package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
)

// State is what the game's providers published at one tick. A path is a
// provider's name, then keys and indexes joined by dots: "bag.items.0". The
// game's facts are the provider "facts".
type State struct {
	Tick   uint64
	Paused bool

	status     answers.Status
	assisted   []string // the assisted providers read so far
	noProvider error
	noValue    error // of the first path that had no value of the type asked for
}

// State returns what the game publishes now.
func (c *Client) State(ctx context.Context) (*State, error) {
	var status answers.Status
	if err := c.Call(ctx, "status", nil, &status); err != nil {
		return nil, err
	}
	c.rates.observe(status, time.Now())
	return &State{Tick: status.Tick, Paused: status.Paused, status: status}, nil
}

// Read decodes the value at a path, and reports whether there was one that fits. Use it for a value that
// may rightly be absent.
func (s *State) Read(path string, into any) bool { return s.read(path, into) == nil }

func (s *State) read(path string, into any) error {
	values := map[string]json.RawMessage{}
	for _, p := range s.status.Providers {
		if path != p.Name && !strings.HasPrefix(path, p.Name+".") {
			continue
		}
		values[p.Name] = p.Value
		if p.Tier == inspect.Assisted && !slices.Contains(s.assisted, p.Name) {
			s.assisted = append(s.assisted, p.Name)
		}
	}
	if len(values) == 0 {
		s.noProvider = s.notFound(fmt.Sprintf("no provider has %q; the game publishes %q", path, s.providers()))
		return s.noProvider
	}
	value, err := expect.Lookup(values, path)
	if err != nil {
		return s.notFound(fmt.Sprintf("there is no %s: %v", path, err))
	}
	if json.Unmarshal(value, into) != nil {
		return s.notFound(fmt.Sprintf("%s is %s, which is not of the type that was asked for", path, value))
	}
	return nil
}

func (s *State) notFound(message string) error {
	return &Error{Code: StateProviderNotFound, Registered: s.providers(), Message: message}
}

func (s *State) providers() []string {
	names := []string{}
	for _, p := range s.status.Providers {
		names = append(names, p.Name)
	}
	return names
}

// require is read for a value that must be there.
func (s *State) require(path string, into any) { s.noValue = cmp.Or(s.noValue, s.read(path, into)) }

// Number returns the number at a path. Without one it returns NaN, and sets Err.
func (s *State) Number(path string) float64 {
	var text string
	if s.Read(path, &text) && slices.Contains([]string{"NaN", "+Inf", "-Inf"}, text) {
		nonFinite, _ := strconv.ParseFloat(text, 64)
		return nonFinite
	}
	number := math.NaN()
	s.require(path, &number)
	return number
}

// Bool returns the bool at a path. Without one it returns false, and sets Err.
func (s *State) Bool(path string) (value bool) {
	s.require(path, &value)
	return value
}

// Text returns the string at a path. Without one it returns "", and sets Err.
func (s *State) Text(path string) (text string) {
	s.require(path, &text)
	return text
}

// Err returns a StateProviderNotFound error if a path named no provider, or Number, Bool or Text found no
// value of its type.
func (s *State) Err() error { return cmp.Or(s.noProvider, s.noValue) }
