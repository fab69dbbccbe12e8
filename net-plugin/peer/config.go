package peer

import (
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// config is the net slot's config table.
type config struct {
	Room       string  `json:"room" doc:"A room to join at once: ws://HOST:PORT/NAME, or a name on the relay."`
	Relay      string  `json:"relay" doc:"The relay of the rooms that the game joins by name."`
	Token      string  `json:"token" doc:"The relay's token; by default, OG_RELAY_TOKEN."`
	Name       string  `json:"name" doc:"What the other peers see this one as."`
	Mode       string  `json:"mode" enum:"lockstep,rollback" doc:"Whether to wait for the others' inputs, or guess them and correct."`
	Players    int     `json:"players" doc:"How many must be present for a match to start."`
	Seats      int     `json:"seats" doc:"How many may play at once, if more than players."`
	Spectate   bool    `json:"spectate" doc:"Watch without taking a seat."`
	Lobby      string  `json:"lobby" enum:"run,wait" doc:"Whether ticks run before the match starts."`
	InputDelay int     `json:"input_delay" doc:"Ticks between a press and its effect."`
	Prediction int     `json:"prediction" doc:"Ticks that rollback may run on guesses."`
	Timeout    float64 `json:"timeout" doc:"Seconds that a player may keep the others waiting before losing the seat."`
	Reconnect  float64 `json:"reconnect" doc:"Seconds to keep trying a relay that was lost."`
	Link       struct {
		Delay  float64 `json:"delay" doc:"Milliseconds by which to hold back all that this peer sends, for testing."`
		Jitter float64 `json:"jitter" doc:"Up to this many milliseconds more, at random."`
	} `json:"link"`
}

const modeRollback = "rollback"

func defaults() config {
	return config{
		Mode:       "lockstep",
		Players:    2,
		Lobby:      "run",
		InputDelay: 2,
		Prediction: session.MaxPrediction,
		Timeout:    30,
		Reconnect:  5,
	}
}

func (c config) validate() error {
	leastDelay := 1.0 // lockstep can only run a tick whose inputs, ours too, were sent before it
	if c.Mode == modeRollback {
		leastDelay = 0
	}
	var faults []error
	for _, key := range []struct {
		name             string
		value, low, high float64
	}{
		{"players", float64(c.Players), 1, protocol.MaxPeers},
		{"seats", float64(c.Seats), 0, protocol.MaxPeers},
		{"input_delay", float64(c.InputDelay), leastDelay, session.MaxDelay},
		{"prediction", float64(c.Prediction), 1, session.MaxPrediction},
		{"timeout", c.Timeout, 0.1, 86400},
		{"reconnect", c.Reconnect, 0, 86400},
		{"link.delay", c.Link.Delay, 0, 2000},
		{"link.jitter", c.Link.Jitter, 0, 2000},
	} {
		if key.value < key.low || key.value > key.high {
			faults = append(faults, fault.New("net-config", "plugins.net.config.%s is %v", key.name, key.value).
				Fix("use %v to %v", key.low, key.high))
		}
	}
	if len(c.Name) > protocol.MaxName {
		faults = append(faults, fault.New("net-config", "plugins.net.config.name has %d bytes", len(c.Name)).
			Fix("use at most %d", protocol.MaxName))
	}
	return errors.Join(faults...)
}

func duration(count float64, unit time.Duration) time.Duration {
	return time.Duration(count * float64(unit))
}
