package protocol

import "time"

// Round is what one place of a playtest does in one frame of simulated time, as JSON. The conductor answers with
// the frames that its connection has been sent, once every place has had its turn.
type Round struct {
	Now  time.Duration `json:"now"`
	Acts []Act         `json:"acts,omitempty"`
}

// Act is one thing that a place does with its connection; one member is set.
type Act struct {
	Dial   *Entry `json:"dial,omitempty"`
	Send   *Frame `json:"send,omitempty"`
	HangUp bool   `json:"hangUp,omitempty"`
}
