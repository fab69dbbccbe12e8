package game

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// players is every player's input for the present step. It does not show which were predicted.
type players struct {
	_     struct{} `og:"name=og.Players"`
	Seats List[seat]
}

type seat struct {
	Present, WasPresent bool
	Actions             List[actionState] // in the order declared
	OneShots            List[oneShot]
}

type actionState struct {
	Name              Text
	Value             Vec2
	Pressed, Released bool
}

type oneShot struct{ Type, JSON Text }

// Player says whether someone has a seat.
type Player struct {
	Present bool
	Joined  bool // in this tick
	Left    bool // in this tick
}

// Players yields the seats of the players who are present, or who left in this tick. Outside a room they
// are those of [Game.Players], who join in the first tick.
func (t *Tick) Players() iter.Seq2[int, Player] {
	return func(yield func(int, Player) bool) {
		for n := range t.game.input.players.Read().Seats.Len() {
			if p := t.Player(n); (p.Present || p.Left) && !yield(n, p) {
				return
			}
		}
	}
}

// Player returns the state of one seat.
func (t *Tick) Player(n int) Player {
	seats := t.game.input.players.Read().Seats.Items(t)
	if n < 0 || n >= len(seats) {
		return Player{}
	}
	s := &seats[n]
	return Player{s.Present, s.Present && !s.WasPresent, s.WasPresent && !s.Present}
}

// Seat returns the number of the player at this machine: 0 outside a room, and -1 for a spectator. It is
// local state.
func (t *Tick) Seat() int { return int(t.game.input.local.Read().Seat) }

// seatPlayers puts the step's input into the shared world. Local players go through a record like any
// other, so that a game cannot tell them apart.
func (g *Game) seatPlayers(step plugins.Step) {
	in, w, turn := &g.input, g.world, step.Turn
	count := in.couch
	if turn != nil {
		count = len(turn.Seats)
	}
	if !step.StepOnly {
		local := in.local.Get()
		if local.InSession, local.Seat = turn != nil, 0; turn != nil {
			local.Seat = int8(turn.Local)
			if g.takeRecord(0); !g.run.rehearsal {
				g.out.Record(in.record)
			}
		}
	}
	list := &in.players.Get().Seats
	seats := list.Resize(w, max(count, list.Len()))
	for n := range seats {
		from := plugins.Seat{State: plugins.SeatAbsent}
		switch {
		case n >= count:
		case turn != nil:
			from = turn.Seats[n]
		case step.StepOnly:
			from.State = plugins.SeatPredicted
		default:
			g.takeRecord(n)
			from.State = plugins.SeatOwn
		}
		if from.State == plugins.SeatOwn {
			from.Record = in.record
		}
		g.fillSeat(&seats[n], from)
	}
}

// takeRecord encodes a local player's actions and waiting one-shots.
func (g *Game) takeRecord(player int) {
	in, w, s := &g.input, g.world, &g.localSeats()[player]
	in.record = in.record[:0]
	for i, a := range s.Actions.Items(w) {
		in.record = input.Entry{Index: uint8(i), X: a.Value.X, Y: a.Value.Y, Pressed: a.Pressed, Released: a.Released}.Append(in.record)
	}
	for s.OneShots.Len() > 0 {
		shot := s.OneShots.Items(w)[0]
		data := shot.JSON.In(w)
		if len(in.record)+4+len(data) > input.MaxRecord {
			break // the rest go in the next tick
		}
		if i := slices.Index(in.oneShots, shot.Type); i >= 0 {
			in.record = input.Entry{Index: uint8(i), OneShot: true, Data: []byte(data)}.Append(in.record)
		}
		s.OneShots.Delete(w, 0)
	}
}

// fillSeat decodes a record, which may come from a peer and so is not trusted.
func (g *Game) fillSeat(s *seat, from plugins.Seat) {
	in, w := &g.input, g.world
	s.WasPresent, s.Present = s.Present, from.State != plugins.SeatAbsent
	s.OneShots.Clear()
	states := s.Actions.Resize(w, len(in.actions))
	for i, a := range in.actions {
		state := actionState{Name: a.text}
		if from.State == plugins.SeatPredicted {
			state.Value = states[i].Value
		}
		states[i] = state
	}
	if from.State == plugins.SeatAbsent || from.State == plugins.SeatPredicted {
		return
	}
	for e := range input.Entries(from.Record) {
		switch i := int(e.Index); {
		case e.OneShot && i < len(in.oneShots):
			s.OneShots.Append(w, oneShot{in.oneShots[i], w.TextBytes(e.Data)})
		case !e.OneShot && i < len(states):
			states[i] = actionState{in.actions[i].text, in.actions[i].limit(V2(e.X, e.Y)), e.Pressed, e.Released}
		}
	}
}
