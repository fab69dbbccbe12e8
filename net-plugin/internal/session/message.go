package session

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/worldzip"
)

// The first byte of a message gives its format, and changes when that does.
const (
	formatInput   = 1 // tick (8 bytes), lead (2), record; little-endian
	formatControl = 2 // a line of JSON, then perhaps a snapshot in zstd

	inputHeader = 11
)

// message is one thing that a peer says; one of its members is set.
type message struct {
	Input    *input    `json:"-"`
	Presence *presence `json:"presence,omitempty"`
	Start    *ledger   `json:"start,omitempty"`    // with a snapshot: a match begins
	Ask      *ask      `json:"ask,omitempty"`      // for a way into the match
	Welcome  *welcome  `json:"welcome,omitempty"`  // with a snapshot, to the one who asked
	Claim    *claim    `json:"claim,omitempty"`    // for a seat
	Vacate   *expiry   `json:"vacate,omitempty"`   // a seat that has been held for long enough
	Stored   *uint64   `json:"stored,omitempty"`   // the tick whose world a keeper has stored
	Evict    *eviction `json:"evict,omitempty"`    // a player who keeps everyone waiting
	Quit     bool      `json:"quit,omitempty"`     // gives up a seat or a claim
	Hashes   *hashRun  `json:"hashes,omitempty"`   // of ticks that are final
	Evidence *evidence `json:"evidence,omitempty"` // with a snapshot, to the other side of a desync

	// Session names the match of a message that only counts in one.
	Session uint64 `json:"session,omitempty"`
	packed  []byte
}

// delivery is a message as the relay brought it, or the news that a peer's connection has gone.
type delivery struct {
	message
	from    protocol.Peer
	player  protocol.PlayerID
	dropped bool
	at      time.Duration
}

type claim struct{}

type input struct {
	tick   uint64
	lead   int16 // the sender's, for time sync
	record []byte
}

type ask struct {
	Host   protocol.Peer `json:"host"`
	Serial int           `json:"serial"`
	Repair bool          `json:"repair,omitempty"` // the asker is in the match, with a world that has gone wrong
}

// welcome holds the ledger as it was when the ask was heard, or why there is none.
type welcome struct {
	Serial int     `json:"serial"`
	Ledger *ledger `json:"ledger,omitempty"`
	Error  string  `json:"error,omitempty"`
}

func (m message) encode() []byte {
	if in := m.Input; in != nil {
		b := append(make([]byte, 0, inputHeader+len(in.record)), formatInput)
		b = binary.LittleEndian.AppendUint64(b, in.tick)
		b = binary.LittleEndian.AppendUint16(b, uint16(in.lead))
		return append(b, in.record...)
	}
	line, err := json.Marshal(m)
	if err != nil {
		panic(err) // a message is numbers, text and bytes
	}
	return bytes.Join([][]byte{{formatControl}, line, {'\n'}, m.packed}, nil)
}

func decode(b []byte) (message, error) {
	switch {
	case len(b) >= inputHeader && len(b) <= inputHeader+MaxRecord && b[0] == formatInput:
		return message{Input: &input{
			tick:   binary.LittleEndian.Uint64(b[1:]),
			lead:   int16(binary.LittleEndian.Uint16(b[9:])),
			record: b[inputHeader:],
		}}, nil
	case len(b) == 0 || b[0] != formatControl:
		return message{}, errors.New("it is in no format that this version knows")
	}
	line, packed, _ := bytes.Cut(b[1:], []byte{'\n'})
	m := message{packed: packed}
	if err := json.Unmarshal(line, &m); err != nil {
		return message{}, err
	}
	switch {
	case m.members() != 1:
		return message{}, errors.New("it does not say one thing")
	case m.Start != nil:
		return m, m.Start.validate()
	case m.Welcome != nil && m.Welcome.Ledger != nil:
		return m, m.Welcome.Ledger.validate()
	}
	return m, nil
}

func (m message) members() (n int) {
	for _, set := range [...]bool{
		m.Presence != nil, m.Start != nil, m.Ask != nil, m.Welcome != nil, m.Claim != nil, m.Vacate != nil,
		m.Stored != nil, m.Evict != nil, m.Quit, m.Hashes != nil, m.Evidence != nil,
	} {
		if set {
			n++
		}
	}
	return n
}

// sendWith sends m with a snapshot, unless the two are more than a relay carries.
func (s *Session) sendWith(to protocol.Peer, m message, snapshot []byte) error {
	m.packed = worldzip.Append(nil, snapshot)
	b := m.encode()
	if len(b) > protocol.MaxEngineMessage {
		return fmt.Errorf("the shared world is %d bytes when compressed, and a room carries at most %d",
			len(b), protocol.MaxEngineMessage)
	}
	s.config.Send(to, b)
	return nil
}

func (m message) snapshot() ([]byte, error) {
	snapshot, err := worldzip.Unpack(m.packed)
	if err != nil {
		return nil, fmt.Errorf("its snapshot is corrupt: %w", err)
	}
	return snapshot, nil
}
