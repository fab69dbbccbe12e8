package host

import (
	"bytes"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/ogkernel/ogkernel/internal/mailbox"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const (
	// A wait is counted in slices, so that time for which the kernel itself was
	// stopped is not held against the game.
	waitSlice = 50 * time.Millisecond
	// wakeSpin outlasts the waking of a game that slept, so that both get to spin.
	wakeSpin = 60 * time.Microsecond
	// spinRest is how many requests go without spinning after a spin was wasted.
	spinRest = 256
	// An edit may load a scene, so it gets this many times a system's deadline.
	editDeadlines = 10
)

// Game grants ticks and edits to a process that plays the simulate role. One
// goroutine uses it at a time.
type Game struct {
	Process *Process
	// Systems names the game's systems, for reports.
	Systems []string
	// Deadline is how long one system may run; 0 means for ever, as under a debugger.
	Deadline time.Duration

	region  *Region
	box     mailbox.Box
	seq     uint32
	quick   bool // the last request took the game less than a spin
	rest    int
	closing chan struct{}
	closed  chan struct{}
}

// NewGame makes the mailbox for a process, which learns of it in Start.
func NewGame(p *Process) (*Game, error) {
	region, err := NewRegion("mailbox", mailbox.Size)
	if err != nil {
		return nil, err
	}
	box, err := mailbox.Open(region.memory)
	if err != nil {
		region.Close()
		return nil, err
	}
	g := &Game{Process: p, region: region, box: box, closing: make(chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(g.closed)
		select {
		case <-p.Done():
			box.Replied.Nudge()
		case <-g.closing:
		}
	}()
	return g, nil
}

// Mailbox returns the region to give to the process.
func (g *Game) Mailbox() *wire.Region { return g.region.Wire() }

// Close frees the mailbox.
func (g *Game) Close() {
	close(g.closing)
	<-g.closed
	g.region.Close()
}

// Grant asks for ticks. The game may run fewer, but at least one unless it fails.
type Grant struct {
	Ticks    uint32
	Turn     *wire.Turn // for one tick
	StepOnly bool
	Again    bool // the ticks have run before
	Hurry    bool // the next grant will follow at once, so spinning may pay
}

// Emitted is an effect as the game made it.
type Emitted struct {
	*wire.Effect
	Shared bool // a rollback may take it back
}

// Outcome is the game's answer. It holds nothing of the mailbox.
type Outcome struct {
	Ticks   uint32 // whole ticks done
	Work    time.Duration
	Effects []Emitted
	Asks    []*wire.NamedBytes // edits that the game wants journalled
	Result  []byte             // an edit's answer, or the local player's record
	Quit    bool
	Shared  bool // the edit wrote the shared partition
	Barrier bool

	// Err is an edit's refusal or, with Failed, why the game broke: then the world
	// may be torn, and System is the one that was running, if any.
	Err    error
	Failed bool
	System string
}

// Step runs granted ticks.
func (g *Game) Step(grant Grant) Outcome {
	request := &g.box.Request
	request.Flags, request.Ticks, request.Length = 0, grant.Ticks, 0
	if grant.Turn != nil {
		request.Flags, request.Local = mailbox.HasTurn, grant.Turn.Local
		for _, seat := range grant.Turn.Seats {
			if !request.Put(uint8(seat.State), 0, "", seat.Record) {
				return Outcome{Failed: true, Err: tooLarge("a turn")}
			}
		}
	}
	if grant.StepOnly {
		request.Flags |= mailbox.StepOnly
	}
	if grant.Again {
		request.Flags |= mailbox.Again
	}
	if g.rest = max(g.rest-1, 0); grant.Hurry && g.quick && g.rest == 0 && mailbox.CanSpin {
		request.Flags |= mailbox.Eager
	}
	o := g.exchange(g.Deadline)
	if !o.Failed && (o.Ticks == 0 || o.Ticks > grant.Ticks) {
		return Outcome{Failed: true, Err: fmt.Errorf("it answered a grant of %d ticks with %d", grant.Ticks, o.Ticks)}
	}
	g.quick = o.Work < mailbox.Spin
	return o
}

// Edit applies an edit.
func (g *Game) Edit(name string, data []byte) Outcome {
	request := &g.box.Request
	if request.Flags, request.Length = mailbox.Edit, 0; !request.Put(0, 0, name, data) {
		return Outcome{Err: tooLarge("an edit")}
	}
	return g.exchange(g.Deadline * editDeadlines)
}

func tooLarge(what string) error {
	return fault.New("edit-too-large", "%s may have at most %d MiB", what, mailbox.Capacity>>20).Fix("send it in parts")
}

func (g *Game) exchange(deadline time.Duration) Outcome {
	before := g.seq
	g.seq++
	g.box.Progress = mailbox.Progress{System: -1}
	eager, spin := g.box.Request.Flags&mailbox.Eager != 0, mailbox.Spin
	if g.box.Requested.Ring(g.seq) {
		spin = wakeSpin
	}
	if eager && g.box.Replied.Spin(before, spin) {
		return g.read()
	}
	if eager {
		g.rest = spinRest
	}
	var seen mailbox.Progress
	for stuck := time.Duration(0); !g.box.Replied.Sleep(before, waitSlice); stuck += waitSlice {
		select {
		case <-g.Process.Done():
			return g.failure(fmt.Errorf("its process ended: %w", g.Process.Err()))
		default:
		}
		if now := g.box.Peek(); now != seen {
			seen, stuck = now, 0
		}
		if deadline > 0 && stuck >= deadline {
			g.Process.abort()
			return g.failure(fmt.Errorf("it did not return in %v (raise plugins.game.timeout if it is only slow, or set plugins.game.debug = true under a debugger): %w",
				deadline, g.Process.Err()))
		}
	}
	return g.read()
}

func (g *Game) failure(err error) Outcome {
	progress := g.box.Peek()
	o := Outcome{Failed: true, Err: err, Ticks: progress.Done}
	if progress.System >= 0 && int(progress.System) < len(g.Systems) {
		o.System = g.Systems[progress.System]
	}
	return o
}

func (g *Game) read() (o Outcome) {
	reply := &g.box.Reply
	flags := reply.Flags
	if seq := g.box.Replied.Value(); seq != g.seq {
		return g.failure(fmt.Errorf("it answered request %d with %d", g.seq, seq))
	}
	if flags&mailbox.Failed != 0 {
		o = g.failure(nil)
	}
	o.Ticks, o.Work = reply.Ticks, reply.Work
	o.Quit, o.Shared, o.Barrier = flags&mailbox.Quit != 0, flags&mailbox.Shared != 0, flags&mailbox.Barrier != 0
	for item := range reply.Items {
		name, data := wire.Text(string(item.Name)), bytes.Clone(item.Data)
		switch item.Kind {
		case mailbox.ItemEffect, mailbox.ItemLocalEffect:
			o.Effects = append(o.Effects, Emitted{&wire.Effect{Tick: item.Tick, Kind: name, Data: data}, item.Kind == mailbox.ItemEffect})
		case mailbox.ItemAsk:
			o.Asks = append(o.Asks, &wire.NamedBytes{Name: name, Data: data})
		case mailbox.ItemResult:
			o.Result = data
		case mailbox.ItemFaults:
			var faults wire.Faults
			if o.Err = proto.Unmarshal(data, &faults); o.Err == nil {
				o.Err = wire.ErrorOf(faults.Faults)
			}
		}
	}
	return o
}
