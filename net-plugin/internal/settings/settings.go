// Package settings is the net slot's config table, which a player's peer and a server's keeper both read.
package settings

import (
	"context"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Table is the config table.
type Table struct {
	Room       string  `json:"room" doc:"A room to join at once: ws://HOST:PORT/NAME, or a name on the relay."`
	Relay      string  `json:"relay" doc:"The relay of the rooms that the game joins by name."`
	Token      string  `json:"token" doc:"The relay's token; by default, OG_RELAY_TOKEN."`
	Name       string  `json:"name" doc:"What the other peers see this one as."`
	Mode       string  `json:"mode" enum:"lockstep,rollback" doc:"Whether to wait for late inputs, or guess them."`
	Players    *int    `json:"players" doc:"How many must be present for a match to start; by default 2."`
	Seats      int     `json:"seats" doc:"How many may play at once, if more than players."`
	Spectate   bool    `json:"spectate" doc:"Watch without taking a seat."`
	Lobby      string  `json:"lobby" enum:"run,wait" doc:"Whether ticks run before the match starts."`
	InputDelay *int    `json:"input_delay" doc:"Ticks between a press and its effect; by default it follows the link."`
	Prediction int     `json:"prediction" doc:"Ticks that rollback may run on guesses."`
	Timeout    float64 `json:"timeout" doc:"Seconds that a player may keep the others waiting."`
	Hold       float64 `json:"hold" doc:"Seconds that a seat is kept for a player who has dropped out."`
	Reconnect  float64 `json:"reconnect" doc:"Seconds to keep trying a relay that was lost."`
	Link       struct {
		Delay  float64 `json:"delay" doc:"Milliseconds by which to hold back all that this peer sends, for testing."`
		Jitter float64 `json:"jitter" doc:"Up to this many milliseconds more, at random."`
	} `json:"link"`
	Playtest struct {
		Place int    `json:"place" doc:"Set by a playtest: this peer's place, from 1, in a room on simulated time."`
		Code  string `json:"code" doc:"Set by a playtest: the name that a new room gets."`
	} `json:"playtest"`
}

const (
	modeRollback = "rollback"
	// leastDelay is the input delay on a fast link, and in a run that keeps to no clock.
	leastDelay = 2
)

// Defaults returns the table of a manifest that sets nothing.
func Defaults() Table {
	return Table{Mode: "lockstep", Lobby: "run", Prediction: session.MaxPrediction, Timeout: 30, Hold: 60, Reconnect: 5}
}

func or(value *int, otherwise int) int {
	if value == nil {
		return otherwise
	}
	return *value
}

// Needed returns how many players start a match.
func (t Table) Needed() int { return or(t.Players, session.DefaultPlayers) }

// Validate returns all that is out of range.
func (t Table) Validate() error {
	lowestDelay := 1.0 // lockstep can only run a tick whose inputs, ours too, were sent before it
	if t.Mode == modeRollback {
		lowestDelay = 0
	}
	var faults []error
	for _, key := range []struct {
		name             string
		value, low, high float64
	}{
		{"players", float64(t.Needed()), 1, protocol.MaxPeers},
		{"seats", float64(t.Seats), 0, protocol.MaxPeers},
		{"input_delay", float64(or(t.InputDelay, leastDelay)), lowestDelay, session.MaxDelay},
		{"prediction", float64(t.Prediction), 1, session.MaxPrediction},
		{"timeout", t.Timeout, 0.1, 86400},
		{"hold", t.Hold, 0, 86400},
		{"reconnect", t.Reconnect, 0, 86400},
		{"link.delay", t.Link.Delay, 0, 2000},
		{"link.jitter", t.Link.Jitter, 0, 2000},
	} {
		if key.value < key.low || key.value > key.high {
			faults = append(faults, fault.New("net-config", "plugins.net.config.%s is %v", key.name, key.value).
				Fix("use %v to %v", key.low, key.high))
		}
	}
	if len(t.Name) > protocol.MaxName {
		faults = append(faults, fault.New("net-config", "plugins.net.config.name has %d bytes", len(t.Name)).
			Fix("use at most %d", protocol.MaxName))
	}
	return errors.Join(faults...)
}

// callIdentity asks the game for the parts of an identity that only it knows.
var callIdentity = plugins.NewCall[struct{}, session.Identity](contract.MethodIdentity, "")

// Session returns the config of a session in a kernel's run, with all but its Send.
func (t Table) Session(ctx context.Context, k *plugins.Kernel) (session.Config, error) {
	identity, err := callIdentity.Call(ctx, k, struct{}{})
	identity.Game = k.Settings.Game
	identity.TickRate = k.Settings.TickRate
	life := context.WithoutCancel(ctx)
	config := session.Config{
		Identity:   identity,
		Players:    or(t.Players, 0),
		Seats:      t.Seats,
		Delay:      or(t.InputDelay, leastDelay),
		Adaptive:   t.InputDelay == nil && k.Settings.Paced,
		Spectator:  t.Spectate,
		Wait:       t.Lobby == "wait",
		TickLength: time.Second / time.Duration(k.Settings.TickRate),
		Timeout:    Duration(t.Timeout, time.Second),
		Hold:       Duration(t.Hold, time.Second),
		Predict:    input.Predict,
		Snapshot:   func(tick uint64) ([]byte, error) { return k.SharedSnapshot(life, tick) },
		Warn:       func(text string) { k.Log.Warn(text) },
	}
	if t.Mode == modeRollback {
		config.Prediction = t.Prediction
	}
	return config, err
}

// Duration returns so many of a unit.
func Duration(count float64, unit time.Duration) time.Duration {
	return time.Duration(count * float64(unit))
}
