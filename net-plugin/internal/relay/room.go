package relay

import (
	"slices"
	"sync"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// room is a set of peers and the lock that puts their traffic in one order.
// Nothing blocks under that lock: delivery is a push onto a queue.
type room struct {
	id       string
	capacity int

	mu      sync.Mutex
	members []member
	last    protocol.Peer
}

type member struct {
	protocol.Member
	client *client
}

// enter puts c into the room called id, which it makes if need be.
func (r *Relay) enter(c *client, id, name string, capacity int) (*room, protocol.Peer, *refusal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	rm := r.rooms[id]
	if rm == nil {
		if len(r.rooms) >= r.options.Rooms {
			return nil, 0, refuse(protocol.Unavailable, "the relay has its limit of %d rooms", r.options.Rooms)
		}
		rm = &room{id: id, capacity: capacity}
		r.rooms[id] = rm
	}
	peer, ok := rm.add(c, name)
	if !ok {
		return nil, 0, refuse(protocol.Full, "room %s has its limit of %d peers", id, rm.capacity)
	}
	return rm, peer, nil
}

// exit takes a peer out of its room, which goes with its last peer.
func (r *Relay) exit(rm *room, peer protocol.Peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if rm.remove(peer) == 0 {
		delete(r.rooms, rm.id)
	}
}

func (rm *room) add(c *client, name string) (protocol.Peer, bool) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if len(rm.members) >= rm.capacity {
		return 0, false
	}
	rm.last++
	rm.tell(protocol.Event{Type: protocol.PeerJoined, Peer: rm.last, Name: &name})
	rm.members = append(rm.members, member{protocol.Member{Peer: rm.last, Name: name}, c})
	joined := protocol.Event{Type: protocol.Joined, Room: rm.id, Peer: rm.last}
	for _, m := range rm.members {
		joined.Peers = append(joined.Peers, m.Member)
	}
	c.push(encode(joined))
	return rm.last, true
}

// remove returns how many peers remain.
func (rm *room) remove(peer protocol.Peer) int {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	rm.members = slices.DeleteFunc(rm.members, func(m member) bool { return m.Peer == peer })
	rm.tell(protocol.Event{Type: protocol.PeerLeft, Peer: peer})
	return len(rm.members)
}

func (rm *room) tell(e protocol.Event) {
	frame := encode(e)
	for _, m := range rm.members {
		m.client.push(frame)
	}
}

// forward delivers a frame, and refuses an addressee who is not there.
func (rm *room) forward(from, to protocol.Peer, frame protocol.Frame) *refusal {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	found := to == protocol.Others
	for _, m := range rm.members {
		if to == m.Peer || to == protocol.Everyone || to == protocol.Others && m.Peer != from {
			m.client.push(frame)
			found = true
		}
	}
	if !found {
		return refuse(protocol.NotFound, "room %s has no peer %d", rm.id, to)
	}
	return nil
}

// encode cannot fail: an event's Data came out of a JSON decoder.
func encode(e protocol.Event) protocol.Frame {
	frame, err := protocol.Text(e)
	if err != nil {
		panic(err)
	}
	return frame
}
