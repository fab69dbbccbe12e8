package session

import (
	"bytes"
	"encoding/hex"
	"math"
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
func TestFormat1(t *testing.T) {
	text, err := os.ReadFile("testdata/format1.frames")
	if err != nil {
		t.Fatal(err)
	}
	events := []protocol.Event{
		{Type: protocol.Joined, Room: "den", Peer: 2, Peers: []protocol.Member{{Peer: 1, Name: "ada"}, {Peer: 2}}},
		{Type: protocol.Message, From: 1, Content: protocol.Content{Channel: "chat", Bytes: []byte("hi")}},
	}
	messages := []message{
		{Presence: &presence{Identity{1, "duel", "b", "s", "a", "f", 60}, playing, 7, false, noSeat}},
		{Start: newLedger(7, 5, 2, []queued{{1, noSeat}, {2, noSeat}})},
		{Input: &input{5, -64, []byte{3, 4}}},
		{Session: 7, Hashes: &hashRun{5, []uint64{1, math.MaxUint64}}},
		{Ask: &ask{2, 1}},
		{Welcome: &welcome{Serial: 1, Error: "no"}},
		{Session: 7, Claim: &claim{1, 3}},
		{Session: 7, Evict: &eviction{2, 9}},
		{Session: 7, Evidence: &evidence{6, true}},
		{Quit: true},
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
		e, _ := protocol.ParseEvent(protocol.Frame{Type: websocket.MessageBinary, Data: raw})
		got, err := decode(e.Bytes)
		want := messages[0]
		want.packed = got.packed
		if !reflect.DeepEqual(got, want) || !bytes.Equal(protocol.Pack(1, want.encode()).Data, raw) {
			t.Errorf("%q is read as %+v, or written otherwise: %v", raw, got, err)
		}
		if got.Start != nil || got.Evidence != nil {
			if snapshot, err := got.snapshot(); string(snapshot) != "world" {
				t.Errorf("%q has the snapshot %q, %v", raw, snapshot, err)
			}
		}
		messages = messages[1:]
	}
	if len(events)+len(messages) > 0 {
		t.Error("frames are missing")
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
	if fault.Code(err) != "room-mismatch" || !strings.Contains(err.Error(), `room protocol ("1" here, "2" there)`) {
		t.Errorf("got %v", err)
	}
}
