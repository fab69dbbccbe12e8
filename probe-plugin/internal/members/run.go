package members

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

// runMembers look at the run's plugins, and replace them.
type runMembers struct {
	kernel    *plugins.Kernel
	clock     *session.Clock
	swappable []string
}

func (m runMembers) table() table {
	return table{
		"reload":  define(refuses|concurrent, "Rebuild the game and swap it in, keeping the world.", m.reload),
		"plugins": define(concurrent, "The run's plugins, with their restarts.", m.plugins),
		"swap":    define(refuses|concurrent, "Put a program that the manifest lists as swappable in a slot.", m.swap),
		"log":     define(concurrent, "The run's recent log, after a sequence number.", m.log),
		"memory":  define(0, "What the run's processes use.", m.memory),
	}
}

func (m runMembers) reload(ctx context.Context, _ none) (json.RawMessage, error) {
	return m.kernel.Reload(context.WithoutCancel(ctx))
}

func (m runMembers) plugins(ctx context.Context, _ none) ([]plugins.Slot, error) {
	return m.kernel.Plugins(ctx)
}

type swapParams struct {
	Slot    string   `json:"slot"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
}

// swap starts only what the manifest allows, so that driving a game is not the power to run any program.
func (m runMembers) swap(ctx context.Context, p swapParams) (bool, error) {
	line := strings.Join(append([]string{p.Command}, p.Args...), " ")
	if !slices.Contains(m.swappable, line) {
		return false, fault.New("swap-not-allowed", "the manifest does not allow %q", line).
			Fix("list it in plugins.probe.config.swappable")
	}
	return true, m.kernel.Swap(context.WithoutCancel(ctx), p.Slot, p.Command, p.Args...)
}

func (m runMembers) log(ctx context.Context, p sinceParams) ([]plugins.LogLine, error) {
	lines, err := m.kernel.Logs(ctx, p.SinceSeq)
	return append([]plugins.LogLine{}, lines...), err
}
