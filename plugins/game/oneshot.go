package game

import (
	"iter"

	"github.com/ogkernel/ogkernel/internal/world"
)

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
	name := g.Text(world.TypeOf(codec).Name)
	g.Refuse(g.input.seats.DeclareOneShot(name))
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
	g.world.MustBeAlone("send a one-shot")
	g.scratch = o.codec.Stage(command).AppendJSON(g.scratch[:0])
	g.input.seats.Send(o.player, o.name, g.scratch)
}

// All yields the commands that the running system has not seen yet, each with the player who sent it.
func (o OneShots[T]) All(t *Tick) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for shot := range t.game.input.seats.Arrivals() {
			if shot.Type != o.name {
				continue
			}
			command, err := o.codec.Parse([]byte(shot.JSON.In(t)))
			if err == nil && !yield(int(shot.Player), command) {
				return
			}
		}
	}
}
