package members

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
)

const maxOperations = 256

// operations are the members that a program may call, besides "read".
var operations = []string{"advance", "input", "pause", "resume", "pick", "entity", "expect", "describe"}

// errRefused stops a program without failing its call.
var errRefused = errors.New("refused")

// programMembers run several other members in one turn.
type programMembers struct {
	others table
	game   *observe.Game
	clock  *session.Clock
	checks *session.Checks
}

func (m programMembers) table() table {
	return table{"run": define(0, "Run up to 256 operations in one call.", m.run)}
}

type programParams struct {
	Program []json.RawMessage `json:"program"`
}

func (m programMembers) run(ctx context.Context, p programParams) (answers.Program, error) {
	report := answers.Program{Results: []json.RawMessage{}, Tick: m.clock.Status.Tick}
	if len(p.Program) > maxOperations {
		report.Refused = new(0)
		return report, nil
	}
	m.checks.Fence = m.game.Events.Tally()
	for i, operation := range p.Program {
		result, err := m.operate(ctx, operation)
		report.Tick = m.clock.Status.Tick
		if errors.Is(err, errRefused) {
			report.Refused = &i
			break
		}
		if err != nil {
			return report, err
		}
		encoded, err := json.Marshal(result)
		if err != nil {
			return report, err
		}
		report.Results = append(report.Results, encoded)
	}
	return report, nil
}

// operate runs one operation, whose other keys are its member's params.
func (m programMembers) operate(ctx context.Context, operation json.RawMessage) (any, error) {
	var head struct {
		Op    string
		Steps float64
	}
	if json.Unmarshal(operation, &head) != nil || head.Op == "advance" && head.Steps < 1 {
		return nil, errRefused
	}
	if head.Op == "read" {
		state, err := m.others["state"].call(ctx, operation)
		return map[string]any{"tick": m.clock.Status.Tick, "state": state}, err
	}
	if !slices.Contains(operations, head.Op) {
		return nil, errRefused
	}
	member := m.others[head.Op]
	result, err := member.call(ctx, operation)
	if isMalformed(err) || member.refusedBy(err) {
		return nil, errRefused
	}
	return result, err
}
