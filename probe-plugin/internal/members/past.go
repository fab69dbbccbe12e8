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
	Tick uint64 `json:"tick"`
}

func (m pastMembers) seek(ctx context.Context, p seekParams) (bool, error) {
	return true, m.clock.Seek(ctx, p.Tick, false)
}

type historyParams struct {
	Entity string `json:"entity,omitempty" doc:"Left out for a resource."`
	Field  string `json:"field"`
	Ticks  uint64 `json:"ticks,omitempty" doc:"How far to look back."`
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
	from := max(m.clock.Status.First, now-min(now, cmp.Or(p.Ticks, answers.MaxAdvance)))
	defer m.goAway()()
	if _, err := k.Seek(ctx, from, false); err != nil {
		return inspect.History{}, err
	}
	_, unwatched := inspect.CallWatch.Call(ctx, k, path)
	stranded := m.clock.Seek(ctx, now, true)
	history, err := inspect.CallWatch.Call(ctx, k, inspect.Path{})
	return history, errors.Join(unwatched, stranded, err)
}

// goAway keeps other calls and the event log from the ticks that run until comeBack is called.
func (m pastMembers) goAway() (comeBack func()) {
	m.away.Lock()
	m.game.Events.Ignoring.Store(true)
	return func() {
		m.game.Events.Ignoring.Store(false)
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
