package protocol

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/coder/websocket"
)

// A binary frame is a version byte, a little-endian peer number (the addressee
// on the way in, the sender on the way out) and the payload.
const (
	frameVersion = 1
	frameHeader  = 5
)

// ErrVersion is a binary frame of another release.
var ErrVersion = errors.New("a binary frame is of another version")

// fragment is the most that one write puts on the wire, so that pings can pass
// between the parts of a snapshot on a slow link.
const fragment = 64 << 10

// Frame is one WebSocket message.
type Frame struct {
	Type websocket.MessageType
	Data []byte
}

// Size is the length of the frame in bytes.
func (f Frame) Size() int { return len(f.Data) }

// Text encodes a request or an event. It fails only on Data that is not JSON.
func Text[T Request | Event](v T) (Frame, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // which would let a message grow sixfold on its way through
	err := encoder.Encode(v)
	return Frame{websocket.MessageText, data.Bytes()}, err
}

// Pack makes the binary frame that carries payload to or from a peer.
func Pack(peer Peer, payload []byte) Frame {
	data := make([]byte, frameHeader, frameHeader+len(payload))
	data[0] = frameVersion
	f := Frame{websocket.MessageBinary, append(data, payload...)}
	f.Readdress(peer)
	return f
}

// Unpack returns a binary frame's peer and payload.
func (f Frame) Unpack() (Peer, []byte, error) {
	switch {
	case len(f.Data) > 0 && f.Data[0] != frameVersion:
		return 0, nil, fmt.Errorf("%w: %d, and not %d", ErrVersion, f.Data[0], frameVersion)
	case len(f.Data) < frameHeader:
		return 0, nil, errors.New("a binary frame starts with the byte 1 and a four-byte peer number")
	case len(f.Data) > frameHeader+MaxEngineMessage:
		return 0, nil, fmt.Errorf("a binary frame carries at most %d bytes", MaxEngineMessage)
	}
	return Peer(binary.LittleEndian.Uint32(f.Data[1:])), f.Data[frameHeader:], nil
}

// Readdress changes the peer of a valid binary frame, in place.
func (f Frame) Readdress(peer Peer) { binary.LittleEndian.PutUint32(f.Data[1:], uint32(peer)) }

// ParseEvent decodes a frame from the relay.
func ParseEvent(f Frame) (Event, error) {
	if f.Type == websocket.MessageBinary {
		from, payload, err := f.Unpack()
		return Event{Type: Binary, From: from, Content: Content{Bytes: payload}}, err
	}
	var e Event
	err := json.Unmarshal(f.Data, &e)
	return e, err
}

// Read waits for the next frame.
func Read(ctx context.Context, conn *websocket.Conn) (Frame, error) {
	kind, data, err := conn.Read(ctx)
	return Frame{kind, data}, err
}

// Write sends the frame.
func (f Frame) Write(ctx context.Context, conn *websocket.Conn) error {
	if len(f.Data) <= fragment {
		return conn.Write(ctx, f.Type, f.Data)
	}
	w, err := conn.Writer(ctx, f.Type)
	if err != nil {
		return err
	}
	for part := range slices.Chunk(f.Data, fragment) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return w.Close()
}
