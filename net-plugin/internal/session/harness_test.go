package session

import (
	"bytes"
	"container/heap"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins"
)

// The tests run sessions between a model of the kernel and a model of the relay,
// in simulated time, with every choice made from one seed.

const (
	tickLength = time.Second / 60
	keptTicks  = plugins.RollbackWindow
)

type simulation struct {
	t      testing.TB
	random *rand.Rand
	now    time.Duration
	events agenda
	serial int

	members []*connection // the relay's room
	last    protocol.Peer
	nodes   []*node
	keeper  *node // nil unless the room is a dedicated server's
	players int   // who have been given an identity
}

func newSimulation(t testing.TB, seed uint64) *simulation {
	return &simulation{t: t, random: rand.New(rand.NewPCG(seed, 0))}
}

type appointment struct {
	at     time.Duration
	serial int
	do     func()
}

type agenda []appointment

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].serial < a[j].serial
}
func (a *agenda) Push(x any) { *a = append(*a, x.(appointment)) }
func (a *agenda) Pop() any {
	x := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return x
}

func (sim *simulation) at(when time.Duration, do func()) {
	sim.serial++
	heap.Push(&sim.events, appointment{max(when, sim.now), sim.serial, do})
}

func (sim *simulation) upTo(d time.Duration) time.Duration {
	return time.Duration(sim.random.Int64N(int64(d) + 1))
}

// run goes on until done holds, and fails if that takes too long.
func (sim *simulation) run(done func() bool) {
	sim.t.Helper()
	for limit := sim.now + 5*time.Minute; !done(); {
		if len(sim.events) == 0 || sim.now > limit {
			for _, n := range sim.nodes {
				sim.t.Logf("tick %d stopped %v %+v %v %q",
					n.world.tick, n.stopped, n.session.Status(), n.session.Err(), n.warnings)
			}
			sim.t.Fatal("the room is stuck")
		}
		next := heap.Pop(&sim.events).(appointment)
		sim.now = next.at
		next.do()
	}
}

func (sim *simulation) runFor(d time.Duration) {
	done := false
	sim.at(sim.now+d, func() { done = true })
	sim.run(func() bool { return done })
}

// finish runs every node to its last tick, and lets the last messages arrive.
func (sim *simulation) finish() {
	sim.t.Helper()
	sim.run(func() bool { return !slices.ContainsFunc(sim.nodes, func(n *node) bool { return !n.stopped }) })
	sim.runFor(time.Second)
}

// connection is a stream to the relay: late, but in order until it is cut.
type connection struct {
	sim *simulation
	protocol.Member
	delay, jitter time.Duration // each way
	up, down      time.Duration // when the last frame arrives
	cut           bool
	receive       func(protocol.Event)
}

func (c *connection) carry(last *time.Duration, do func()) {
	*last = max(*last, c.sim.now+c.delay+c.sim.upTo(c.jitter))
	c.sim.at(*last, func() {
		if !c.cut {
			do()
		}
	})
}

func (c *connection) tell(e protocol.Event) { c.carry(&c.down, func() { c.receive(e) }) }

func (sim *simulation) connect(delay, jitter time.Duration, receive func(protocol.Event)) *connection {
	return sim.connectAs(protocol.Member{}, delay, jitter, receive)
}

func (sim *simulation) connectAs(
	member protocol.Member, delay, jitter time.Duration, receive func(protocol.Event),
) *connection {
	c := &connection{sim: sim, Member: member, delay: delay, jitter: jitter, receive: receive}
	c.carry(&c.up, func() {
		for _, old := range slices.Clone(sim.members) {
			if old.Player == c.Player && c.Player != "" {
				old.remove()
			}
		}
		sim.last++
		c.Peer = sim.last
		for _, m := range sim.members {
			m.tell(protocol.Event{Type: protocol.PeerJoined, Peer: c.Peer, Player: c.Player, Keeper: c.Keeper})
		}
		sim.members = append(sim.members, c)
		joined := protocol.Event{Type: protocol.Joined, Peer: c.Peer, Kept: sim.keeper != nil}
		for _, m := range sim.members {
			joined.Peers = append(joined.Peers, m.Member)
		}
		c.tell(joined)
	})
	return c
}

