package lobby

import (
	"slices"
	"strconv"

	"github.com/ogkernel/ogkernel/plugins/game/room"
)

const (
	// A wait is shown after showWait seconds, and from offerDrop the player may end it.
	showWait  = 0.5
	offerDrop = 2
)

// stuck reports whether the match has stood still for long enough to say so.
func (v view) stuck() bool {
	awaited := func(p room.Peer) bool { return p.Awaited }
	return v.status.State == room.Reconnecting ||
		v.status.Waiting >= showWait && slices.ContainsFunc(v.status.Peers.Items(v.t), awaited)
}

// overlay shows the notices over the game, if there are any.
func (v view) overlay() {
	quiet := v.status.State == room.Playing && v.status.Held.Len() == 0 && !v.state.Read().OutOfStep
	if v.status.State == room.Offline || quiet && !v.stuck() {
		return
	}
	v.f.With("lobby-overlay").Panel("connection", func() {
		v.notices()
		if v.stuck() && v.f.Button("leave", v.say("Leave")) {
			v.leave()
		}
	})
}

func (v view) notice(text string) { v.f.With("lobby-notice").Label(text) }

// notices says what keeps the match from being played as usual.
func (v view) notices() {
	t, status := v.t, v.status
	switch status.State {
	case room.Connecting:
		v.notice(v.say("Connecting…"))
	case room.Reconnecting:
		v.notice(v.say("Connection lost. Reconnecting…"))
	case room.Lobby:
		present := min(int32(status.Peers.Len()), status.Players)
		v.notice(v.sayf("Waiting for players in %s: %d of %d", status.Room.In(t), present, status.Players))
	case room.Watching:
		v.notice(v.say("Watching"))
	case room.Offline, room.Playing:
	}
	for _, peer := range status.Peers.Items(t) {
		if peer.Awaited && status.Waiting >= showWait {
			v.awaited(peer)
		}
	}
	for _, held := range status.Held.Items(t) {
		text := v.sayf("%s dropped out. The seat is held for %d s.", v.nameOf(held.Name, held.Player), held.Seconds)
		v.f.With("lobby-notice muted").Label(text)
	}
	if v.state.Read().OutOfStep {
		v.f.With("lobby-error").Label(v.say("This game is out of step with the others."))
	}
}

func (v view) awaited(peer room.Peer) {
	seconds := int(v.status.Waiting + 0.5)
	if peer.Peer == v.status.Peer {
		v.notice(v.sayf("Waiting for your connection… %d s", seconds))
		return
	}
	name := v.nameOf(peer.Name, peer.Player)
	v.notice(v.sayf("Waiting for %s… %d s", name, seconds))
	if v.status.Waiting < offerDrop {
		return
	}
	if v.f.Button("drop"+strconv.Itoa(int(peer.Peer)), v.sayf("Play on without %s", name)) {
		v.rooms.Drop(v.t, peer.Peer)
	}
}
