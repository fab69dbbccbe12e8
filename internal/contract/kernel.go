package contract

import (
	"context"
	"encoding/json"
	"io/fs"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/span"
)

// Kernel is a plugin's handle on the run. It is safe for concurrent use. Calls that touch the world are
// answered between ticks. Besides its own methods it has those of [Reporting], [Reaching] and [Steering].
type Kernel struct {
	Settings Settings
	Slot     string
	// Restarts counts this slot's earlier processes in the run, and Cursor is what
	// the last of them gave to Hold.
	Restarts int
	Cursor   []byte
	// Log writes to the kernel's log. Warnings also appear in the run's summary.
	Log hclog.Logger

	direct
	link   Link
	spans  span.Recorder
	assets fs.FS
	exact  *atomic.Bool
	views  *openViews
}

// direct is the calls of a link that a plugin makes as they are.
type direct interface {
	Reporting
	Reaching
	Steering
}

// Surroundings is what a host lends a plugin.
type Surroundings struct {
	Log    hclog.Logger
	Assets fs.FS
	Exact  *atomic.Bool // set by [Kernel.Exact]
}

// NewKernel returns the handle of a plugin that is being started.
func NewKernel(start Start, link Link, around Surroundings) *Kernel {
	k := &Kernel{
		Settings: start.Settings,
		Slot:     start.Slot,
		Restarts: start.Restarts,
		Cursor:   start.Cursor,
		Log:      around.Log,
		direct:   link,
		link:     link,
		assets:   around.Assets,
		exact:    around.Exact,
		views:    new(openViews),
	}
	if start.Spans.Bytes != nil {
		k.spans = span.OpenRing(start.Spans.Bytes).Recorder(start.Track)
	}
	return k
}

// Spans returns the recorder for the plugin's own track.
func (k *Kernel) Spans() span.Recorder { return k.spans }

// Exact has the loop wait for this [Presenter] rather than let it miss an effect.
// Call it during Start. Others that fall far behind get a jump instead.
func (k *Kernel) Exact() { k.exact.Store(true) }

// Assets returns the game's assets folder, out of which no path or link leads.
// Paths that start with "@" name published assets.
func (k *Kernel) Assets() fs.FS { return k.assets }

// Call calls a method by its name, waiting for plugins that are still starting. Params and result go as
// JSON; a nil result discards the answer. Where the types are known, a [Call] checks them.
func (k *Kernel) Call(ctx context.Context, method string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	answer, err := k.link.Route(ctx, method, encoded)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// Hashes returns the hashes of the whole world and of its shared partition.
func (k *Kernel) Hashes(ctx context.Context) (hash, netHash uint64, err error) {
	hashed, err := k.link.Hashed(ctx)
	return hashed.Hash, hashed.NetHash, err
}

// Hold keeps the loop from going past a tick, replacing the plugin's earlier hold; a tick already passed,
// such as 0, holds it where it is. A run does not end at its last tick while held there. The hold and a
// non-nil cursor outlive the plugin. It needs the [Control] role.
func (k *Kernel) Hold(ctx context.Context, tick uint64, cursor []byte) (Status, error) {
	return k.link.MoveHold(ctx, tick, cursor)
}

// Release lifts the plugin's hold, and keeps a non-nil cursor.
func (k *Kernel) Release(ctx context.Context, cursor []byte) error {
	_, err := k.link.MoveHold(ctx, Never, cursor)
	return err
}

// Plugins lists the run's plugins. The methods of one that is still starting are
// those that it knew before Start.
func (k *Kernel) Plugins(ctx context.Context) ([]Slot, error) {
	agreements, err := k.link.Agreements(ctx)
	var slots []Slot
	for _, a := range agreements {
		slots = append(slots, Slot{
			Slot:     a.Slot,
			Name:     a.Name,
			Version:  a.Version,
			PID:      a.PID,
			Restarts: a.Restarts,
			State:    a.State,
			Methods:  a.Methods,
		})
	}
	return slots, err
}

// Slot is one plugin of the run.
type Slot struct {
	Slot     string   `json:"slot"`
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	PID      int      `json:"pid"`
	Restarts int      `json:"restarts"`
	State    string   `json:"state"` // "starting", "running", "restarting" or "stopped"
	Methods  []Method `json:"-"`     // without their handlers
}
