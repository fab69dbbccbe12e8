// Package calls describes the calls that an audio plugin serves, for both of their sides.
package calls

import "github.com/ogkernel/ogkernel/plugins"

// The calls. Only Listen is required of every audio plugin.
var (
	Listen = plugins.NewCall[ListenRequest, Heard]("listen",
		"The sound of the last `seconds` (0 to 2, default 1), measured and as a WAV file.")
	Graph = plugins.NewCall[struct{}, []Node]("audio.graph",
		"The output, the buses, the listener and the voices that are playing.")
	Transport = plugins.NewCall[struct{}, *TransportState]("audio.transport",
		"The musical clock, or null when the game has none.")
	Meters = plugins.NewCall[struct{}, []Meter]("audio.meters",
		"The RMS level of each bus over the last 1024 frames.")
	Events = plugins.NewCall[EventsRequest, []Event]("audio.events",
		"What the mixer has done after `sinceSeq`, of the last 200 events.")
	Mute = plugins.NewCall[MuteRequest, bool]("audio.mute",
		"Silences the output or not, by `muted`. The world does not change.")
	Memory = plugins.NewCall[struct{}, *uint64]("og.audio.memory", "The bytes of decoded sound.")
)

// ListenRequest says how far back to listen.
type ListenRequest struct {
	Seconds *float64 `json:"seconds"`
}

// Heard is the sound that ends at a tick.
type Heard struct {
	Tick   uint64  `json:"tick"`
	Rate   int     `json:"rate"`
	Frames int     `json:"frames"`
	Peak   float64 `json:"peak"`
	RMS    float64 `json:"rms"`
	WAV    []byte  `json:"wav"`
}

// Node is one part of the mixer, and the ids of those that it feeds.
type Node struct {
	ID      string   `json:"id"`
	Type    string   `json:"type"`
	Label   string   `json:"label,omitempty"`
	Outputs []string `json:"outputs"`
	State   string   `json:"state,omitempty"`
}

// TransportState is where the musical clock stands.
type TransportState struct {
	State    string  `json:"state"`
	Seconds  float64 `json:"seconds"`
	BPM      float32 `json:"bpm"`
	Position string  `json:"position"`
}

// Meter is the level of one bus.
type Meter struct {
	ID    string  `json:"id"`
	Label string  `json:"label"`
	Level float64 `json:"level"`
}

// EventsRequest names the last event that the caller has seen.
type EventsRequest struct {
	SinceSeq uint64 `json:"sinceSeq"`
}

// Event is one thing that the mixer did.
type Event struct {
	Seq    uint64  `json:"seq"`
	Time   float64 `json:"time"` // milliseconds of world time
	Kind   string  `json:"kind"`
	Detail string  `json:"detail,omitempty"`
}

// MuteRequest must say which.
type MuteRequest struct {
	Muted *bool `json:"muted"`
}
