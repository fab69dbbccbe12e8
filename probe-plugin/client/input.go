package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Value is what an input action can be set to: a Bool, a Number or a Vector.
type Value interface{ actionValue() }

type (
	// Bool holds or releases a button.
	Bool bool
	// Number tilts an axis.
	Number float64
	// Vector tilts a stick.
	Vector [2]float64
)

func (Bool) actionValue()   {}
func (Number) actionValue() {}
func (Vector) actionValue() {}

// Set sets one of the game's named input actions until it is set again. When a
// menu has the input, the error is InputGated.
func (c *Client) Set(ctx context.Context, action string, value Value) error {
	err := c.Do(ctx, "action", params{"name": action, "value": value}, nil)
	if gated, ok := errors.AsType[*Error](err); ok && gated.Code == InputGated {
		gated.Action = action
		gated.Message = fmt.Sprintf("the action %q was not delivered: %s", action, gated.Reason)
	}
	return err
}

// Hold holds an action for a budget of time. It releases it whatever happens,
// even when the context is cancelled.
func (c *Client) Hold(ctx context.Context, action string, budget Budget) error {
	if _, err := budget.ticks(c.Hello.TicksPerSecond); err != nil {
		return err
	}
	err := c.Set(ctx, action, Bool(true))
	if err != nil && ctx.Err() == nil { // a cancelled press may have arrived all the same
		return err
	}
	if err == nil {
		err = c.Wait(ctx, budget)
	}
	return errors.Join(err, c.release(ctx, action))
}

func (c *Client) release(ctx context.Context, action string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	return c.Set(ctx, action, Bool(false))
}

// Tap holds an action for one tick.
func (c *Client) Tap(ctx context.Context, action string) error { return c.Hold(ctx, action, Ticks(1)) }

// Input sends one event, as a device would.
func (c *Client) Input(ctx context.Context, event input.Event) error {
	return c.Do(ctx, "input", params{"event": event}, nil)
}

// Command runs one of the commands that the game registers.
func (c *Client) Command(ctx context.Context, name string, args ...string) error {
	err := c.Do(ctx, "command", params{"name": name, "args": args}, nil)
	unknown, ok := errors.AsType[*Error](err)
	if !ok || unknown.Code != CommandNotRegistered {
		return err
	}
	var schema inspect.Schema
	if err := c.Call(ctx, "schema", nil, &schema); err != nil {
		return err
	}
	unknown.Registered = slices.Sorted(maps.Keys(schema.Commands))
	unknown.Message = fmt.Sprintf("the game has no command %q; it has %q", name, unknown.Registered)
	if c.process == nil {
		unknown.Message += "\nnote: this game was already running, and may predate the command; reload or restart it"
	}
	return unknown
}
