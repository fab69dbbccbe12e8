package members

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/observe"
)

// overviewMembers tell a person's tools how the run is doing. They ask nothing of the game, which may be broken.
type overviewMembers struct {
	game  *observe.Game
	ended <-chan struct{}
}

func (m overviewMembers) table() table {
	return table{
		"overview": define(concurrent, "Where the run stands, and what has failed or been reloaded.", m.overview),
		"awaitEnd": define(concurrent|waits, "The overview once the run ends; null if it has not in time.", m.awaitEnd),
	}
}

type overview struct {
	observe.Bulletin
	Game    string         `json:"game"`
	Tick    uint64         `json:"tick"`
	First   uint64         `json:"first"`
	Last    uint64         `json:"last"`
	Paused  bool           `json:"paused"`
	InRoom  bool           `json:"inRoom"`
	Replay  bool           `json:"replay"`
	Ended   bool           `json:"ended" doc:"No tick follows this one."`
	Failure []*fault.Error `json:"failure" doc:"Why the game is stopped, if it is."`
	Plugins []plugins.Slot `json:"plugins"`
	Width   int            `json:"width" doc:"Of the surface that the run began with."`
	Height  int            `json:"height"`
}

func (m overviewMembers) overview(ctx context.Context, _ none) (overview, error) {
	k := m.game.Kernel
	status, err := k.Status(ctx)
	if err != nil {
		return overview{}, err
	}
	slots, err := k.Plugins(ctx)
	return overview{
		Bulletin: m.game.News.Latest(), Game: k.Settings.Game,
		Tick: status.Tick, First: status.First, Last: status.Last,
		Paused: status.Paused, InRoom: status.InRoom, Replay: k.Settings.Replay, Ended: status.Ended,
		Failure: fault.List(status.Failure), Plugins: slots, Width: k.Settings.Width, Height: k.Settings.Height,
	}, err
}

type awaitParams struct {
	Seconds float64 `json:"seconds" range:"0,3600"`
}

func (m overviewMembers) awaitEnd(ctx context.Context, p awaitParams) (*overview, error) {
	select {
	case <-m.ended:
		last, err := m.overview(ctx, none{})
		return &last, err
	case <-time.After(time.Duration(p.Seconds * float64(time.Second))):
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
