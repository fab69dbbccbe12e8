package members

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/answers"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
)

// The sizes of a timeline's answer.
const (
	maxMarks     = 1000 // of each kind
	recentEvents = 100
)

type timeline struct {
	Events       []uint64         `json:"events" doc:"The ticks of the game's own, thinned out to about 1000."`
	EngineEvents []uint64         `json:"engineEvents"`
	Inputs       []uint64         `json:"inputs"`
	Edits        []uint64         `json:"edits"`
	Recent       []protocol.Event `json:"recent" doc:"The last events up to this tick: the game's own, if it has any."`
	LastInput    *answers.Edit    `json:"lastInput"`
	Digest       uint32           `json:"digest" doc:"It changes whenever the journal's edits do."`
}

// timeline tells what happens from the first tick of the journal to its last.
func (m pastMembers) timeline(ctx context.Context, _ none) (timeline, error) {
	if err := m.learnEvents(ctx); err != nil {
		return timeline{}, err
	}
	status := m.clock.Status
	mark := func(marks *[]uint64, tick uint64) {
		if n := len(*marks); n == 0 || tick > (*marks)[n-1]+(status.Last-status.First)/maxMarks {
			*marks = append(*marks, tick)
		}
	}
	t := timeline{Events: []uint64{}, EngineEvents: []uint64{}, Inputs: []uint64{}, Edits: []uint64{}}
	for _, event := range m.game.Timeline.Between(status.First, status.Last) {
		if answers.IsBuiltIn(event) {
			mark(&t.EngineEvents, event.Tick)
		} else {
			mark(&t.Events, event.Tick)
		}
	}
	past := m.game.Timeline.Between(status.First, status.Tick)
	if len(t.Events) > 0 {
		past = slices.DeleteFunc(past, answers.IsBuiltIn)
	}
	t.Recent = append([]protocol.Event{}, past[max(0, len(past)-recentEvents):]...)

	edits, err := m.game.Kernel.Edits(ctx, 0)
	digest := status.First
	for _, edit := range edits {
		digest = xxh3.HashSeed(edit.Data, digest+edit.Tick)
		switch edit.Name {
		case contract.EditBoot:
		case plugins.EditInput:
			mark(&t.Inputs, edit.Tick)
			if edit.Tick <= status.Tick {
				t.LastInput = &answers.Edit{Tick: edit.Tick, Name: edit.Name, Data: json.RawMessage(edit.Data)}
			}
		default:
			mark(&t.Edits, edit.Tick)
		}
	}
	t.Digest = uint32(digest)
	return t, err
}

// learnEvents runs the ticks of a paused game's journal whose events have never been sent: those that a seek passed
// over, or an amendment made.
func (m pastMembers) learnEvents(ctx context.Context) error {
	k, status := m.game.Kernel, m.clock.Status
	known := m.game.Timeline.Known(status.First, status.Last)
	until := status.Last
	if k.Settings.Replay { // whose end may be a failure, or end the run
		until = status.Tick
	}
	if known >= until || !status.Paused || status.InRoom || status.Failure != nil || status.Ended {
		return nil
	}
	defer m.goAway()()
	m.game.Timeline.Ignoring.Store(false)
	if _, err := k.Seek(ctx, known, false); err != nil {
		return err
	}
	_, err := k.Advance(ctx, min(until-known, answers.MaxAdvance), false)
	return errors.Join(err, m.clock.Seek(ctx, status.Tick))
}
