package main

import (
	"fmt"
	"strings"

	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/game/room"
	"github.com/ogkernel/ogkernel/plugins/input"
)

// Lobby is this player's side of getting into a room.
type Lobby struct {
	Typing   bool // a room's name
	Typed    game.Text
	Was      room.State // in the last tick
	Desynced bool
}

// declareLobby adds the keys that host, join and leave, and the line that says how that is going.
func declareLobby(g *game.Game, r *rules) {
	rooms, lobby := room.Use(g), game.LocalResource[Lobby](g)
	g.Input("lobby", func(t *game.Tick) {
		l, state := lobby.Get(), rooms.Status().State
		for e := range t.DeviceEvents() {
			typed := l.Typed.In(t)
			switch {
			case e.Kind != input.KindKey || e.Action != input.Down:
			case e.Key == input.Escape:
				l.Typing = false
				rooms.Leave(t)
			case l.Typing && e.Key == input.Enter && typed != "":
				l.Typing = false
				rooms.Join(t, typed, room.Options{})
			case l.Typing && e.Key == input.Backspace:
				l.Typed = t.Text(typed[:max(len(typed)-1, 0)])
			case l.Typing:
				if letter := strings.TrimPrefix(strings.TrimPrefix(e.Key.String(), "Key"), "Digit"); len(letter) == 1 && len(typed) < 16 {
					l.Typed = t.Text(typed + letter)
				}
			case state == room.Offline && e.Key == input.KeyH:
				rooms.Create(t, room.Options{})
			case state == room.Offline && e.Key == input.KeyJ:
				l.Typing, l.Typed = true, 0
			}
		}
		if l.Typing {
			t.GateInput("typing a room's name")
		}
		// The match starts in the first player's world, whose warm-up goals should not count.
		if l.Was == room.Lobby && state == room.Playing && t.Seat() == 0 && r.match.Read().Score != [2]int32{} {
			r.restarts.Send(t, Restart{})
		}
		l.Was = state
	}, game.First())
	g.Late("status", func(t *game.Tick) {
		l := lobby.Get()
		l.Desynced = l.Desynced || rooms.Desyncs.Any(t)
		caption(t, "status").Text = t.Text(l.line(t, rooms.Status()))
	})
}

func (l *Lobby) line(t *game.Tick, s *room.Status) string {
	const gap = "     "
	name := s.Room.In(t)
	switch {
	case l.Typing:
		return "Room: " + l.Typed.In(t) + "_" + gap + "Enter joins"
	case l.Desynced:
		return "Out of step with the other player: see the log"
	case s.State == room.Connecting || s.State == room.Reconnecting:
		return "Connecting..."
	case s.State == room.Lobby:
		return fmt.Sprintf("Room %s%swaiting for players, %d of %d", name, gap, s.Peers.Len(), s.Players)
	case s.State == room.Watching:
		return "Watching room " + name
	case s.State == room.Playing:
		return fmt.Sprintf("Room %s%sping %d ms%sArrows skate, Space shoots%sEsc leaves", name, gap, s.Ping, gap, gap)
	case s.Error != 0:
		return "No room: is `ogkernel relay` running?" + gap + "H hosts" + gap + "J joins"
	}
	return "Blue: arrows, Space" + gap + "Pink: WASD, Shift" + gap + "H hosts online" + gap + "J joins"
}
