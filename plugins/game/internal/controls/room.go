package controls

import (
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/geom"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// away is the seats that are held for players who have dropped out.
type away struct {
	_     struct{} `og:"name=og.Away,unsaved"`
	Seats uint64   `doc:"A bit for each."`
}

// waiting is what this machine's player has done while the step waited.
type waiting struct {
	_      struct{}           `og:"name=og.Waiting,unsaved"`
	Tick   uint64             `doc:"At which the step last waited."`
	Frames uint64             `doc:"That it waited there."`
	Unsent world.List[unsent] // by action
}

// unsent is what an action has done that no record has carried yet.
type unsent struct {
	Value             geom.Vec2 // when it was pressed
	Moved             geom.Vec2 // by the mouse or its wheel
	Pressed, Released bool
}

// room is the state that only an online game has.
type room struct {
	away    world.Resource[away]
	waiting world.Resource[waiting]
}

// DeclareRoom registers what the seats of an online game need.
func (s *Seats) DeclareRoom() {
	s.room = &room{
		away:    world.RegisterResource[away](s.world, world.Shared),
		waiting: world.RegisterResource[waiting](s.world, world.Local),
	}
}

// Away reports whether a seat is held for a player who has dropped out.
func (s *Seats) Away(seat int) bool {
	return s.room != nil && seat >= 0 && s.room.away.Read().Seats>>seat&1 != 0
}

func (s *Seats) fillAway(turn *plugins.Turn) {
	var seats uint64
	if turn != nil {
		for n, seat := range turn.Seats {
			if seat.State == plugins.SeatAway {
				seats |= 1 << n
			}
		}
	}
	if s.room != nil && s.room.away.Read().Seats != seats {
		s.room.away.Get().Seats = seats
	}
}

// Waited returns how many frames have run since the last step.
func (s *Seats) Waited() uint64 {
	if s.room == nil || s.room.waiting.Read().Tick != s.world.Tick() {
		return 0
	}
	return s.room.waiting.Read().Frames
}

// Wait takes the place of Fill in a frame with no step. It keeps the player's presses for the next record.
func (s *Seats) Wait(d *Devices) {
	frames := s.Waited()
	w := s.room.waiting.Get()
	w.Tick = s.world.Tick()
	w.Frames = frames + 1

	c := s.actions
	all := w.Unsent.Resize(s.world, len(c.Declared))
	for i, a := range c.Declared {
		state, u := c.State(a, 0), &all[i]
		if state.Pressed && !a.Free {
			u.Value = state.Value
		}
		u.Pressed = u.Pressed || state.Pressed
		u.Released = u.Released || state.Released
		if a.Free && state.Value != (geom.Vec2{}) {
			u.Moved = u.Moved.Add(c.read(d, a, 0).moved)
		}
	}
}

// addUnsent adds to an entry of the player's record what its action did while the step waited.
func (s *Seats) addUnsent(e *input.Entry) {
	if s.room == nil || int(e.Index) >= s.room.waiting.Read().Unsent.Len() {
		return
	}
	u := &s.room.waiting.Get().Unsent.Items(s.world)[e.Index]
	value := geom.V2(e.X, e.Y).Add(u.Moved)
	e.Pressed = e.Pressed || u.Pressed
	e.Released = e.Released || u.Released
	tapped := held(u.Value) && !held(value)
	if tapped { // it is down for this tick, and comes up in the next
		value = u.Value
		e.Released = false
	}
	e.X, e.Y = value.X, value.Y
	*u = unsent{Released: tapped}
}
