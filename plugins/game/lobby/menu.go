package lobby

import (
	"strconv"
	"strings"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/game/room"
)

// startMenu is the way into a room.
func (v view) startMenu() {
	t, f, s := v.t, v.f, v.state.Get()
	f.With("lobby").Dialog("lobby", v.say("Play online"), func() {
		f.Field("name", v.say("Your name"), &s.Name)
		if f.Preferred().Button("match", v.say("Quick match")) {
			v.rooms.QuickMatch(t, v.roomOptions(t))
		}
		if f.Button("host", v.say("Host a room")) {
			v.rooms.Create(t, v.roomOptions(t))
		}
		f.Row(func() {
			entered := f.With("grow").Field("code", v.say("Room code"), &s.Code)
			code := strings.Join(strings.Fields(s.Code.In(t)), "")
			pressed := f.Disabled(code == "").Button("join", v.say("Join"))
			if (entered || pressed) && code != "" {
				v.join(t, code)
			}
		})
		if v.status.Error != 0 && !s.Retrying {
			f.With("lobby-error").ID("error").Label(v.failure())
		}
		if f.Button("back", v.say("Back")) || f.Back() {
			if v.status.Error != 0 {
				v.rooms.Leave(t) // which clears it
			}
			v.close()
		}
	})
}

// failure words for a player why the game is offline. The log has it for the author.
func (v view) failure() string {
	switch v.status.Code.In(v.t) {
	case online.CodeNoRoom, "room-address":
		return v.say("No such room. Check the code.")
	case online.CodeLocked:
		return v.say("That room is locked.")
	case online.CodeMismatch, "room-version":
		return v.say("That room is on another version of the game.")
	case "room-unreachable":
		return v.say("The server cannot be reached.")
	case "room-refused", "room-token":
		return v.say("The room is full, or the server is not taking players.")
	}
	return v.say("The connection to the room was lost.")
}

// roomMenu is who is in the room, and the way out.
func (v view) roomMenu() {
	t, f, status := v.t, v.f, v.status
	f.With("lobby").Dialog("room", v.say("Room"), func() {
		if status.Room != 0 {
			f.With("lobby-code").ID("code").Label(status.Room.In(t))
		}
		f.With("lobby-peers").List("peers", func() {
			for _, peer := range status.Peers.Items(t) {
				v.peerRow(peer)
			}
		})
		v.notices()
		if locked := status.Locked; status.Peer != 0 && status.Host == status.Peer {
			if f.Toggle("lock", v.say("Lock the room"), &locked) {
				v.rooms.Lock(t, locked)
			}
		}
		if f.Preferred().Button("resume", v.say("Back to the game")) || f.Back() {
			v.close()
		}
		if f.Button("leave", v.say("Leave")) {
			v.leave()
		}
	})
}

func (v view) peerRow(peer room.Peer) {
	var note string
	switch {
	case peer.Peer == v.status.Peer && v.status.Ping > 0:
		note = v.sayf("you, %d ms", v.status.Ping)
	case peer.Peer == v.status.Peer:
		note = v.say("you")
	case peer.Player < 0 && v.status.State != room.Lobby:
		note = v.say("watching")
	case peer.Peer == v.status.Host:
		note = v.say("host")
	}
	v.f.With("lobby-peer").ID("peer" + strconv.Itoa(int(peer.Peer))).Row(func() {
		v.f.With("grow").Label(v.nameOf(peer.Name, peer.Player))
		v.f.With("muted").Label(note)
	})
}