func (c *connection) send(to protocol.Peer, payload []byte) {
	c.carry(&c.up, func() {
		for _, m := range c.sim.members {
			if to == m.Peer || to == protocol.Everyone || c.sim.keeper != nil && !c.Keeper {
				m.tell(protocol.Event{Type: protocol.Binary, From: c.Peer, Content: protocol.Content{Bytes: payload}})
			}
		}
	})
}

// sever loses what is in flight. The relay notices later.
func (c *connection) sever(noticed time.Duration) {
	c.cut = true
	c.sim.at(c.sim.now+noticed, c.remove)
}

func (c *connection) remove() {
	if i := slices.Index(c.sim.members, c); i >= 0 {
		c.sim.members = slices.Delete(c.sim.members, i, i+1)
		for _, m := range c.sim.members {
			m.tell(protocol.Event{Type: protocol.PeerLeft, Peer: c.Peer})
		}
	}
}

// world depends on every input that it has ever had, and on who was absent or away.
type world struct{ tick, state uint64 }

func (w world) step(seats []plugins.Seat) world {
	for i, seat := range seats {
		if seat.State == plugins.SeatAway {
			w.state++
		}
		if seat.State != plugins.SeatAbsent {
			w.state = (w.state ^ uint64(i+1)) * 0x9e3779b97f4a7c15
			for _, b := range seat.Record {
				w.state = (w.state ^ uint64(b)) * 0x100000001b3
			}
		}
	}
	return world{w.tick + 1, w.state + 1}
}

func (w world) bytes() []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, w.tick), w.state)
}

// A record is a byte that is held, and now and then a one-shot after it.
func predict(record []byte) []byte { return record[:min(len(record), 1)] }

// node is a model kernel with its session.
type node struct {
	sim           *simulation
	config        Config
	delay, jitter time.Duration
	session       *Session
	link          *connection
	member        protocol.Member

	world    world
	ring     [keptTicks]world
	progress plugins.Progress
	due      time.Duration // of the next tick
	unpaced  bool
	asleep   bool // until a message comes, or a poll
	frozen   time.Duration
	last     uint64 // the tick to stop at
	stopped  bool
	held     byte
	abrupt   bool   // it is interrupted, straight after its next rollback
	restless bool   // the input changes every tick
	corrupt  uint64 // the tick at which something changes the world behind the room's back

	turns     map[uint64]plugins.Turn // as each last ran
	confirmed map[uint64]uint64       // the world's state at each confirmed tick
	through   uint64
	deepest   int
	oneShots  int // made in a match
	warnings  []string

	stored        *World // by a keeper
	storedSeating Seating
}

// add starts a node that plays to tick last.
func (sim *simulation) add(config Config, delay, jitter time.Duration, last uint64) *node {
	sim.players++
	member := protocol.Member{Player: protocol.PlayerID(fmt.Sprint("player ", sim.players))}
	n := sim.start(member, config, delay, jitter, last)
	sim.nodes = append(sim.nodes, n)
	return n
}

// keep makes the room a dedicated server's, or gives it a new keeper with the world that the last had stored.
func (sim *simulation) keep() *node {
	config := Config{Spectator: true, Wait: true}
	if old := sim.keeper; old != nil {
		old.stopped = true
		old.link.sever(0)
		config.Stored, config.Resume = old.stored, old.storedSeating
	}
	sim.keeper = sim.start(protocol.Member{Keeper: true}, config, 0, 0, math.MaxInt)
	sim.keeper.unpaced = true
	sim.keeper.stored, sim.keeper.storedSeating = config.Stored, config.Resume
	return sim.keeper
}

// store is a keeper's saving of its world.
func (n *node) store() {
	stale := n.stored == nil || n.stored.Tick != n.world.tick || n.storedSeating != n.session.Seating()
	if n.session.Status().Running && stale && (n.session.Resting() || n.world.tick%30 == 0) {
		n.stored, n.storedSeating = &World{n.world.tick, n.world.bytes()}, n.session.Seating()
		n.session.Stored(n.world.tick)
	}
}

