package session

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/worldzip"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const ms = time.Millisecond

var (
	lockstep = Config{Players: 2, Delay: 2}
	rollback = Config{Players: 2, Prediction: MaxPrediction}

	onlySeed = flag.Int("seed", -1, "run only this seed of TestThousandSessions")
	sessions = flag.Int("sessions", 1000, "how many seeds TestThousandSessions runs")
)

func bothModes(t *testing.T, test func(t *testing.T, sim *simulation, config Config)) {
	t.Run("lockstep", func(t *testing.T) { test(t, newSimulation(t, 1), lockstep) })
	t.Run("rollback", func(t *testing.T) { test(t, newSimulation(t, 1), rollback) })
}

// together requires that the nodes ended one match, at their last tick, in one world.
func together(t *testing.T, nodes ...*node) {
	t.Helper()
	nodes[0].sim.agree()
	for i, n := range nodes {
		if n.world != nodes[0].world || n.world.tick != n.last || !n.session.Status().Running {
			t.Fatalf("node %d ended in %+v, the first in %+v; %v %q",
				i, n.world, nodes[0].world, n.session.Err(), n.warnings)
		}
	}
}

func warned(n *node, text string) bool {
	return slices.ContainsFunc(n.warnings, func(w string) bool { return strings.Contains(w, text) })
}

// seatedTicks returns the first tick at which n saw a seat taken, and the next at which it was not.
func seatedTicks(n *node, seat int) (from, until uint64) {
	taken := func(tick uint64) bool {
		seats := n.turns[tick].Seats
		return seat < len(seats) && seats[seat].State != plugins.SeatAbsent
	}
	for from = n.session.Status().StartTick; from < n.world.tick && !taken(from); from++ {
	}
	for until = from; taken(until); until++ {
	}
	return from, until
}

func TestPeersEndInOneWorld(t *testing.T) {
	for _, players := range []int{2, 4, 16} {
		bothModes(t, func(t *testing.T, sim *simulation, config Config) {
			config.Players = players
			for range players {
				sim.add(config, 20*ms, 10*ms, 400)
				sim.runFor(30 * ms)
			}
			sim.finish()
			together(t, sim.nodes...)
			for i, n := range sim.nodes {
				status := n.session.Status()
				if status.Seat != i || status.StartTick == 0 || len(status.Compared) != players-1 ||
					!n.session.Finished() {
					t.Fatalf("node %d: %+v", i, status)
				}
				if want := int(401 - status.StartTick); status.Compared[0].Ticks != want {
					t.Errorf("compared %d ticks of %d", status.Compared[0].Ticks, want)
				}
				if (status.Rollbacks > 0) != (config.Prediction > 0) || n.deepest > MaxPrediction {
					t.Errorf("%d rollbacks, of up to %d ticks", status.Rollbacks, n.deepest)
				}
			}
		})
	}
}

func TestRollbackHidesLatencyThatLockstepWaitsFor(t *testing.T) {
	took := func(config Config) time.Duration {
		sim := newSimulation(t, 1)
		config.Delay = 2
		config.Wait = true
		a := sim.add(config, 35*ms, 5*ms, 600)
		b := sim.add(config, 35*ms, 5*ms, 600) // 150 ms there and back
		sim.run(func() bool { return a.stopped && b.stopped })
		return sim.now
	}
	if got := took(rollback); got > 10500*ms {
		t.Errorf("ten seconds of rollback took %v", got)
	}
	if got := took(lockstep); got < 14*time.Second {
		t.Errorf("lockstep took only %v: the link is not slow", got)
	}
}

func TestTimeSyncSharesPrediction(t *testing.T) {
	sim := newSimulation(t, 1)
	a := sim.add(rollback, 15*ms, 4*ms, math.MaxInt)
	b := sim.add(rollback, 15*ms, 4*ms, math.MaxInt)
	sim.runFor(time.Second)
	b.due += 5 * tickLength
	sim.runFor(300 * ms)
	if ahead := int(a.world.tick - b.world.tick); ahead < 4 {
		t.Fatalf("the first peer is only %d ticks ahead", ahead)
	}
	sim.runFor(4 * time.Second)
	if ahead := int(a.world.tick - b.world.tick); ahead < -1 || ahead > 1 {
		t.Errorf("the first peer is still %d ticks ahead", ahead)
	}
	before := a.world.tick
	sim.runFor(10 * time.Second)
	if ran := a.world.tick - before; ran < 598 {
		t.Errorf("once level, ten seconds ran %d ticks", ran)
	}
}

