package controls

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxOneShot is the most bytes of JSON in one one-shot.
const maxOneShot = input.MaxRecord / 2

// Players is every player's input for the present step. It does not show which were predicted.
type Players struct {
	_     struct{} `og:"name=og.Players"`
	Seats world.List[seat]
}

// What arrives in a record only once is kept as an event, so that it waits for a system that is skipped.
type (
	// Arrival is a one-shot that has reached the step.
	Arrival struct {
		_          struct{} `og:"name=og.OneShot"`
		Type, JSON world.Text
		Player     int32
	}
	// seatChange says that someone joined or left.
	seatChange struct {
		_    struct{} `og:"name=og.SeatChange"`
		Seat int32
	}
)

// Seats puts each player's input into the shared world.
type Seats struct {
	Players world.Resource[Players]

	world    *world.World
	actions  *Actions
	oneShots []world.Text // their types' names
	arrivals world.Events[Arrival]
	changes  world.Events[seatChange]
	record   []byte
	room     *room // nil unless the game is online
}

// NewSeats registers the players.
func NewSeats(w *world.World, actions *Actions) *Seats {
	return &Seats{
		Players:  world.RegisterResource[Players](w, world.Shared),
		world:    w,
		actions:  actions,
		arrivals: world.RegisterEvent[Arrival](w),
		changes:  world.RegisterEvent[seatChange](w),
	}
}

// DeclareOneShot adds a type of one-shot, if it is new.
func (s *Seats) DeclareOneShot(name world.Text) error {
	if !slices.Contains(s.oneShots, name) {
		s.oneShots = append(s.oneShots, name)
	}
	if len(s.oneShots) > maxActions {
		return fault.New("game-limit", "there are more than %d one-shots", maxActions).Fix("merge some")
	}
	return nil
}

// Send adds a one-shot to the next record of a player at this machine.
func (s *Seats) Send(player int, name world.Text, json []byte) {
	w := s.world
	if player < 0 || player >= s.actions.Players {
		panic(fault.New("game-limit", "player %d, who sends a %s, is not at this machine", player, name.In(w)).
			Fix("use a number below %d, or call g.Players", s.actions.Players))
	}
	if len(json) > maxOneShot {
		panic(fault.New("game-limit", "a %s is %d bytes of JSON; the limit is %d", name.In(w), len(json), maxOneShot).
			Fix("send less at a time"))
	}
	s.actions.seats()[player].OneShots.Append(w, oneShot{name, w.TextBytes(json)})
}

// Arrivals yields the one-shots, of every type, that the running system has not seen.
func (s *Seats) Arrivals() iter.Seq[Arrival] { return s.arrivals.All() }

// State returns an action of the player in a seat.
func (s *Seats) State(a *Action, seat int) State {
	return stateIn(s.world, s.Players.Read().Seats, a, seat)
}

// Presence says whether a seat is taken, and whether it was when the running system last ran.
func (s *Seats) Presence(seat int) (now, before bool) {
	seats := s.Players.Read().Seats.Items(s.world)
	if seat < 0 || seat >= len(seats) {
		return false, false
	}
	now = seats[seat].Present
	before = now
	for change := range s.changes.All() {
		if int(change.Seat) == seat {
			before = !before
		}
	}
	return now, before
}

// Fill puts a step's input into the seats. Local players go through a record like any other, so that a game
// cannot tell them apart. In a room it returns this machine's record, which is valid until the next call.
func (s *Seats) Fill(step plugins.Step) (own []byte) {
	turn := step.Turn
	count := s.actions.Players
	if turn != nil {
		count = len(turn.Seats)
	}
	if !step.StepOnly {
		local := s.actions.Local.Get()
		local.InSession = turn != nil
		local.Seat = 0
		if turn != nil {
			local.Seat = int8(turn.Local)
			own = s.takeRecord(0)
		}
	}
	s.fillAway(turn)
	list := &s.Players.Get().Seats
	seats := list.Resize(s.world, max(count, list.Len()))
	for n := range seats {
		from := plugins.Seat{State: plugins.SeatAbsent}
		switch {
		case n >= count:
		case turn != nil:
			from = turn.Seats[n]
		case step.StepOnly:
			from.State = plugins.SeatPredicted
		default:
			from.State = plugins.SeatOwn
			s.takeRecord(n)
		}
		if from.State == plugins.SeatOwn {
			from.Record = s.record
		}
		s.fillSeat(n, &seats[n], from)
	}
	return own
}

// takeRecord encodes a local player's actions and waiting one-shots.
func (s *Seats) takeRecord(player int) []byte {
	w := s.world
	from := &s.actions.seats()[player]
	s.record = s.record[:0]
	for i, a := range from.Actions.Items(w) {
		entry := input.Entry{Index: uint8(i), X: a.Value.X, Y: a.Value.Y, Pressed: a.Pressed, Released: a.Released}
		if player == 0 {
			s.addUnsent(&entry)
		}
		s.record = entry.Append(s.record)
	}
	waiting := from.OneShots.Items(w)
	for ; len(waiting) > 0; waiting = waiting[1:] {
		data := waiting[0].JSON.In(w)
		if len(s.record)+4+len(data) > input.MaxRecord {
			break // the rest go in the next tick
		}
		if i := slices.Index(s.oneShots, waiting[0].Type); i >= 0 {
			s.record = input.Entry{Index: uint8(i), OneShot: true, Data: []byte(data)}.Append(s.record)
		}
	}
	from.OneShots.Set(w, waiting...)
	return s.record
}

// fillSeat decodes a record, which may come from a peer and so is not trusted.
func (s *Seats) fillSeat(n int, to *seat, from plugins.Seat) {
	w := s.world
	declared := s.actions.Declared
	if present := from.State != plugins.SeatAbsent; present != to.Present {
		to.Present = present
		s.changes.Send(world.Shared, seatChange{Seat: int32(n)})
	}
	states := to.Actions.Resize(w, len(declared))
	for i, a := range declared {
		last := states[i].Value
		states[i].advance(a)
		if from.State == plugins.SeatPredicted {
			states[i].Value = last
		}
	}
	if from.State != plugins.SeatActual && from.State != plugins.SeatOwn {
		return
	}
	for e := range input.Entries(from.Record) {
		switch i := int(e.Index); {
		case e.OneShot && i < len(s.oneShots):
			s.arrivals.Send(world.Shared, Arrival{Type: s.oneShots[i], JSON: w.TextBytes(e.Data), Player: int32(n)})
		case !e.OneShot && i < len(states):
			states[i].set(declared[i].limit(geom.V2(e.X, e.Y)), e.Pressed, e.Released)
		}
	}
}
