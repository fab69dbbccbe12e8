package session

import (
	"encoding/hex"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// The file holds frames of a released protocol, as they come from a relay, and is never to be changed.
// The relay's own are read as they were, and the peer that sent the others is refused by name.
func TestFormat1(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.frames")
	if err != nil {
		t.Fatal(err)
	}
	sim := newSimulation(t, 1)
	older := sim.connect(0, 0, func(protocol.Event) {})
	a := sim.add(lockstep, ms, 0, 600)
	sim.runFor(20 * ms)
	events := []protocol.Event{
		{Type: protocol.Joined, Room: "den", Peer: 2, Peers: []protocol.Member{{Peer: 1, Name: "ada"}, {Peer: 2}}},
		{Type: protocol.Message, From: 1, Content: protocol.Content{Channel: "chat", Bytes: []byte("hi")}},
	}
	for line := range strings.Lines(string(text)) {
		kind, data, _ := strings.Cut(strings.TrimSpace(line), " ")
		if kind == "text" {
			e, err := protocol.ParseEvent(protocol.Frame{Type: websocket.MessageText, Data: []byte(data)})
			if !reflect.DeepEqual(e, events[0]) {
				t.Errorf("%s is read as %+v, %v", data, e, err)
			}
			events = events[1:]
			continue
		}
		raw, _ := hex.DecodeString(data)
		e, err := protocol.ParseEvent(protocol.Frame{Type: websocket.MessageBinary, Data: raw})
		if err != nil {
			t.Fatal(err)
		}
		older.send(protocol.Everyone, e.Bytes)
	}
	sim.runFor(time.Second)
	err = a.session.Err()
	if len(events) > 0 || err == nil || !strings.Contains(err.Error(), `room protocol ("2" here, "1" there)`) {
		t.Errorf("%d events are missing, and the session says %v", len(events), err)
	}
}

func TestARoomOfAnotherReleaseIsRefusedByName(t *testing.T) {
	sim := newSimulation(t, 1)
	newer := sim.connect(0, 0, func(protocol.Event) {})
	a := sim.add(lockstep, ms, 0, 600)
	sim.runFor(20 * ms)
	unknown := []byte{99}
	said := message{
		Presence: &presence{Identity: Identity{Protocol: protocolVersion + 1}, Stage: playing},
	}
	for _, m := range [][]byte{unknown, said.encode(), unknown} {
		newer.send(protocol.Everyone, m)
	}
	sim.runFor(time.Second)
	err := a.session.Err()
	if fault.Code(err) != "room-mismatch" || !strings.Contains(err.Error(), `room protocol ("2" here, "3" there)`) {
		t.Errorf("got %v", err)
	}
}
