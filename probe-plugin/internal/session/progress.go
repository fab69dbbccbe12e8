package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/expect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
	"github.com/zeebo/xxh3"
)

// progress is all that a session must not forget when its process dies. The
// kernel keeps it, as JSON, for the next one.
type progress struct {
	outcome
	Started    time.Time
	Token      string // the inspector's
	Port       int
	Broken     bool
	Begun      bool // the setup is done and the main script scheduled
	Scripts    []*run
	Invariants []invariant
	Events     tally // as of the last save
	Fence      tally // as of the start of the latest script or program
	Accepted   int   // input events
	Snapshots  int   // taken by the member, and so the latest one's id
	Pointer    pointer
	TypedUntil int64 // the tick at which the text being typed is done

	Made made

	setup, main []script.Step // as configured
	unsure      bool          // the step about to run may have been under way when the last process died
}

// outcome is the probe's part of the run's summary.
type outcome struct {
	Quit         *bool                 `json:"quit,omitempty"` // set when the probe ended the run: by a quit step?
	Outputs      []string              `json:"outputs"`
	Unchecked    []string              `json:"unchecked"`
	Expectations protocol.ExpectReport `json:"expectations"`
	Evidence     *protocol.Evidence    `json:"evidence,omitempty"`
}

// recover reads the configured scripts and, after a restart, the cursor.
func (s *Session) recover(cursor []byte) error {
	setup, badSetup := expect.ParseSetup(s.config.Setup...)
	main, badMain := expect.ParseScript(s.config.script())
	if err := errors.Join(badSetup, badMain); err != nil {
		return err
	}
	s.progress = progress{Started: time.Now(), setup: setup, main: main, outcome: outcome{Outputs: []string{}, Unchecked: []string{}, Expectations: emptyReport()}}
	if len(cursor) == 0 {
		s.Scripts = []*run{{Role: setupScript, steps: setup}}
		return nil
	}
	if err := json.Unmarshal(cursor, &s.progress); err != nil {
		return err
	}
	s.events.resume(s.Events)
	s.rejoin()
	s.unsure = true
	return nil
}

// rejoin gives the scripts under way their steps, which the cursor leaves out.
func (s *Session) rejoin() {
	for _, r := range s.Scripts {
		switch r.Role {
		case setupScript:
			r.steps = s.setup
		case mainScript:
			r.steps = s.main
		default:
			r.steps, _ = script.Parse(r.Source) // it parsed when it was scheduled
		}
	}
}

// made counts the probe's edits at one tick, by their hashes.
type made struct {
	Tick  uint64
	Edits map[uint64]int
}

// madeBefore counts an edit that is about to be made, and reports whether the last
// process made it already and died before it could save its cursor.
func (s *Session) madeBefore(ctx context.Context, name string, data []byte) (bool, error) {
	if s.Made.Tick != s.status.Tick || s.Made.Edits == nil || len(s.Made.Edits) > maxMade {
		s.Made = made{s.status.Tick, map[uint64]int{}}
	}
	key := xxh3.HashSeed(data, xxh3.HashString(name))
	if s.Made.Edits[key]++; !s.unsure {
		return false, nil
	}
	journal, err := s.kernel.Edits(ctx, s.status.Tick)
	same := slices.DeleteFunc(journal, func(e plugins.JournalEdit) bool {
		return e.Tick != s.status.Tick || e.Name != name || !bytes.Equal(e.Data, data)
	})
	return len(same) >= s.Made.Edits[key], err
}

// maxMade keeps the cursor small when a client edits a paused game for long.
const maxMade = 256

func emptyReport() protocol.ExpectReport {
	return protocol.ExpectReport{Results: []protocol.ExpectResult{}}
}

func (s *Session) cursor() []byte {
	s.Events, s.saved = s.events.tally(), time.Now()
	cursor, _ := json.Marshal(s.progress) // it holds nothing that cannot be encoded
	return cursor
}

// checkpoint saves the cursor and keeps the world held.
func (s *Session) checkpoint(ctx context.Context) (err error) {
	status, err := s.kernel.Hold(ctx, 0, s.cursor())
	if err == nil {
		s.status = status
	}
	return err
}
