package members

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// aboutMembers tell of the protocol itself.
type aboutMembers struct {
	dispatcher *Dispatcher
	game       *observe.Game
}

func (m aboutMembers) table() table {
	return table{
		"hello":   define(concurrent|published, "Who is speaking, and the members that work in this run.", m.hello),
		"version": define(concurrent|published, "The protocol's revision.", constant(answers.Version)),
		"help":    define(concurrent, "Every member and script action, or one member's whole schemas.", m.help),
		// The dispatcher answers this one, since each connection has its own.
		"why": define(concurrent, "Why this connection's last call was refused, or null.", constant[*fault.Error](nil)),
	}
}

func (m aboutMembers) hello(ctx context.Context, _ none) (protocol.Hello, error) {
	// This also waits for the plugins to start. A renderer that cannot answer gives no tier.
	frame, _ := m.game.RenderStats(ctx)
	settings := m.game.Kernel.Settings
	hello := protocol.Hello{
		Protocol:       answers.Version,
		Wire:           answers.WireVersion,
		Substrate:      "ogkernel",
		Engine:         "ogkernel " + settings.EngineVersion,
		TicksPerSecond: settings.TickRate,
		Tier:           cmp.Or(frame.Tier, "none"),
		Build:          settings.Build,
	}
	all, err := m.dispatcher.offered(ctx)
	if err != nil {
		return hello, err
	}
	hello.Members = slices.Sorted(maps.Keys(all))
	slots, err := m.game.Kernel.Plugins(ctx)
	for _, slot := range slots {
		if slot.State != "stopped" {
			hello.Modules = append(hello.Modules, slot.Slot)
		}
	}
	return hello, err
}

type helpParams struct {
	Member string `json:"member,omitempty"`
}

func (m aboutMembers) help(ctx context.Context, p helpParams) (help answers.Help, err error) {
	all, err := m.dispatcher.offered(ctx)
	if err != nil {
		return help, err
	}
	names := slices.Sorted(maps.Keys(all))
	if p.Member != "" {
		one, known := all[p.Member]
		if !known {
			return help, rpc.InvalidParams("there is no member %q; %s", p.Member, fault.Suggest(p.Member, names))
		}
		help.Members = []answers.Member{one.explain(p.Member)}
		return help, nil
	}
	for _, name := range names {
		brief := all[name].explain(name)
		brief.Params, brief.Result = nil, nil
		help.Members = append(help.Members, brief)
	}
	usages, err := m.dispatcher.actions.Usages(ctx)
	help.Actions = session.SortedUsages(usages)
	return help, err
}
