// Package protocol is what a relay and its peers say to each other: JSON text
// frames, and binary frames for the engine's own traffic.
package protocol

import (
	"crypto/rand"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/ogkernel/ogkernel/internal/online"
)

// Limits that hold on every relay.
const (
	MaxPeers         = 16                // in one room
	MaxName          = online.MaxChannel // bytes of a peer's name or a channel's
	MaxGameMessage   = online.MaxMessage // bytes
	MaxEngineMessage = 16 << 20          // bytes of a binary frame's payload, or on an "og." channel

	// MaxPlayerFrame is the most that a player may send to a dedicated server at once: a game's message in base64.
	MaxPlayerFrame = 2 * MaxGameMessage
	// MaxFrame holds the largest engine message in base64, and its envelope.
	MaxFrame = MaxEngineMessage/3*4 + 4096
)

// What a relay lets one peer send in a second, unless its host says otherwise.
const (
	MessageRate = 2000
	ByteRate    = 16 << 20
)

// Peer numbers a member of a room. Numbers start at 1, follow join order and
// are not reused.
type Peer uint32

// Addressees that are not one peer.
const (
	Others   Peer = 0
	Everyone Peer = 1<<32 - 1 // the sender too, which so learns its message's place in the room's order
)

// Op is what a [Request] asks for.
type Op string

// The operations.
const (
	OpCreate Op = "create"
	OpJoin   Op = "join"
	OpLeave  Op = "leave"
	OpSend   Op = "send"
	OpLock   Op = "lock"

	// OpVersion is no request: it marks the refusal of a binary frame of another release.
	OpVersion Op = "version"
)

// Request is a text frame to the relay.
type Request struct {
	Op       Op     `json:"op"`
	Room     string `json:"room,omitempty"`
	Name     string `json:"name,omitempty"` // the peer's, shown to the others
	Capacity *int   `json:"capacity,omitempty"`
	To       *Peer  `json:"to,omitempty"`
	Locked   bool   `json:"locked,omitempty"`
	Content
}

// Content is what a message carries: Data or Bytes, on an optional channel.
type Content struct {
	Channel string          `json:"channel,omitempty"`
	Data    json.RawMessage `json:"data,omitempty"`
	Bytes   []byte          `json:"bytes,omitzero"`
}

// Limit is the most bytes that a message on c's channel may carry.
func (c Content) Limit() int {
	if strings.HasPrefix(c.Channel, "og.") {
		return MaxEngineMessage
	}
	return MaxGameMessage
}

// Type is the kind of an [Event].
type Type string

// The kinds of event.
const (
	Joined     Type = "joined"
	PeerJoined Type = "peer_joined"
	PeerLeft   Type = "peer_left"
	Message    Type = "message"
	DoorMoved  Type = "door"
	Left       Type = "left"
	Error      Type = "error"
	Binary     Type = "binary" // a binary frame, as [ParseEvent] returns it; never sent as text
)

// Code says why the relay refused a request.
type Code string

// The refusals.
const (
	Unavailable Code = "unavailable" // the relay holds all the rooms that it may
	NotFound    Code = "not_found"   // no such peer or room
	Exists      Code = "exists"      // the room that was to be made
	Locked      Code = "locked"
	Replaced    Code = "replaced" // the same player has connected again
	Full        Code = "full"
	Invalid     Code = "invalid"
	Offline     Code = "offline" // the sender is in no room
)

// Event is a frame from the relay.
type Event struct {
	Type  Type     `json:"type"`
	Room  string   `json:"room,omitempty"`
	Peer  Peer     `json:"peer,omitempty"`
	Name  *string  `json:"name,omitempty"`
	Peers []Member `json:"peers,omitempty"` // everyone in the room, the newcomer last
	// Player and Keeper are those of the [Member] who has joined.
	Player PlayerID `json:"player,omitempty"`
	Keeper bool     `json:"keeper,omitempty"`
	Kept   bool     `json:"kept,omitempty"` // the room is a dedicated server's, so it has a keeper or soon will
	Door   Door     `json:"door,omitzero"`
	From   Peer     `json:"from,omitempty"`
	Content
	Reason  string `json:"reason,omitempty"`
	Op      *Op    `json:"op,omitempty"`
	Code    Code   `json:"code,omitempty"`
	Message string `json:"message,omitempty"`
}

// Member is one peer of a room.
type Member struct {
	Peer   Peer     `json:"peer"`
	Name   string   `json:"name"`
	Player PlayerID `json:"player,omitempty"`
	Keeper bool     `json:"keeper,omitempty"` // it is the dedicated server's own peer
}

// Door says who may come into a room, and who decides that.
type Door struct {
	Host   Peer `json:"host,omitempty"`
	Locked bool `json:"locked,omitempty"`
	Listed bool `json:"listed,omitempty"`
}

// codeLength makes the name of a new room short enough to read out to a friend, and one of a thousand million.
const codeLength = 6

// NewCode returns a random name for a room.
func NewCode() string { return rand.Text()[:codeLength] }

// RoomRule says in words what [ValidRoom] accepts.
const RoomRule = "1 to 64 of A-Z a-z 0-9 . _ -"

var roomID = regexp.MustCompile(`^[A-Za-z0-9._-]{1,64}$`)

// ValidRoom reports whether id can name a room.
func ValidRoom(id string) bool { return roomID.MatchString(id) }
