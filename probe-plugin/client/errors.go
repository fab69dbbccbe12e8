package client

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Code identifies a kind of failure, so that nobody has to read its message.
// It is also an error, for errors.Is(err, client.InputGated).
type Code string

// The codes.
const (
	InputGated            Code = "INPUT_GATED"
	WaitForInvalidBudget  Code = "WAIT_FOR_INVALID_BUDGET"
	WaitForTimeout        Code = "WAIT_FOR_TIMEOUT"
	EventsExpectFailed    Code = "EVENTS_EXPECT_FAILED"
	ExpectFailed          Code = "EXPECT_FAILED"
	StateProviderNotFound Code = "STATE_PROVIDER_NOT_FOUND"
	CommandNotRegistered  Code = "DEBUG_COMMAND_NOT_REGISTERED"
	CommandArgsInvalid    Code = "DEBUG_COMMAND_ARGS_INVALID"
	CommandFailed         Code = "DEBUG_COMMAND_FAILED"
	Refused               Code = "REFUSED" // any other refusal by the probe
	ConnectionFailed      Code = "CONNECTION_FAILED"
)

func (c Code) Error() string { return string(c) }

// Error is a failure with a code. Which other fields are set depends on the code.
type Error struct {
	Code       Code               `json:"code"`
	Message    string             `json:"message"`
	Action     string             `json:"action,omitempty"`     // InputGated
	Reason     string             `json:"reason,omitempty"`     // InputGated
	Registered []string           `json:"registered,omitempty"` // StateProviderNotFound, CommandNotRegistered
	Evidence   *protocol.Evidence `json:"evidence,omitempty"`   // WaitForTimeout, EventsExpectFailed, ExpectFailed

	cause error
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

// Unwrap returns the code and, if there is one, the underlying error.
func (e *Error) Unwrap() error { return errors.Join(e.Code, e.cause) }

// refusals maps the game's reasons for refusing to the client's codes.
var refusals = map[string]Code{
	inspect.CodeInputGated:     InputGated,
	inspect.CodeUnknownCommand: CommandNotRegistered,
	inspect.CodeCommandArgs:    CommandArgsInvalid,
	inspect.CodeCommandFailed:  CommandFailed,
}

// why returns the reason for the last call's refusal; nil if it was not one.
func (c *Client) why(ctx context.Context, member string) error {
	if c.published() {
		if member == "pick" { // whose null is an answer
			return nil
		}
		return &Error{Code: Refused, Message: member + " was refused, and a publish build does not say why"}
	}
	raw, err := c.exchange(ctx, "why", nil)
	if err != nil {
		return err
	}
	var reason *fault.Error
	if err := json.Unmarshal(raw, &reason); err != nil || reason == nil {
		return err
	}
	refusal := &Error{Code: Refused, Message: reason.Error(), cause: reason}
	if code, known := refusals[reason.Code]; known {
		refusal.Code = code
	}
	if refusal.Code == InputGated {
		refusal.Reason = reason.Message
	}
	return refusal
}

// verdict is the test's own part of a failure block.
type verdict struct {
	code                Code
	headline, predicate string
	assisted            []string
	since               mark
	stalled             bool
}

// fail asks the game for its evidence and returns the whole block as an error.
func (c *Client) fail(ctx context.Context, v verdict) error {
	wall := time.Since(v.since.wall)
	var f protocol.Evidence
	if err := c.Call(ctx, "evidence", nil, &f); err != nil {
		f.Errors = []string{"the game gave no evidence: " + err.Error()}
	}
	if v.stalled && f.Liveness != protocol.HiddenPaused {
		f.Liveness = protocol.Stopped
	}
	f.Headline = v.headline
	f.PredicateSource = v.predicate
	f.Assisted = append([]string{}, v.assisted...)
	ticks := f.Tick - min(f.Tick, v.since.tick)
	f.Elapsed = expect.Elapsed(f.Liveness, float64(ticks)/float64(c.Hello.TicksPerSecond), wall)
	return &Error{Code: v.code, Message: f.String(), Evidence: &f}
}
