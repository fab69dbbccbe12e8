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
	rooms := room.Use(g)
	lobby := game.LocalResource[Lobby](g)

	g.Input("lobby", func(t *game.Tick) {
		l := lobby.Get()
		state := rooms.Status().State
		for event := range t.DeviceEvents() {
			if event.Kind == input.KindKey && event.Action == input.Down {
				l.press(t, rooms, event.Key)
			}
		}
		if l.Typing {
			t.GateInput("typing a room's name")
		}

		// The match starts in the first player's world, whose warm-up goals should not count.
		started := l.Was == room.Lobby && state == room.Playing
		if started && t.Seat() == 0 && r.match.Read().Score != [2]int32{} {
			r.restarts.Send(t, Restart{})
		}
		l.Was = state
	}, game.First())

	g.Late("status", func(t *game.Tick) {
		l := lobby.Get()
		if rooms.Desyncs.Any(t) {
			l.Desynced = true
		}
		caption(t, "status").Text = t.Text(l.statusLine(t, rooms.Status()))
	})
}

// press acts on one key.
func (l *Lobby) press(t *game.Tick, rooms *room.Module, key input.Key) {
	typed := l.Typed.In(t)
	offline := rooms.Status().State == room.Offline
	switch {
	case key == input.Escape:
		l.Typing = false
		rooms.Leave(t)
	case l.Typing && key == input.Enter && typed != "":
		l.Typing = false
		rooms.Join(t, typed, room.Options{})
	case l.Typing && key == input.Backspace:
		l.Typed = t.Text(typed[:max(len(typed)-1, 0)])
	case l.Typing && len(typed) < 16:
		l.Typed = t.Text(typed + character(key))
	case l.Typing: // and the name is full
	case offline && key == input.KeyH:
		rooms.Create(t, room.Options{})
	case offline && key == input.KeyJ:
		l.Typing = true
		l.Typed = t.Text("")
	}
}

// character is the letter or digit on a key, or "".
func character(key input.Key) string {
	name := strings.TrimPrefix(key.String(), "Key")
	name = strings.TrimPrefix(name, "Digit")
	if len(name) != 1 {
		return ""
	}
	return name
}

func (l *Lobby) statusLine(t *game.Tick, s *room.Status) string {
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
