package game

import (
	"iter"
	"slices"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// maxOneShot is the most bytes of JSON in one one-shot.
const maxOneShot = input.MaxRecord / 2

// OneShots sends and reads one type of one-shot.
type OneShots[T any] struct {
	codec  world.Events[T]
	name   Text
	player int
}

// OneShot registers T as a command, such as "buy item 3", that local code sends to the step as part of the
// player's input. It arrives exactly once, on the same tick for every peer, and is never predicted. One
// whose fields are outside their tags' ranges, or that names a dead entity, is dropped.
func OneShot[T any](g *Game) OneShots[T] {
	codec := world.RegisterEvent[T](g.world)
	name := g.Text(codec.Type().Name)
	if !slices.Contains(g.input.oneShots, name) {
		g.input.oneShots = append(g.input.oneShots, name)
	}
	if len(g.input.oneShots) > maxActions {
		g.Refuse(fault.New("game-limit", "there are more than %d one-shots", maxActions).Fix("merge some"))
	}
	return OneShots[T]{codec: codec, name: name}
}

// From returns the handle with which to send for another of the players at this machine.
func (o OneShots[T]) From(player int) OneShots[T] {
	o.player = player
	return o
}

// Send adds a command to the player's next record: this tick's from the input phase, else the next one's.
func (o OneShots[T]) Send(t *Tick, command T) {
	g := t.game
	if o.player < 0 || o.player >= g.input.couch {
		panic(fault.New("game-limit", "player %d, who sends a %s, is not at this machine", o.player, o.name.In(t)).
			Fix("use a number below %d, or call g.Players", g.input.couch))
	}
	g.scratch = o.codec.Stage(command).AppendJSON(g.scratch[:0])
	if len(g.scratch) > maxOneShot {
		panic(fault.New("game-limit", "a %s is %d bytes of JSON; the limit is %d", o.name.In(t), len(g.scratch), maxOneShot).
			Fix("send less at a time"))
	}
	g.localSeats()[o.player].OneShots.Append(t, oneShot{o.name, t.TextBytes(g.scratch)})
}

// All yields this tick's commands, each with the player who sent it.
func (o OneShots[T]) All(t *Tick) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		if t.game.run.atLoad {
			return
		}
		for player, s := range t.game.input.players.Read().Seats.Items(t) {
			for _, shot := range s.OneShots.Items(t) {
				if shot.Type != o.name {
					continue
				}
				if command, err := o.codec.Parse([]byte(shot.JSON.In(t))); err == nil && !yield(player, command) {
					return
				}
			}
		}
	}
}
