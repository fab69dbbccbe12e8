package members

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/stage"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Dispatcher finds the member that a call names, and runs it.
type Dispatcher struct {
	kernel  *plugins.Kernel
	turns   *session.Turns
	actions *session.Actions
	own     table
	away    sync.RWMutex // locked while the world is away from its tick, in a sweep or a history
}

// New returns the members of a session. Swappable lists the programs that "swap" may start.
func New(s *session.Session, scenes *stage.Stage, swappable []string) *Dispatcher {
	k := s.Game.Kernel
	d := &Dispatcher{kernel: k, turns: s.Turns, actions: s.Actions, own: table{}}
	past := pastMembers{s.Game, s.Clock, s.Editor, &d.away}
	for _, part := range []table{
		aboutMembers{d, s.Game}.table(),
		timeMembers{s.Game, s.Clock, s.Player, s.Checks}.table(),
		past.table(),
		sceneMembers{scenes, &d.away}.table(),
		findingMembers{past, scenes}.table(),
		overviewMembers{s.Game, s.Turns.Done()}.table(),
		editMembers{k, s.Editor}.table(),
		readMembers{s.Game, s.Clock, s.Agenda}.table(),
		frameMembers{s.Game}.table(),
		checkMembers{s.Game, s.Clock, s.Checks, s.Files}.table(),
		runMembers{k, s.Clock, swappable}.table(),
		programMembers{d.own, s.Game, s.Clock, s.Checks}.table(),
	} {
		maps.Copy(d.own, part)
	}
	if d.isPublished() {
		maps.DeleteFunc(d.own, func(_ string, m member) bool { return !m.has(published) })
	}
	return d
}

func (d *Dispatcher) isPublished() bool { return d.kernel.Settings.Build == "publish" }

// Connect returns the handler for one client.
func (d *Dispatcher) Connect() rpc.Handler {
	var reason *fault.Error // why the client's last call was refused
	return func(ctx context.Context, name string, params json.RawMessage) (any, error) {
		m, isOwn := d.own[name]
		if isOwn && name == "why" {
			return reason, nil
		}
		reason = nil
		if !isOwn && !d.mayForward(name) {
			return nil, d.unknown(ctx, name)
		}
		if !isOwn {
			m = forward(d.kernel, plugins.Method{Name: name})
		}
		result, err := d.run(ctx, name, m, params)
		if !isOwn && observe.IsUnserved(err) && !slices.Contains(audioMembers, name) {
			if unknown := d.unknown(ctx, name); unknown != nil {
				return nil, unknown
			}
		}
		if m.refusedBy(err) {
			reason = fault.List(err)[0]
			return m.refusal, nil
		}
		if fault.Code(err) == plugins.CodeInvalidParams {
			return nil, rpc.InvalidParams("%v", err)
		}
		return result, err
	}
}

// audioMembers answer null in a run without audio, where they are not listed.
var audioMembers = []string{"listen", "audio.graph", "audio.transport", "audio.meters", "audio.events", "audio.mute"}

// mayForward reports whether a client may call another plugin's method.
func (d *Dispatcher) mayForward(name string) bool {
	return !d.isPublished() && !strings.HasPrefix(name, "og.")
}

func (d *Dispatcher) run(ctx context.Context, name string, m member, params json.RawMessage) (result any, err error) {
	if m.has(waits) {
		return m.call(ctx, params)
	}
	if m.has(concurrent) {
		d.away.RLock()
		defer d.away.RUnlock()
		return m.call(ctx, params)
	}
	err = d.turns.Do(ctx, func(ctx context.Context) (err error) {
		defer d.kernel.Spans().Begin(name).End() // only in a turn, since spans on one track must nest
		result, err = m.call(ctx, params)
		return err
	})
	return result, err
}

// unknown returns the error for a name that is no member's, or nil if it is one's.
func (d *Dispatcher) unknown(ctx context.Context, name string) error {
	all, err := d.offered(ctx)
	if _, known := all[name]; known || err != nil {
		return err
	}
	hint := fault.Suggest(name, slices.Collect(maps.Keys(all)))
	if d.actions.Has(name) {
		hint = "that is a script action, which the member commands runs (capture and dump answer directly)"
	}
	return rpc.Errorf(protocol.CodeUnknownMember,
		"there is no member %q; %s; the member help lists them all", name, hint)
}

// offered returns every member that works in this run.
func (d *Dispatcher) offered(ctx context.Context) (table, error) {
	methods, err := session.Served(ctx, d.kernel)
	all := table{}
	for _, method := range methods {
		if d.mayForward(method.Name) {
			all[method.Name] = forward(d.kernel, method)
		}
	}
	maps.Copy(all, d.own)
	return all, err
}
