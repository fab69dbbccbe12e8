package session

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

const maxOperations = 256

// operations are the members that a program may call, besides "read".
var operations = []string{"advance", "input", "pause", "resume", "pick", "entity", "expect", "describe"}

// errRefused stops a program without failing its call.
var errRefused = errors.New("refused")

func (s *Session) program(ctx context.Context, p struct {
	Program []json.RawMessage `json:"program"`
}) (protocol.ProgramResult, error) {
	report := protocol.ProgramResult{Results: []json.RawMessage{}, Tick: s.status.Tick}
	if len(p.Program) > maxOperations {
		report.Refused = new(0)
		return report, nil
	}
	s.Fence = s.events.tally()
	for i, operation := range p.Program {
		result, err := s.operate(ctx, operation)
		if report.Tick = s.status.Tick; errors.Is(err, errRefused) {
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
func (s *Session) operate(ctx context.Context, operation json.RawMessage) (any, error) {
	var head struct {
		Op    string
		Steps float64
	}
	switch err := json.Unmarshal(operation, &head); {
	case err != nil, head.Op == "advance" && head.Steps < 1:
		return nil, errRefused
	case head.Op == "read":
		state, err := s.state(ctx, none{})
		return map[string]any{"tick": state.Tick, "state": state}, err
	case !slices.Contains(operations, head.Op):
		return nil, errRefused
	}
	m := members[head.Op]
	result, err := m.call(s, ctx, operation)
	if _, malformed := errors.AsType[*protocol.Error](err); malformed || m.refusedBy(err) {
		return nil, errRefused
	}
	return result, err
}
