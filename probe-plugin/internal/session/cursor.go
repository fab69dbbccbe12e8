package session

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// saveDelay is how stale the saved cursor may get while ticks run.
const saveDelay = 100 * time.Millisecond

// cursor is all that a session must not forget when its process dies: the exported fields of its
// parts. The kernel keeps it, as JSON, for the next one.
type cursor struct {
	Address *Address
	Clock   *Clock
	Editor  *Editor
	Files   *Files
	Checks  *Checks
	Agenda  *Agenda
	Editing *Editing
	Events  observe.Tally // as of the last save

	log   *observe.EventLog
	saved time.Time
}

func newCursor(s *Session) *cursor {
	return &cursor{
		Address: &s.Address, Clock: s.Clock, Editor: s.Editor, Files: s.Files, Checks: s.Checks, Agenda: s.Agenda,
		Editing: s.Editing, log: s.Game.Events,
	}
}

func (c *cursor) load(data []byte) error {
	c.Agenda.Scripts = nil
	if err := json.Unmarshal(data, c); err != nil {
		return err
	}
	c.log.Resume(c.Events)
	c.Agenda.restoreSteps()
	c.Files.index()
	return nil
}

func (c *cursor) encode() []byte {
	c.Events, c.saved = c.log.Tally(), time.Now()
	data, _ := json.Marshal(c) // it holds nothing that cannot be encoded
	return data
}

// save gives the cursor to the kernel, and keeps the world held.
func (c *cursor) save(ctx context.Context) error {
	return c.Clock.take(c.Clock.kernel.Hold(ctx, 0, c.encode()))
}

func (c *cursor) saveIfStale(ctx context.Context) error {
	if time.Since(c.saved) <= saveDelay {
		return nil
	}
	return c.save(ctx)
}
