package members

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/session"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// keptSnapshots is how many of the member's snapshots can be restored.
const keptSnapshots = 16

// pastMembers go back in time, for good or to have a look.
type pastMembers struct {
	game   *observe.Game
	clock  *session.Clock
	editor *session.Editor
	away   *sync.RWMutex
}

func (m pastMembers) table() table {
	return table{
		"snapshot": define(0, "Keep the world; the last 16 are kept.", m.snapshot),
		"restore":  define(refuses, "Return to a snapshot.", m.restore),
		"seek":     define(refuses, "Go to any tick between status.first and status.last.", m.seek),
		"history":  define(refuses, "At which ticks, and by which system, a field changed.", m.history),
		"journal":  define(concurrent, "The inputs and edits of the run, from a tick on.", m.journal),
		"timeline": define(0, "When events, inputs and edits happen on the present time line.", m.timeline),
		"amend":    define(refuses, "Set a field in the past, and play the recorded inputs again.", m.amend),
		"sweep":    define(refuses, "A PNG for each value of a tunable, some ticks on.", m.sweep),
	}
}

func snapshotName(id int) string { return "#" + strconv.Itoa(id) }

func (m pastMembers) snapshot(ctx context.Context, _ none) (protocol.Snapshot, error) {
	id := m.clock.Snapshots + 1
	info, err := m.game.Kernel.Snapshot(ctx, snapshotName(id))
	if err != nil {
		return protocol.Snapshot{}, err
	}
	m.clock.Snapshots = id
	if id > keptSnapshots {
		err = m.game.Kernel.Forget(ctx, snapshotName(id-keptSnapshots))
	}
	return protocol.Snapshot{ID: id, Tick: info.Tick, Hash: fmt.Sprintf("%016x", info.Hash), Bytes: info.Bytes}, err
}

type restoreParams struct {
	ID int `json:"id"`
}

func (m pastMembers) restore(ctx context.Context, p restoreParams) (bool, error) {
	return true, m.clock.Restore(ctx, snapshotName(p.ID))
}

type seekParams struct {
	Tick  uint64 `json:"tick"`
	Pause bool   `json:"pause,omitempty" doc:"Stay there."`
}

func (m pastMembers) seek(ctx context.Context, p seekParams) (bool, error) {
	if err := m.clock.Seek(ctx, p.Tick); err != nil || !p.Pause {
		return true, err
	}
	return true, m.clock.Pause(ctx, true)
}

type historyParams struct {
	Entity string `json:"entity,omitempty" doc:"Left out for a resource."`
	Field  string `json:"field"`
	Ticks  uint64 `json:"ticks,omitempty" doc:"How far to look back."`
	Ahead  bool   `json:"ahead,omitempty" doc:"Go on into the journal's future, as far."`
}

// history runs the last ticks again while the game watches a field, and so ends where it began.
func (m pastMembers) history(ctx context.Context, p historyParams) (inspect.History, error) {
	k, path := m.game.Kernel, inspect.Path{Path: p.Field}
	if p.Entity != "" {
		path.Path = p.Entity + "." + p.Field
	}
	if _, err := inspect.CallGet.Call(ctx, k, path); err != nil {
		return inspect.History{}, err
	}
	now := m.clock.Status.Tick
	reach := cmp.Or(p.Ticks, answers.MaxAdvance)
	from, to := max(m.clock.Status.First, now-min(now, reach)), now
	if p.Ahead {
		to += min(reach, m.clock.Status.Last-now)
	}
	defer m.goAway()()
	if _, err := k.Seek(ctx, from, false); err != nil {
		return inspect.History{}, err
	}
	_, unwatched := inspect.CallWatch.Call(ctx, k, inspect.Watch{Path: path.Path})
	_, stranded := k.Seek(ctx, to, true)
	history, err := inspect.CallWatch.Call(ctx, k, inspect.Watch{})
	return history, errors.Join(unwatched, stranded, err, m.clock.Seek(ctx, now))
}

// goAway keeps other calls and the event log from the ticks that run until comeBack is called.
func (m pastMembers) goAway() (comeBack func()) {
	m.away.Lock()
	m.game.Events.Ignoring.Store(true)
	m.game.Timeline.Ignoring.Store(true)
	return func() {
		m.game.Events.Ignoring.Store(false)
		m.game.Timeline.Ignoring.Store(false)
		m.away.Unlock()
	}
}

type journalParams struct {
	From uint64 `json:"from,omitempty"`
}

func (m pastMembers) journal(ctx context.Context, p journalParams) ([]answers.Edit, error) {
	journalled, err := m.game.Kernel.Edits(ctx, p.From)
	edits := []answers.Edit{}
	for _, e := range journalled {
		edit := answers.Edit{Tick: e.Tick, Name: e.Name}
		if json.Valid(e.Data) {
			edit.Data = e.Data
		}
		edits = append(edits, edit)
	}
	return edits, err
}
