package game

import (
	"iter"

	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Player says whether someone has a seat.
type Player struct {
	Present bool
	Joined  bool // since the running system last ran
	Left    bool // likewise
	Away    bool // they have dropped out of the room, and their seat is held: present, but with no input
}

// Players says how many people play at this machine, from 1 to 4; the default is 1. With several, player n
// has pad n and the bindings marked [Bindings.For] n. In a room each machine has one, with all its pads.
func (g *Game) Players(n int) {
	if n < 1 || n > input.MaxPads {
		g.Refuse(fault.New("game-limit", "%d players cannot share a machine", n).Fix("use from 1 to %d", input.MaxPads))
		return
	}
	g.input.actions.Players = n
}

// Players yields the seats of the players who are present, or who have just left. Outside a room they
// are those of [Game.Players], who join in the first tick.
func (t *Tick) Players() iter.Seq2[int, Player] {
	return func(yield func(int, Player) bool) {
		for n := range t.game.input.seats.Players.Read().Seats.Len() {
			if p := t.Player(n); (p.Present || p.Left) && !yield(n, p) {
				return
			}
		}
	}
}

// Player returns the state of one seat.
func (t *Tick) Player(n int) Player {
	now, before := t.game.input.seats.Presence(n)
	return Player{Present: now, Joined: now && !before, Left: before && !now, Away: t.game.input.seats.Away(n)}
}

// Seat returns the number of the player at this machine: 0 outside a room, and -1 for a spectator. It is
// local state.
func (t *Tick) Seat() int { return int(t.game.input.actions.Local.Read().Seat) }