// revive starts a new process for the player of one that was killed.
func (n *node) revive() *node {
	again := n.sim.start(n.member, n.config, n.delay, n.jitter, n.last)
	n.sim.nodes[slices.Index(n.sim.nodes, n)] = again
	return again
}

func (n *node) kill() {
	n.stopped = true
	n.link.sever(0)
}

func (sim *simulation) start(member protocol.Member, config Config, delay, jitter time.Duration, last uint64) *node {
	n := &node{
		sim:       sim,
		member:    member,
		delay:     delay,
		jitter:    jitter,
		last:      last,
		due:       sim.now,
		turns:     map[uint64]plugins.Turn{},
		confirmed: map[uint64]uint64{},
	}
	n.world.state = sim.random.Uint64()
	n.keep()
	config.Hold = 20 * time.Second
	config.TickLength = tickLength
	config.Predict = predict
	config.Timeout = 10 * time.Second
	config.Send = func(to protocol.Peer, b []byte) { n.link.send(to, b) }
	config.Warn = func(text string) { n.warnings = append(n.warnings, text) }
	config.Snapshot = func(tick uint64) ([]byte, error) {
		if w := n.ring[tick%keptTicks]; w.tick == tick && tick <= n.world.tick {
			return w.bytes(), nil
		}
		return nil, fmt.Errorf("tick %d is not kept at tick %d", tick, n.world.tick)
	}
	n.config = config
	n.session = New(sim.now, config)
	n.dial()
	sim.at(sim.now, n.pace)
	n.poll()
	return n
}

func (n *node) poll() {
	n.wake()
	if !n.stopped {
		n.sim.at(n.sim.now+100*time.Millisecond, n.poll)
	}
}

func (n *node) dial() {
	n.link = n.sim.connectAs(n.member, n.delay, n.jitter, func(e protocol.Event) {
		n.session.Receive(n.sim.now, e)
		n.wake()
	})
}

// drop cuts the connection and makes another after a while.
func (n *node) drop(outage, noticed time.Duration) {
	if !n.link.cut {
		n.link.sever(noticed)
		n.session.Disconnected(n.sim.now)
		n.sim.at(n.sim.now+outage, func() {
			if !n.stopped {
				n.dial()
			}
		})
	}
}

