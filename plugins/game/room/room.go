// Package room lets a game create, join and leave rooms from its own code, see
// who is there, and pass messages such as chat.
//
//	rooms := room.Use(g)
//	g.Input("menu", func(t *game.Tick) {
//		if host.Pressed(t) {
//			rooms.Create(t, room.Options{Name: "Ann"})
//		}
//	})
//
// Playing together needs none of this: a game that reads each player's actions
// runs in any room that --room names. All that is here is local state, so it is
// for input and late systems. docs/multiplayer.md is the manual.
package room

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// State is how far the game has got with a room.
type State = online.State

// The states.
const (
	Offline      = online.Offline      // in no room
	Connecting   = online.Connecting   // to the relay
	Lobby        = online.Lobby        // in a room, waiting for players or for the match's world
	Playing      = online.Playing      // in a match, with a seat
	Watching     = online.Watching     // in a match, without one
	Reconnecting = online.Reconnecting // after a drop; the step waits
)

// Status is the local resource og.Room.
type Status struct {
	_       struct{} `og:"name=og.Room"`
	State   State
	Room    game.Text       `doc:"The name by which others join."`
	Peer    uint32          `doc:"This game's number in the room."`
	Peers   game.List[Peer] `doc:"Everyone in the room, in the order that they came."`
	Players int32           `doc:"How many a match needs to start."`
	Ping    int32           `og:"unit=ms" doc:"To the relay and back."`
	Error   game.Text       `doc:"Why the game is offline, unless by its own wish."`
	Code    game.Text       `doc:"That error's code, such as room-not-found."`

	Waiting float32         `og:"unit=s" doc:"For the peers marked Awaited; 0 while the wait is short."`
	Delay   int32           `doc:"Ticks between a press and its effect."`
	Held    game.List[Held] `doc:"The seats that are kept for players who have dropped out."`
	Host    uint32          `doc:"The peer that may lock the room: of those present, the first ever to come."`
	Locked  bool
	Listed  bool `doc:"Quick matching may send people here."`
	Served  bool `doc:"The room is a dedicated server's."`
}

// Held is a seat that is kept for a player who has dropped out.
type Held struct {
	Name    game.Text `doc:"Empty if this game never met them."`
	ID      game.Text
	Player  int32 `doc:"The seat."`
	Seconds int32 `doc:"Until it is given up."`
}

// Peer is a member of the room.
type Peer struct {
	Name    game.Text
	ID      game.Text `doc:"The person, who has the same one in every room and after a restart."`
	Peer    uint32
	Player  int32 `doc:"Its seat, or -1."`
	Awaited bool  `doc:"The step waits for its input. If this is the game's own peer, its own link is at fault."`
}

// Message is the local event og.RoomMessage: what another peer sent.
type Message struct {
	_       struct{}  `og:"name=og.RoomMessage"`
	From    uint32    `doc:"The sender's peer number."`
	Name    game.Text `doc:"The sender's, who may have left since."`
	Channel game.Text
	Data    game.Text
}

// Desync is the local event og.Desync: this peer's shared world is no longer
// another's. It is sent once, and the match goes on. A dedicated server puts the world right;
// otherwise the run ends with status 1.
type Desync struct {
	Tick   uint64 `doc:"The first that differs."`
	Peer   uint32 `doc:"The other peer."`
	Player int32  `doc:"Its seat, or -1 for a server."`
}

// Options say how to enter a room. Zeros keep the manifest's settings.
type Options struct {
	Name     string // what the others see this player as
	Players  int    // how many must be present for the match to start
	Spectate bool
	Listed   bool // a room that this makes is open to [Module.QuickMatch]
	Create   bool // [Module.Join] makes the room if there is none
}

func (o Options) join(room string) *online.Join {
	return &online.Join{
		Room:     room,
		Name:     o.Name,
		Players:  o.Players,
		Spectate: o.Spectate,
		Listed:   o.Listed,
		Create:   o.Create,
	}
}

// Module is a game's dealings with rooms.
type Module struct {
	// Messages and Desyncs are events, to be read by input and late systems.
	Messages game.Events[Message]
	Desyncs  game.Events[Desync]

	status world.Resource[Status]
}

// Use adds the module to a game, and declares the game [game.Game.Online].
func Use(g *game.Game) *Module {
	return game.Module(g, func(g *game.Game) *Module {
		g.Online()
		m := &Module{
			Messages: game.Event[Message](g),
			Desyncs:  game.Event[Desync](g),
			status:   game.LocalResource[Status](g),
		}
		game.Edit(g, online.EditStatus, game.Local, m.receiveStatus)
		game.Edit(g, online.EditMessage, game.Local, m.receiveMessage)
		game.Edit(g, online.EditDesync, game.Local, m.receiveDesync)
		return m
	})
}