func TestLateJoinSpectatorAndLeaving(t *testing.T) {
	bothModes(t, func(t *testing.T, sim *simulation, config Config) {
		config.Seats = 3
		a := sim.add(config, 5*ms, 5*ms, 900)
		b := sim.add(config, 10*ms, 5*ms, 900)
		sim.runFor(2 * time.Second)
		late := sim.add(config, 10*ms, 5*ms, 500)
		sim.runFor(time.Second)
		extra := sim.add(config, 10*ms, 5*ms, 900) // waits for the seat that late leaves
		config.Spectator = true
		spectator := sim.add(config, 60*ms, 30*ms, 900)
		sim.finish()
		together(t, a, b, extra, spectator)

		from, until := seatedTicks(a, 2)
		if from < 100 || until != late.last+uint64(config.Delay) {
			t.Errorf("the third seat was taken from %d until %d", from, until)
		}
		if f, u := seatedTicks(b, 2); f != from || u != until {
			t.Errorf("another peer saw it from %d until %d", f, u)
		}
		if got := [2]int{extra.session.Status().Seat, spectator.session.Status().Seat}; got != [2]int{2, noSeat} {
			t.Errorf("seats %v", got)
		}
	})
}

func TestSpectatorEndsWithThePlayers(t *testing.T) {
	sim := newSimulation(t, 1)
	config := lockstep
	config.Spectator = true
	spectator := sim.add(config, ms, 0, math.MaxInt)
	sim.add(lockstep, ms, 0, 100)
	sim.add(lockstep, ms, 0, 100)
	sim.finish()
	if err := spectator.session.Err(); !errors.Is(err, ErrOver) || spectator.world.tick != 102 {
		t.Errorf("ended at tick %d with %v", spectator.world.tick, err)
	}
}

func TestSeatComesBack(t *testing.T) {
	for name, mishap := range map[string]func(sim *simulation){
		"drop":               func(sim *simulation) { sim.nodes[0].drop(500*ms, 0) },
		"drop not noticed":   func(sim *simulation) { sim.nodes[0].drop(500*ms, time.Hour) },
		"restart":            func(sim *simulation) { sim.nodes[1].restart(200 * ms) },
		"frozen and evicted": func(sim *simulation) { sim.nodes[1].frozen = sim.now + 12*time.Second },
		"relay restarts": func(sim *simulation) {
			for i, n := range sim.nodes {
				n.drop(time.Second-time.Duration(i)*100*ms, 0)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			bothModes(t, func(t *testing.T, sim *simulation, config Config) {
				config.Players = 3
				for range 3 {
					sim.add(config, 10*ms, 0, 600)
				}
				sim.runFor(2 * time.Second)
				mishap(sim)
				sim.finish()
				together(t, sim.nodes...)
				for i, n := range sim.nodes {
					if got := n.turns[599].Local; got != i {
						t.Errorf("node %d ended in seat %d", i, got)
					}
				}
			})
		})
	}
}

func TestDifferentPeerIsRefusedByName(t *testing.T) {
	for part, identity := range map[string]Identity{
		"build": {Build: "x"}, "schema": {Schema: "x"}, "assets": {Assets: "x"}, "float fingerprint": {Floats: "x"},
		"tick rate": {TickRate: 30},
	} {
		for _, wait := range []time.Duration{0, time.Second} { // in the lobby, and late
			sim := newSimulation(t, 1)
			a := sim.add(lockstep, ms, 0, 200)
			odd := lockstep
			odd.Identity = identity
			var ignored *node
			sim.at(wait+ms, func() { ignored = sim.add(odd, ms, 0, 200) })
			sim.runFor(100 * ms)
			b := sim.add(lockstep, ms, 0, 200)
			sim.finish()
			together(t, a, b)
			err := ignored.session.Err()
			if fault.Code(err) != "room-mismatch" || !strings.Contains(err.Error(), "differs in "+part+" (") ||
				!warned(a, part) {
				t.Errorf("%s: %v; the first peer said %q", part, err, a.warnings)
			}
		}
	}
}