// restart is a drop in which the session is lost as well.
func (n *node) restart(outage time.Duration) {
	if !n.link.cut {
		n.drop(outage, 0)
		n.config.Resume = n.session.Seating()
		n.session = New(n.sim.now, n.config)
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (n *node) keep() { n.ring[n.world.tick%keptTicks] = n.world }

func (n *node) wake() {
	if n.asleep {
		n.asleep = false
		n.sim.at(n.sim.now, n.pace)
	}
}

func (n *node) pace() {
	sim := n.sim
	switch {
	case n.stopped:
		return
	case sim.now < n.frozen:
		sim.at(n.frozen, n.pace)
		return
	}
	p := n.progress
	holding := n.corrupt != 0 && n.corrupt == n.world.tick
	p.Tick = n.world.tick
	p.MayRun = n.world.tick < n.last && !holding
	n.progress = plugins.Progress{}
	p.Awaited = !p.MayRun && n.session.stats.Confirmed < n.world.tick
	n.session.Report(sim.now, p)
	if n.member.Keeper {
		n.store()
	}
	plan := n.session.Plan(sim.now, p)
	n.follow(plan)
	idle := plan.Load == nil && len(plan.Rollback) == 0 && plan.Turn == nil && !plan.Free
	switch {
	case holding && plan.Confirmed == n.corrupt:
		n.world.state++
		n.corrupt = 0
		n.keep()
		sim.at(sim.now, n.pace)
	case n.session.Err() != nil || n.abrupt && len(plan.Rollback) > 0 ||
		idle && !p.MayRun && plan.Confirmed >= n.world.tick:
		n.stopped = true
		n.session.Report(sim.now, plugins.Progress{Tick: p.Tick}) // a plugin that stops has heard nothing new
		n.session.Finish(sim.now, plugins.TickHash{Tick: n.world.tick, Hash: n.world.state})
		link := n.link
		sim.at(sim.now+time.Second, func() { link.sever(0) })
	case idle:
		n.asleep = true
	case !n.progress.Ran || plan.Hurry || n.unpaced && !plan.Paced:
		n.due = max(n.due, sim.now)
		sim.at(sim.now+time.Millisecond, n.pace)
	default:
		n.due = max(n.due, sim.now-250*time.Millisecond) + tickLength + plan.Slip
		sim.at(n.due, n.pace)
	}
}

func (n *node) follow(plan plugins.Plan) {
	t := n.sim.t
	if plan.Load != nil {
		if len(plan.Load) != 16 {
			n.progress.Refused = errors.New("not a snapshot")
			return
		}
		n.world = world{binary.LittleEndian.Uint64(plan.Load), binary.LittleEndian.Uint64(plan.Load[8:])}
		n.ring = [keptTicks]world{}
		n.through = n.world.tick
		n.due = n.sim.now
		clear(n.confirmed)
		n.keep()
	}
	if len(plan.Rollback) > 0 {
		from := plan.Rollback[0].Tick
		if from < n.through || from+uint64(len(plan.Rollback)) != n.world.tick {
			t.Fatalf("at tick %d, confirmed to %d, told to run %d turns again from %d",
				n.world.tick, n.through, len(plan.Rollback), from)
		}
		n.world = n.ring[from%keptTicks]
		n.deepest = max(n.deepest, len(plan.Rollback))
		for _, turn := range plan.Rollback {
			n.step(turn)
		}
	}
	for ; n.through < plan.Confirmed && n.session.Status().Running; n.through++ {
		n.confirmed[n.through+1] = n.ring[(n.through+1)%keptTicks].state
	}
	if plan.Turn == nil && !plan.Free {
		return
	}
	if n.restless || n.sim.random.IntN(12) == 0 {
		n.held++
	}
	record := []byte{n.held}
	if n.sim.random.IntN(40) == 0 {
		record = append(record, 1)
		n.oneShots += oneIf(plan.Turn != nil)
	}
	turn := plugins.Turn{Tick: n.world.tick, Seats: []plugins.Seat{{State: plugins.SeatOwn}}}
	if plan.Turn != nil {
		turn = *plan.Turn
		turn.Seats = slices.Clone(turn.Seats)
	}
	if turn.Local >= 0 && turn.Seats[turn.Local].State == plugins.SeatOwn {
		turn.Seats[turn.Local] = plugins.Seat{State: plugins.SeatActual, Record: record}
	}
	n.step(turn)
	n.progress.Ran = true
	n.progress.Record = bytes.Clone(record)
}

func (n *node) step(turn plugins.Turn) {
	if turn.Tick != n.world.tick {
		n.sim.t.Fatalf("at tick %d, given the turn of tick %d", n.world.tick, turn.Tick)
	}
	n.progress.Hashes = append(n.progress.Hashes, plugins.TickHash{Tick: n.world.tick, Hash: n.world.state})
	n.turns[turn.Tick] = turn
	n.world = n.world.step(turn.Seats)
	n.keep()
}

// agree requires that nobody cried desync, and that whatever two nodes confirmed
// in the same match is the same. It returns how many ticks it could compare.
func (sim *simulation) agree() (compared int) {
	sim.t.Helper()
	type moment struct{ session, tick uint64 }
	truth := map[moment]uint64{}
	nodes := sim.nodes
	if sim.keeper != nil {
		nodes = append(slices.Clip(nodes), sim.keeper)
	}
	for i, n := range nodes {
		if d := n.session.Desync(); d != nil {
			sim.t.Fatalf("node %d reports a desync at tick %d", i, d.Tick)
		}
		if !n.session.Status().Running {
			continue
		}
		for tick, state := range n.confirmed {
			at := moment{n.session.match.ledger.Session, tick}
			want, known := truth[at]
			if known && want != state {
				sim.t.Fatalf("node %d confirmed another world at tick %d", i, tick)
			}
			truth[at] = state
			compared += oneIf(known)
		}
	}
	return compared
}
