package peer

import (
	"context"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins"
)

const (
	// noticeable is how long the step must have waited before the game is told.
	noticeable = 250 * time.Millisecond
	// waitStep is how finely it is told. Each change is an entry of the journal.
	waitStep = 100 * time.Millisecond
)

// gameNotifier passes news to the game, through the journal.
type gameNotifier struct {
	kernel     *plugins.Kernel
	lastStatus online.Status
	offline    online.Status // with why
}

func (g *gameNotifier) notify(ctx context.Context, status online.Status) {
	if !reflect.DeepEqual(status, g.lastStatus) {
		g.lastStatus = status
		edit(ctx, g.kernel, online.EditStatus, status)
	}
}

func (g *gameNotifier) notifyOffline(ctx context.Context) { g.notify(ctx, g.offline) }

func (g *gameNotifier) deliver(ctx context.Context, messages []online.Message) {
	for _, m := range messages {
		edit(ctx, g.kernel, online.EditMessage, m)
	}
}

// edit offers the game a value. One without the room module refuses it, and
// plays online all the same.
func edit[T online.Status | online.Message | online.Desync](
	ctx context.Context, k *plugins.Kernel, name string, value T,
) {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = k.Edit(ctx, name, data)
	}
	if err != nil {
		k.Log.Debug("the game did not take an edit", "edit", name, "error", err)
	}
}

// describe returns what the game is to know of the room.
func (m *membership) describe() online.Status {
	s := m.session.Status()
	status := online.Status{
		State:   m.state,
		Room:    m.join.Room,
		Peer:    uint32(s.Peer),
		Players: m.players,
		Ping:    int(m.conn.Ping().Milliseconds()),
		Delay:   s.Delay,
		Host:    uint32(m.door.Host),
		Locked:  m.door.Locked,
		Listed:  m.door.Listed,
		Served:  m.served,
	}
	switch {
	case s.Running && s.Seat >= 0:
		status.State = online.Playing
	case s.Running:
		status.State = online.Watching
	case s.Regrouping:
		status.State = online.Reconnecting
	}
	if s.Waited >= noticeable {
		status.Waiting = float32(s.Waited.Truncate(waitStep).Seconds())
	}
	for _, member := range m.members {
		peer := online.Peer{Peer: uint32(member.Peer), Name: member.Name, ID: string(member.Player), Player: -1}
		if i := slices.IndexFunc(s.Seated, func(p session.Player) bool { return p.Peer == member.Peer }); i >= 0 {
			peer.Player = s.Seated[i].Seat
			peer.Awaited = s.Seated[i].Awaited && status.Waiting > 0
		}
		status.Peers = append(status.Peers, peer)
	}
	for _, h := range s.Held {
		left := int(math.Ceil(h.Left.Seconds()))
		held := online.Held{Player: h.Seat, ID: string(h.Player), Name: m.names[h.Player], Seconds: left}
		status.Held = append(status.Held, held)
	}
	return status
}
