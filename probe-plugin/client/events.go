package client

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// Events is the game's event log from the fence on. The fence stands where the
// client connected.
type Events struct{ client *Client }

// Match says how strictly to compare events. The zero value looks for the
// names in order, with any others before, between and after.
type Match struct {
	Exact       bool // no other events, except the engine's own of other names
	WithinTicks int  // when above 0, each at most this many ticks after the fence
}

// Fence moves the fence to now.
func (e Events) Fence(ctx context.Context) error {
	state, err := e.client.State(ctx)
	if err != nil {
		return err
	}
	e.client.fence = mark{state.Tick, state.status.EventSeq, time.Now()}
	return nil
}

// List returns the events since the fence.
func (e Events) List(ctx context.Context) (events []protocol.Event, err error) {
	err = e.client.Call(ctx, "events", params{"sinceSeq": e.client.fence.eventSeq}, &events)
	return events, err
}

// Expect checks once, without waiting, that the named events have happened since
// the fence. Otherwise its error is EventsExpectFailed.
func (e Events) Expect(ctx context.Context, how Match, names ...string) error {
	events, err := e.List(ctx)
	if err != nil {
		return err
	}
	fence := e.client.fence
	problem := how.compare(names, events, fence.tick)
	if lost := len(events) > 0 && events[0].Seq > fence.eventSeq+1; lost && (problem != "" || how.Exact) {
		problem = "the log no longer reaches back to the fence; call Events.Fence later in the test"
	}
	if problem == "" {
		return nil
	}
	return e.client.fail(ctx, verdict{
		code: EventsExpectFailed, headline: "Events.Expect failed: " + problem + e.misspelt(ctx, names),
		predicate: fmt.Sprintf("%q %+v from tick %d", names, how, fence.tick), since: fence,
	})
}

// misspelt returns a remark on the first name that is none of the game's events, or "".
func (e Events) misspelt(ctx context.Context, names []string) string {
	var schema inspect.Schema
	if e.client.Call(ctx, "schema", nil, &schema) != nil {
		return ""
	}
	for _, name := range names {
		if schema.Events[name] == nil {
			known := slices.Collect(maps.Keys(schema.Events))
			return fmt.Sprintf("; the game has no event %s; %s", name, fault.Suggest(name, known))
		}
	}
	return ""
}

// compare returns what keeps events from matching names, or "".
func (m Match) compare(names []string, events []protocol.Event, fence uint64) string {
	matched := 0
	for _, event := range events {
		wanted := matched < len(names) && event.Name == names[matched]
		switch {
		case wanted && m.WithinTicks > 0 && event.Tick > fence+uint64(m.WithinTicks):
			return fmt.Sprintf("%s came %d ticks after the fence, not within %d",
				event.Name, event.Tick-fence, m.WithinTicks)
		case wanted:
			matched++
		case m.Exact && (!answers.IsBuiltIn(event) || slices.Contains(names, event.Name)):
			return fmt.Sprintf("%s at tick %d was not expected", event.Name, event.Tick)
		}
	}
	if matched < len(names) {
		return fmt.Sprintf("%s, number %d of those expected, did not happen", names[matched], matched+1)
	}
	return ""
}
