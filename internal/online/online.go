// Package online is what a game and its net plugin say to each other about
// rooms, all of it as JSON. Games use package room.
package online

import (
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/world"
)

// The names by which the two sides reach each other.
const (
	EffectRequest = "og.RoomRequest" // from the game: a [Request]
	EditStatus    = "og.RoomStatus"  // to the game: a [Status]
	EditMessage   = "og.RoomMessage" // to the game: a [Message]
	EditDesync    = "og.Desync"      // to the game: a [Desync] without its diff
	// EditMigrate's data is a shared snapshot that other code made. It answers one of the game's own types, and
	// changes nothing.
	EditMigrate = "og.MigrateShared"
)

// CallDesync asks the net plugin what it has found of the peers' hashes.
var CallDesync = plugins.NewCall[struct{}, Desync]("og.desync", "The first desync, or how many ticks agreed.")

// The codes of the failures that a player can do something about.
const (
	CodeNoRoom   = "room-not-found"
	CodeLocked   = "room-locked"
	CodeMismatch = "room-mismatch"
)

// Limits of a message between games.
const (
	MaxMessage = 64 << 10 // bytes of data
	MaxChannel = 64       // bytes of a channel's name, and of a peer's
)

// Request is something that a game wants of its room; one member is set.
type Request struct {
	Join  *Join    `json:"join,omitempty"`
	Leave bool     `json:"leave,omitempty"`
	Send  *Message `json:"send,omitempty"`
	Drop  uint32   `json:"drop,omitempty"` // a peer that is awaited
	Lock  *bool    `json:"lock,omitempty"`
}

// Join asks to enter a room of the manifest's relay, leaving any other. Zeros
// keep the manifest's settings.
type Join struct {
	Room     string `json:"room,omitempty"` // empty for a new room with a random name
	Name     string `json:"name,omitempty"`
	Players  int    `json:"players,omitempty"`
	Spectate bool   `json:"spectate,omitempty"`
	Create   bool   `json:"create,omitempty"` // make the room if there is none
	Listed   bool   `json:"listed,omitempty"` // list a room that this makes
	Match    bool   `json:"match,omitempty"`  // in place of Room: any listed one that has a place
}

// Message passes between the games of a room, outside the shared simulation.
type Message struct {
	Peer    uint32 `json:"peer,omitempty"` // the sender on arrival; else the addressee, or 0 for all others
	Name    string `json:"name,omitempty"` // the sender's, who may have left since
	Channel string `json:"channel,omitempty"`
	Data    []byte `json:"data"`
}

// State is how far a game has got with a room.
type State uint8

// The states.
const (
	Offline      State = iota // in no room
	Connecting                // to the relay
	Lobby                     // in a room, waiting for players or for the match's world
	Playing                   // in a match, with a seat
	Watching                  // in a match, without one
	Reconnecting              // after a drop; the world stands still
)

// EnumNames names the states in dumps and scripts.
func (State) EnumNames() []string {
	return []string{"offline", "connecting", "lobby", "playing", "watching", "reconnecting"}
}

// Status is where a game stands with its room.
type Status struct {
	State   State  `json:"state"`
	Room    string `json:"room,omitempty"`
	Peer    uint32 `json:"peer,omitempty"` // this one's number
	Peers   []Peer `json:"peers,omitempty"`
	Players int    `json:"players,omitempty"` // that a match needs to start
	Ping    int    `json:"ping,omitempty"`    // to the relay and back, in milliseconds
	Error   string `json:"error,omitempty"`   // why the game is offline, if not by its wish
	Code    string `json:"code,omitempty"`    // of that error

	Waiting float32 `json:"waiting,omitempty"` // seconds for which the step has waited, once that is noticeable
	Delay   int     `json:"delay,omitempty"`   // ticks between a press and its effect
	Held    []Held  `json:"held,omitempty"`
	Host    uint32  `json:"host,omitempty"` // the peer that may lock the room
	Locked  bool    `json:"locked,omitempty"`
	Listed  bool    `json:"listed,omitempty"`
	Served  bool    `json:"served,omitempty"` // by a dedicated server
}

// Held is a seat that is kept for a player who has dropped out.
type Held struct {
	Player  int    `json:"player"`
	ID      string `json:"id"`
	Name    string `json:"name,omitempty"`
	Seconds int    `json:"seconds"` // left
}

// Peer is a member of a room.
type Peer struct {
	Peer    uint32 `json:"peer"`
	Name    string `json:"name,omitempty"`
	Player  int    `json:"player"` // its seat, or -1
	ID      string `json:"id,omitempty"`
	Awaited bool   `json:"awaited,omitempty"`
}

// Desync is the first tick at which this peer's shared world differed from
// another's, or how much has been found equal.
type Desync struct {
	Desync   bool         `json:"desync"`
	Tick     *uint64      `json:"tick"`
	Local    *Side        `json:"local"`
	Remote   *Side        `json:"remote"`
	Diff     *Diff        `json:"diff"`
	Compared []Comparison `json:"compared,omitzero"`
}

// Side is one of the two peers of a desync.
type Side struct {
	Peer   uint32 `json:"peer"`
	Player int    `json:"player"` // -1 for a spectator or a server
	Hash   string `json:"hash"`
}

// Diff is how the two worlds differ, or why that is not known.
type Diff struct {
	*world.Difference
	Pending bool   `json:"pending,omitempty"` // the other peer's snapshot has not come
	Error   string `json:"error,omitempty"`
}

// Comparison is how many ticks have been found equal to one player's.
type Comparison struct {
	Peer   uint32 `json:"peer"`
	Player int    `json:"player"`
	Ticks  int    `json:"ticks"`
	Until  uint64 `json:"until"` // the first tick not yet compared
}

// Lockstep is a peer's view of its room at the end of a run, in either mode: the
// key "lockstep" of the summary. What it never had is nil.
type Lockstep struct {
	Running     bool    `json:"running"` // it was in a match
	Mode        string  `json:"mode"`
	Peer        *uint32 `json:"peer"`
	Player      *int    `json:"player"`  // its seat
	Players     *int    `json:"players"` // the seats
	StartTick   *uint64 `json:"startTick"`
	Joins       int     `json:"joins"`
	Waits       int     `json:"waits"` // times that a tick had to wait
	Rollbacks   int     `json:"rollbacks"`
	Resimulated int     `json:"resimulated"` // ticks
	Desync      *uint64 `json:"desync"`      // the first tick that differed, unless a server put it right
	Repairs     int     `json:"repairs"`     // times that a server did
	InputDelay  int     `json:"inputDelay"`  // ticks, at the end
}
