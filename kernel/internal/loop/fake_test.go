package loop

import (
	"errors"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
)

const (
	period = 10 * time.Millisecond
	start  = span.Time(time.Hour)
)

// Tally is a fake game's whole state. Each tick folds Push, and the seats' records, into Sum.
type Tally struct{ Sum, Push uint64 }

// fakeGame is a [contract.Game] that takes a millisecond a tick, by its own account.
type fakeGame struct {
	world  world.Driver
	memory []byte
	tally  world.Resource[Tally]

	onTick func(tick uint64, out *contract.Outcome) // may emit, ask, quit or fail
	gone   error
	grants []contract.Grant
	edits  []string // as "tick:name"
}

func newFakeGame(memory []byte) *fakeGame {
	g := &fakeGame{world: world.New(), memory: memory}
	g.tally = world.RegisterResource[Tally](g.world.World, world.Shared)
	must(g.world.Attach(memory))
	return g
}

func (g *fakeGame) Step(grant contract.Grant) (out contract.Outcome) {
	g.world.Sync()
	g.grants = append(g.grants, grant)
	for out.Ticks < grant.Ticks && len(out.Asks) == 0 && len(out.Effects) == 0 && !out.Quit {
		tally, tick := g.tally.Get(), g.world.Tick()
		tally.Sum = tally.Sum*31 + tally.Push + 1
		if grant.Turn != nil {
			for _, seat := range grant.Turn.Seats {
				tally.Sum += uint64(len(seat.Record))
			}
		}
		if g.onTick != nil {
			g.onTick(tick, &out)
		}
		if out.Failed {
			return out // and the tally is torn
		}
		g.world.SetTick(tick + 1)
		out.Ticks++
		out.Work += time.Millisecond
	}
	return out
}

func (g *fakeGame) Edit(name string, data []byte) (out contract.Outcome) {
	if name == contract.EditBoot {
		return contract.Outcome{Err: g.world.Format(g.memory)}
	}
	g.world.Sync()
	g.edits = append(g.edits, fmt.Sprint(g.world.Tick(), ":", name))
	switch name {
	case "refused":
		out.Err = errors.New("no")
	case contract.EditAdopt, contract.EditRepublished:
	default:
		g.tally.Get().Push += uint64(len(data))
		out.Shared, out.Barrier = true, name == "barrier"
	}
	return out
}

func (g *fakeGame) Gone() error                 { return g.gone }
func (g *fakeGame) Activity() contract.Activity { return contract.Activity{} }
func (g *fakeGame) Abort(error)                 {}

// fakeSubscriber keeps what it is sent.
type fakeSubscriber struct {
	effects      []contract.Effect
	jumps        []uint64
	behind, owes bool
	answers      bool // it owes after any effect
}

func (s *fakeSubscriber) Push(effects []contract.Effect, _ uint64) {
	s.effects = append(s.effects, effects...)
	s.owes = s.owes || s.answers && len(effects) > 0
}

func (s *fakeSubscriber) Jump(tick uint64) { s.jumps = append(s.jumps, tick) }
func (s *fakeSubscriber) Behind() bool     { return s.behind }
func (s *fakeSubscriber) Owes() bool       { return s.owes }

// rig is a loop with a fake game and one member, which subscribes.
type rig struct {
	*Loop
	game     *fakeGame
	member   *Member
	session  *Session
	heard    *fakeSubscriber
	assets   published.Store
	crashed  []journal.Journal
	recovery Recovery
}

// newRig returns a rig that has not booted. Its run is unpaced and endless, unless change says otherwise.
func newRig(change func(*Config)) *rig {
	memory := make([]byte, 1<<20)
	r := &rig{game: newFakeGame(memory), heard: &fakeSubscriber{}}
	config := Config{
		World: world.Open(memory), Published: &r.assets, Log: logs.Untimed(io.Discard),
		TickRate: int(time.Second / period), End: contract.Never, RewindBytes: 1 << 20,
		Relaunch: func() (contract.Game, error) {
			r.game = newFakeGame(memory)
			return r.game, nil
		},
		Crashed: func(_ error, repeat journal.Journal) Recovery {
			r.crashed = append(r.crashed, repeat)
			return r.recovery
		},
	}
	if change != nil {
		change(&config)
	}
	r.Loop = New(config)
	r.member, r.session = r.Join(), &Session{Subscriber: r.heard, Ready: true}
	r.member.Seat(r.session)
	return r
}

func booted(change func(*Config)) *rig {
	r := newRig(change)
	must(r.Boot(r.game, nil))
	return r
}

func paused(c *Config) { c.Paused = true }
func paced(c *Config)  { c.Paced = true }

// drain pumps at one time until the loop wants to wait, and returns until when.
func (r *rig) drain(now span.Time) span.Time {
	for range 100_000 {
		if next := r.Pump(now); next > now {
			return next
		}
	}
	panic("the loop never waits")
}

// run has a paused loop run ticks.
func (r *rig) run(ticks uint64) {
	r.member.Advance(ticks, false)
	r.drain(start)
}

func (r *rig) hash() uint64 { return r.Hashed().Hash }

// file returns the run so far, as it would come back from a replay file.
func (r *rig) file() *journal.Replay {
	replay := r.Replay()
	replay.Describe(contract.Settings{EngineVersion: contract.Version, TickRate: 100, Width: 1, Height: 1}, nil)
	data, err := replay.Encode()
	must(err)
	decoded, err := journal.Decode("file", data)
	must(err)
	return decoded
}

// replayed returns a rig that has played a replay to its end, with a game that onTick changes.
func replayed(replay *journal.Replay, onTick func(uint64, *contract.Outcome)) *rig {
	r := newRig(func(c *Config) { c.End = replay.Last })
	r.game.onTick = onTick
	must(r.BootReplay(r.game, replay))
	r.drain(start)
	return r
}

func emitAt(ticks ...uint64) func(uint64, *contract.Outcome) {
	return func(tick uint64, out *contract.Outcome) {
		for _, at := range ticks {
			if tick == at {
				out.Effects = append(out.Effects, contract.Emitted{Tick: tick, Kind: "ping", Shared: true})
			}
		}
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func want[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