// A hash that left before its tick had been run again would be a false alarm.
func TestDesyncIsFoundAtItsTickAndNeverOtherwise(t *testing.T) {
	play := func(config Config, corrupt uint64) *simulation {
		sim := newSimulation(t, 1)
		config.Players = 3
		for range 3 {
			sim.add(config, 75*ms, 0, 600).restless = true // 300 ms there and back, and every guess wrong
		}
		sim.nodes[2].corrupt = corrupt
		sim.finish()
		return sim
	}
	for _, config := range []Config{lockstep, rollback, {Delay: MaxDelay, Prediction: MaxPrediction}} {
		together(t, play(config, 0).nodes...)
		for _, tick := range []uint64{500, 599} {
			for i, n := range play(config, tick).nodes {
				d := n.session.Desync()
				if d == nil || d.Tick != tick || (d.Remote.Player == 2) == (i == 2) || d.Local.Player != i {
					t.Fatalf("node %d, corrupted at %d: %+v", i, tick, d)
				}
				for _, side := range []Side{d.Local, d.Remote} {
					if !slices.Equal(side.Snapshot, world{tick, side.Hash}.bytes()) {
						t.Errorf("node %d has %x as peer %d's tick %d", i, side.Snapshot, side.Peer, tick)
					}
				}
			}
		}
	}
}

// The kernel stops without reporting the hashes of its last rollback.
func TestInterruptAfterARollbackIsNoDesync(t *testing.T) {
	sim := newSimulation(t, 1)
	a := sim.add(rollback, 20*ms, 0, 200)
	b := sim.add(rollback, 20*ms, 0, 200)
	sim.runFor(time.Second)
	a.abrupt, b.restless = true, true
	sim.finish()
	sim.agree()
	if a.world.tick > 100 {
		t.Errorf("it was interrupted only at tick %d", a.world.tick)
	}
}

func TestThousandSessions(t *testing.T) {
	// the heap is tiny, and collecting it would take a third of the time
	defer debug.SetGCPercent(debug.SetGCPercent(2000))
	var compared, rejoined, ended int
	for seed := range *sessions {
		if *onlySeed >= 0 && seed != *onlySeed {
			continue
		}
		if testing.Short() && seed%10 != 0 {
			continue
		}
		sim := newSimulation(seeded{t, seed}, uint64(seed))
		sim.chaos()
		compared += sim.agree()
		for _, n := range sim.nodes {
			rejoined += oneIf(n.session.Status().Matches > 1)
			ended += oneIf(n.session.Status().Running)
			if err := n.session.Err(); err != nil && !errors.Is(err, ErrOver) {
				sim.t.Fatal(err)
			}
		}
	}
	t.Logf("%d confirmed ticks agreed; %d peers rejoined; %d ended in a match", compared, rejoined, ended)
	if *onlySeed < 0 && !testing.Short() && (compared < 200**sessions || rejoined < *sessions/4) {
		t.Error("the sessions exercised too little")
	}
}

// chaos plays one room with mixed settings, links, arrivals, departures and faults. Half have a keeper.
func (sim *simulation) chaos() {
	const length = 4 * time.Second
	r := sim.random
	if r.IntN(2) == 0 {
		sim.keep()
		if r.IntN(3) == 0 {
			sim.at(sim.upTo(length), func() { sim.keep() })
		}
	}
	players := 2 + r.IntN(3)
	seats := players + r.IntN(2)
	for i := range players + r.IntN(3) {
		config := Config{
			Players:   players,
			Seats:     seats,
			Delay:     1 + r.IntN(4),
			Adaptive:  r.IntN(2) == 0,
			Spectator: i >= players && r.IntN(2) == 0,
		}
		if r.IntN(2) == 0 {
			config.Delay = r.IntN(3)
			config.Prediction = 1 + r.IntN(MaxPrediction)
		}
		arrives := sim.upTo(300 * ms)
		last := uint64(240)
		if i >= players {
			arrives = sim.upTo(length / 2)
		}
		if r.IntN(5) == 0 {
			last = 100 + r.Uint64N(140)
		}
		sim.at(arrives, func() {
			n := sim.add(config, sim.upTo(50*ms), sim.upTo(30*ms), last)
			n.unpaced = r.IntN(4) == 0
			for range r.IntN(3) {
				sim.at(sim.now+sim.upTo(length), func() {
					switch choice := r.IntN(10); {
					case n.stopped:
					case choice < 4:
						n.drop(sim.upTo(500*ms), sim.upTo(time.Second))
					case choice < 6:
						n.restart(sim.upTo(300 * ms))
					case choice < 7:
						n.frozen = sim.now + sim.upTo(time.Second)
					case choice < 8:
						n.kill()
						sim.at(sim.now+sim.upTo(time.Second), func() { n.revive() })
					case choice < 9:
						n.frozen = sim.now + sim.upTo(3*time.Second)
						sim.at(sim.now+sim.upTo(2*time.Second), func() {
							sim.nodes[r.IntN(len(sim.nodes))].session.Drop(n.link.Peer)
						})
					default:
						n.frozen = sim.now + 9*time.Second + sim.upTo(2*time.Second)
					}
				})
			}
		})
	}
	sim.runFor(length / 2)
	sim.finish()
}

