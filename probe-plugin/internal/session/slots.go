package session

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/fault"

	"github.com/ogkernel/ogkernel/plugins"
)

func (s *Session) reload(ctx context.Context, _ none) (json.RawMessage, error) {
	return s.kernel.Reload(context.WithoutCancel(ctx))
}

func (s *Session) slots(ctx context.Context, _ none) ([]plugins.Slot, error) {
	return s.kernel.Plugins(ctx)
}

func (s *Session) swap(ctx context.Context, p struct {
	Slot    string   `json:"slot"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
}) (bool, error) {
	// Any program on the machine may call the probe, so it starts only what the manifest allows.
	if line := strings.Join(append([]string{p.Command}, p.Args...), " "); !slices.Contains(s.config.Swappable, line) {
		return false, fault.New("swap-not-allowed", "the manifest does not allow %q", line).Fix("list it in plugins.probe.config.swappable")
	}
	return true, s.kernel.Swap(context.WithoutCancel(ctx), p.Slot, p.Command, p.Args...)
}

func (s *Session) log(ctx context.Context, p sinceParams) ([]plugins.LogLine, error) {
	lines, err := s.kernel.Logs(ctx, p.SinceSeq)
	return append([]plugins.LogLine{}, lines...), err
}
