package launch

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Summary is the part of a run's --json summary that playtests look at.
type Summary struct {
	Tick          uint64
	Hash, NetHash string
	Entities      int
	Tier          string
	Quit          bool
	Unchecked     []string // outputs that needed a renderer
	Outputs       []string
	Warnings      []string
	Expectations  protocol.ExpectReport
	Lockstep      *online.Lockstep   // nil outside a room
	Evidence      *protocol.Evidence // of the first failed expectation, in a playtest
}

// Summary waits for a run with --json, and returns its last line.
func (p *Process) Summary() (Summary, error) {
	p.Wait()
	output := bytes.TrimSpace(p.stdout.bytes())
	var summary Summary
	err := json.Unmarshal(output[bytes.LastIndexByte(output, '\n')+1:], &summary)
	if _, garbled := errors.AsType[*json.UnmarshalTypeError](err); garbled {
		return summary, err
	}
	if err != nil || summary.Hash == "" {
		return summary, p.Failure()
	}
	return summary, nil
}