// seeded makes every failure name its seed.
type seeded struct {
	testing.TB
	seed int
}

func (s seeded) Fatal(args ...any) {
	s.Helper()
	s.TB.Fatalf("%s (repeat with -seed=%d)", fmt.Sprint(args...), s.seed)
}

func (s seeded) Fatalf(format string, args ...any) {
	s.Helper()
	s.Fatal(fmt.Sprintf(format, args...))
}

func TestGarbageAndCorruptSnapshotsStopNobody(t *testing.T) {
	start := func(packed []byte) [][]byte {
		l := newLedger(7, 5, Seating{Seats: 3}, []claimant{{Peer: 1}, {Peer: 2}, {Peer: 3}})
		return [][]byte{
			message{
				Presence: &presence{Identity: Identity{Protocol: protocolVersion}, Stage: waiting, Spectator: true},
			}.encode(), message{Start: l, packed: packed}.encode(),
		}
	}
	for warning, messages := range map[string][][]byte{
		"":                    nil, // a client that never speaks
		"no format":           {[]byte("hello"), {}},
		"cannot be read":      {{formatControl, '{'}},
		"contradicts":         {[]byte("\x02{\"start\":{\"session\":1,\"seats\":2,\"tenures\":[null]}}\n")},
		"corrupt: invalid":    start([]byte("not zstd at all")),
		"corrupt: not a snap": start(worldzip.Append(nil, []byte("short"))),
		"corrupt: it is of":   start(worldzip.Append(nil, world{tick: 6}.bytes())),
	} {
		sim := newSimulation(t, 1)
		rogue := sim.connect(0, 0, func(protocol.Event) {})
		a := sim.add(lockstep, ms, 0, 600)
		sim.runFor(20 * ms)
		for _, m := range messages {
			rogue.send(protocol.Everyone, m)
		}
		sim.runFor(20 * ms)
		b := sim.add(lockstep, ms, 0, 600)
		sim.finish()
		together(t, a, b)
		if warning != "" && !warned(a, warning) {
			t.Errorf("warned %q, want %q", a.warnings, warning)
		}
	}
}

// FuzzMessage has a peer say anything to a lobby, and then to a running match.
func FuzzMessage(f *testing.F) {
	l := newLedger(7, 5, Seating{Seats: 3}, []claimant{{1, "a"}, {2, "b"}, {3, "c"}})
	packed := worldzip.Append(nil, world{tick: 5}.bytes())
	for _, m := range []message{
		{Input: &input{tick: 5, record: []byte{1}}}, {Start: l, packed: packed}, {Ask: &ask{Host: 2}}, {Quit: true},
		{Welcome: &welcome{Serial: 1, Ledger: l}, packed: packed}, {Claim: &claim{}}, {Vacate: &expiry{Seat: 99}},
		{Evict: &eviction{Peer: 2, Next: 9}},
		{Hashes: &hashRun{First: 3, Hashes: []uint64{1, 2}}}, {Evidence: &evidence{Tick: 4}, packed: packed},
	} {
		f.Add(m.encode())
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		sim := newSimulation(t, 1)
		rogue := sim.connect(0, 0, func(protocol.Event) {})
		config := rollback
		config.Seats = 3
		a := sim.add(config, ms, 0, math.MaxInt)
		sim.runFor(20 * ms)
		rogue.send(protocol.Everyone, message{
			Presence: &presence{Identity: Identity{Protocol: protocolVersion}, Stage: waiting, Spectator: true},
		}.encode())
		rogue.send(protocol.Everyone, b)
		sim.add(config, ms, 0, math.MaxInt)
		sim.runFor(200 * ms)
		if m, err := decode(b); err == nil && a.session.match != nil {
			m.Session = a.session.match.ledger.Session
			rogue.send(protocol.Everyone, message{Session: m.Session, Claim: &claim{}}.encode())
			rogue.send(protocol.Everyone, m.encode())
		}
		sim.runFor(200 * ms)
	})
}