// Status returns where the game stands, to be read. It follows a request by a
// tick or more.
func (m *Module) Status() *Status { return m.status.Read() }

// Create enters a new room on the manifest's relay. Its name, six letters and
// digits for the others to join by, appears in the status.
func (m *Module) Create(t *game.Tick, o Options) { m.Join(t, "", o) }

// Join enters a room on the manifest's relay, leaving any other. If that fails, as when there is no such
// room, the status says why.
func (m *Module) Join(t *game.Tick, room string, o Options) {
	request(t, online.Request{Join: o.join(room)})
}

// QuickMatch enters a listed room of this version of the game that has a place, or else lists a new one.
func (m *Module) QuickMatch(t *game.Tick, o Options) {
	join := o.join("")
	join.Match = true
	request(t, online.Request{Join: join})
}

// Lock keeps out everyone who has not been in the room before, or lets them in again. Only the host may.
func (m *Module) Lock(t *game.Tick, locked bool) { request(t, online.Request{Lock: &locked}) }

// Drop has the match go on without a peer that is awaited, sooner than the timeout would. Its seat is held for it.
func (m *Module) Drop(t *game.Tick, peer uint32) { request(t, online.Request{Drop: peer}) }

// Leave leaves the room, and gives up the seat. The game goes on alone, in the world as it is.
func (m *Module) Leave(t *game.Tick) { request(t, online.Request{Leave: true}) }

// Send gives the other peers a [Message]. Each gets it at a tick of its own, so
// what must change the shared world goes as a [game.OneShot] instead.
func (m *Module) Send(t *game.Tick, channel, data string) { m.SendTo(t, 0, channel, data) }

// SendTo is Send for one peer.
func (m *Module) SendTo(t *game.Tick, peer uint32, channel, data string) {
	if len(data) > online.MaxMessage || len(channel) > online.MaxChannel {
		t.Warn(fault.New("room-message", "a message on channel %.64q was not sent: it is too long", channel).
			Fix("keep the data to %d bytes and the channel's name to %d", online.MaxMessage, online.MaxChannel))
		return
	}
	request(t, online.Request{Send: &online.Message{Peer: peer, Channel: channel, Data: []byte(data)}})
}

func request(t *game.Tick, r online.Request) {
	if !t.Again() && !t.Wants(online.EffectRequest) {
		t.Warn(fault.New("room-no-plugin", "the game asks for a room, but the run has no net plugin").
			Fix(`add [plugins.net] with config = { relay = "ws://HOST:PORT" } to the manifest`))
	}
	data, _ := json.Marshal(r) // of text and numbers
	t.Emit(online.EffectRequest, data)
}

func (m *Module) receiveStatus(t *game.Tick, s online.Status) (struct{}, error) {
	status := m.status.Get()
	status.State = s.State
	status.Room = t.Text(s.Room)
	status.Error = t.Text(s.Error)
	status.Peer = s.Peer
	status.Players = int32(s.Players)
	status.Ping = int32(s.Ping)
	status.Code = t.Text(s.Code)
	status.Waiting = s.Waiting
	status.Delay = int32(s.Delay)
	status.Host = s.Host
	status.Locked = s.Locked
	status.Listed = s.Listed
	status.Served = s.Served
	status.Peers.Clear()
	for _, p := range s.Peers {
		peer := Peer{Name: t.Text(p.Name), ID: t.Text(p.ID), Peer: p.Peer, Player: int32(p.Player), Awaited: p.Awaited}
		status.Peers.Append(t, peer)
	}
	status.Held.Clear()
	for _, h := range s.Held {
		held := Held{Name: t.Text(h.Name), ID: t.Text(h.ID), Player: int32(h.Player), Seconds: int32(h.Seconds)}
		status.Held.Append(t, held)
	}
	return struct{}{}, nil
}

func (m *Module) receiveMessage(t *game.Tick, message online.Message) (struct{}, error) {
	m.Messages.Send(t, Message{
		From:    message.Peer,
		Name:    t.Text(message.Name),
		Channel: t.Text(message.Channel),
		Data:    t.TextBytes(message.Data),
	})
	return struct{}{}, nil
}

func (m *Module) receiveDesync(t *game.Tick, d online.Desync) (struct{}, error) {
	if d.Tick == nil || d.Remote == nil {
		return struct{}{}, fault.New("room-desync", "a desync needs its tick and its other side")
	}
	m.Desyncs.Send(t, Desync{Tick: *d.Tick, Peer: d.Remote.Peer, Player: int32(d.Remote.Player)})
	return struct{}{}, nil
}
