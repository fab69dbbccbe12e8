package platform

import (
	"encoding/json"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// testClock is where the clock starts in a headless or scripted run without
// --clock: 2026-01-01 00:00 UTC, in milliseconds.
const testClock = 1767225600000

// maxDrift is how far the clock may stray from the system's in a live run.
const maxDrift = 2 * time.Second

const editClock = "og.Clock"

// reading is the local resource og.Clock: the time at one tick, from which the
// time at every other follows.
type reading struct {
	_      struct{} `og:"name=og.Clock"`
	UnixMs int64    `json:"unixMs" og:"unit=ms"`
	Tick   uint64   `json:"tick"`
	Zone   int32    `json:"zone" og:"unit=s" doc:"East of UTC."`
}

func readingOf(now time.Time, tick uint64) reading {
	_, zone := now.Zone()
	return reading{UnixMs: now.UnixMilli(), Tick: tick, Zone: int32(zone)}
}

// Clock is the date and time as a game may know it.
type Clock struct{ last world.Resource[reading] }

// UseClock returns the game's clock. It starts at --clock and moves with the
// ticks. Without that flag it starts at the first instant of 2026 in a headless
// or scripted run, and follows the system's in a live one, through the journal.
func UseClock(g *game.Game) *Clock {
	return game.Module(g, func(g *game.Game) *Clock {
		c := &Clock{game.LocalResource[reading](g)}
		g.Unsaved(c.last)
		set := func(_ *game.Tick, r reading) error {
			*c.last.Get() = r
			return nil
		}
		game.BootData(g, editClock, firstReading, set)
		game.Edit(g, editClock, game.Local, func(t *game.Tick, r reading) (struct{}, error) {
			return struct{}{}, set(t, r)
		})
		g.Late("og.clock", func(t *game.Tick) {
			if s := g.Settings(); s.Live && s.Clock == nil && !t.Again() {
				c.correct(t, time.Now()) //og:ok it enters the world only as a journalled edit
			}
		})
		return c
	})
}

func firstReading(s plugins.Settings) (reading, error) {
	switch {
	case s.Clock != nil:
		return reading{UnixMs: *s.Clock}, nil
	case s.Live:
		return readingOf(time.Now(), 0), nil
	}
	return reading{UnixMs: testClock}, nil
}

// correct sets the clock again after ticks were lost, as to a sleep or a pause.
func (c *Clock) correct(t *game.Tick, now time.Time) {
	if time.UnixMilli(c.UnixMilli(t)).Sub(now).Abs() > maxDrift {
		data, _ := json.Marshal(readingOf(now, t.Tick())) // it is three numbers
		t.Ask(editClock, data)
	}
}

// UnixMilli returns the milliseconds since 1970 UTC. It is local state.
func (c *Clock) UnixMilli(t *game.Tick) int64 {
	last := c.last.Read()
	return last.UnixMs + (int64(t.Tick())-int64(last.Tick))*1000/int64(t.Rate())
}

// Now returns the time in the player's zone, or in UTC unless the run is live.
// It is local state.
func (c *Clock) Now(t *game.Tick) time.Time {
	return time.UnixMilli(c.UnixMilli(t)).In(time.FixedZone("", int(c.last.Read().Zone)))
}
