package plugins

import (
	"context"
	"encoding/json"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/shm"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/span"
)

// Kernel is a plugin's handle on the run. It is safe for concurrent use. Calls
// that touch the world are answered between ticks.
type Kernel struct {
	Settings Settings
	Slot     string
	// Restarts counts this slot's earlier processes in the run, and Cursor is what
	// the last of them gave to [Kernel.Hold].
	Restarts int
	Cursor   []byte
	// Log writes to the kernel's log. Warnings also appear in the run's summary.
	Log hclog.Logger

	client wire.KernelClient
	spans  span.Recorder
	exact  atomic.Bool
	assets fs.FS

	viewing sync.Mutex
	views   []*shm.Region // mapped, the most recently used last
}

func newKernel(client wire.KernelClient, r *wire.StartRequest) (*Kernel, error) {
	k := &Kernel{
		Settings: settingsOf(r.Settings), Slot: r.Slot, Restarts: int(r.Restarts), Cursor: r.Cursor,
		Log:    hclog.New(&hclog.LoggerOptions{Level: hclog.Debug, JSONFormat: true, DisableTime: true}),
		client: client,
	}
	k.assets = newAssets(k.Settings.Assets, client)
	if r.Spans != nil {
		region, err := openRegion(r.Spans, true)
		if err != nil {
			return nil, err
		}
		k.spans = span.OpenRing(region.Bytes).Recorder(span.Track(r.Track))
	}
	return k, nil
}

// Spans returns the recorder for the plugin's own track.
func (k *Kernel) Spans() span.Recorder { return k.spans }

// Exact has the loop wait for this [Presenter] rather than let it miss an effect.
// Call it during Start. Others that fall far behind get a jump instead.
func (k *Kernel) Exact() { k.exact.Store(true) }

// Assets returns the game's assets folder, out of which no path or link leads.
// Paths that start with "@" name published assets.
func (k *Kernel) Assets() fs.FS { return k.assets }

// Publish stores a generated asset, such as a texture made from pixels, under a
// path that starts with "@". Changing one sends [EffectAssets]. The game may call
// this during a tick.
func (k *Kernel) Publish(ctx context.Context, path string, data []byte) error {
	_, err := k.client.Publish(ctx, &wire.NamedBytes{Name: path, Data: data})
	return err
}

// Call calls a method that some plugin serves, waiting for plugins that are still
// starting. Params and result go as JSON; a nil result discards the answer.
func (k *Kernel) Call(ctx context.Context, method string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	answer, err := k.client.Call(ctx, &wire.CallRequest{Method: method, Params: encoded})
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer.Data, result)
}

// Offer queues an event from a real device, as the data of [EditInput]. It applies
// before the first tick due after its time, and is ignored unless Settings.Live.
// It needs the [Input] role.
func (k *Kernel) Offer(ctx context.Context, at span.Time, event []byte) error {
	_, err := k.client.Offer(ctx, &wire.DeviceEvent{Time: int64(at), Data: event})
	return err
}

// Print writes a line on the kernel's standard output.
func (k *Kernel) Print(ctx context.Context, line string) error {
	_, err := k.client.Print(ctx, &wire.Name{Name: line})
	return err
}

// Quit ends the run at the present tick; Stop follows.
func (k *Kernel) Quit(ctx context.Context) error {
	_, err := k.client.Quit(ctx, &wire.Empty{})
	return err
}

// Status is where the run stands.
type Status struct {
	Tick        uint64
	Paused      bool
	Entities    int
	First, Last uint64 // the ticks that Seek can reach
	InRoom      bool
	Ended       bool  // no further tick will run
	Failure     error // why the game is stopped, if it is
}

// Status returns where the run stands.
func (k *Kernel) Status(ctx context.Context) (Status, error) {
	return statusOf(k.client.Status(ctx, &wire.StatusRequest{}))
}

func statusOf(s *wire.RunStatus, err error) (Status, error) {
	if err != nil {
		return Status{}, err
	}
	return Status{s.Tick, s.Paused, int(s.Entities), s.First, s.Last, s.InRoom, s.Ended, wire.ErrorOf(s.Failure)}, nil
}

// Hashes returns the hashes of the whole world and of its shared partition.
func (k *Kernel) Hashes(ctx context.Context) (hash, netHash uint64, err error) {
	s, err := k.client.Status(ctx, &wire.StatusRequest{Hashes: true})
	return s.GetHash(), s.GetNetHash(), err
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

// Plugins lists the run's plugins. The methods of one that is still starting are
// those that it knew before Start.
func (k *Kernel) Plugins(ctx context.Context) ([]Slot, error) {
	list, err := k.client.Plugins(ctx, &wire.Empty{})
	var slots []Slot
	for _, p := range list.GetPlugins() {
		s := Slot{p.Slot, p.Description.GetName(), p.Description.GetVersion(), int(p.Pid), int(p.Restarts), p.State, nil}
		for _, m := range p.Description.GetMethods() {
			s.Methods = append(s.Methods, Method{Name: m.Name, Doc: m.Doc, Usage: m.Usage})
		}
		slots = append(slots, s)
	}
	return slots, err
}

// LogLine is one line of the run's log.
type LogLine struct {
	Seq     uint64 `json:"seq"` // from 1
	Slot    string `json:"slot"`
	Level   string `json:"level"` // "info", "warn" or "error"
	Message string `json:"message"`
}

// Logs returns those of the last 500 lines that came after a sequence number.
func (k *Kernel) Logs(ctx context.Context, after uint64) ([]LogLine, error) {
	list, err := k.client.Logs(ctx, &wire.Count{Value: after})
	var lines []LogLine
	for _, l := range list.GetLines() {
		lines = append(lines, LogLine{l.Seq, l.Slot, l.Level, l.Message})
	}
	return lines, err
}
