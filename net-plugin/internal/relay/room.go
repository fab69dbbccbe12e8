package relay

import (
	"slices"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// room is a set of peers and the lock that puts their traffic in one order.
// Nothing blocks under that lock: delivery is a push onto a queue.
type room struct {
	id       string
	capacity int    // in people: a keeper does not count
	listing  string // empty unless it is listed
	size     int    // up to which quick matching fills it
	keepers  Keepers

	mu       sync.Mutex
	members  []member
	last     protocol.Peer
	visitors visitors
	locked   bool
	door     protocol.Door // as the members last heard it
}

type member struct {
	protocol.Member
	client *client
}

// newRoom returns an empty room. With a list of those who are admitted, it is locked.
func newRoom(e protocol.Entry, capacity int, keepers Keepers, admitted []protocol.PlayerID) *room {
	rm := &room{id: e.Room, capacity: capacity, listing: e.Listing, size: e.Size, keepers: keepers}
	rm.locked = admitted != nil
	for _, player := range admitted {
		rm.visitors.arrive(player)
		rm.visitors.leave(player, time.Time{})
	}
	return rm
}

func (rm *room) add(m member) (protocol.Peer, *refusal) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if rm.locked && !m.Keeper && rm.visitors.find(m.Player) == nil {
		return 0, refuse(protocol.Locked, "room %s is locked", rm.id)
	}
	if old := rm.memberOf(m.Player); old != nil { // its connection may be dead without anyone knowing yet
		old.client.dismissWith(protocol.Replaced, "the same player has come in on another connection")
		rm.unseat(old.Peer)
	}
	if rm.people() >= rm.capacity && !m.Keeper {
		return 0, refuse(protocol.Full, "room %s has its limit of %d peers", rm.id, rm.capacity)
	}
	rm.last++
	m.Peer = rm.last
	rm.tell(protocol.Event{Type: protocol.PeerJoined, Peer: m.Peer, Name: &m.Name, Player: m.Player, Keeper: m.Keeper})
	rm.members = append(rm.members, m)
	rm.visitors.arrive(m.Player)

	joined := protocol.Event{Type: protocol.Joined, Room: rm.id, Peer: m.Peer, Kept: rm.keepers != nil, Door: rm.door}
	for _, other := range rm.members {
		joined.Peers = append(joined.Peers, other.Member)
	}
	m.client.push(encode(joined))
	rm.changed()
	return m.Peer, nil
}

// remove returns how many peers remain.
func (rm *room) remove(peer protocol.Peer, dropped bool, now time.Time) int {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if m := rm.find(peer); m != nil {
		var until time.Time
		if dropped {
			until = now.Add(expectedBack)
		}
		rm.visitors.leave(m.Player, until)
		rm.unseat(peer)
		rm.changed()
	}
	return len(rm.members)
}

func (rm *room) unseat(peer protocol.Peer) {
	rm.members = slices.DeleteFunc(rm.members, func(m member) bool { return m.Peer == peer })
	rm.tell(protocol.Event{Type: protocol.PeerLeft, Peer: peer})
}

// changed tells the members if the door has changed, and a dedicated server whether anyone is here.
func (rm *room) changed() {
	door := protocol.Door{Locked: rm.locked, Listed: rm.listing != ""}
	if host := rm.memberOf(rm.visitors.first()); host != nil {
		door.Host = host.Peer
	}
	if door != rm.door {
		rm.door = door
		rm.tell(protocol.Event{Type: protocol.DoorMoved, Door: door})
	}
	if rm.keepers != nil {
		rm.keepers.Occupy(rm.id, rm.people() > 0)
	}
}

// lock locks or unlocks the room for its host, and returns who is still admitted to a locked one.
func (rm *room) lock(by protocol.Peer, locked bool) (admitted []protocol.PlayerID, r *refusal) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	if by != rm.door.Host {
		return nil, refuse(protocol.Invalid, "only the room's host may lock it")
	}
	rm.locked = locked
	rm.changed()
	if locked {
		admitted = rm.visitors.players()
	}
	return admitted, nil
}

// vacancy counts the people who are here or expected back, and says whether a player is one of those expected, and
// whether there is a place for another.
func (rm *room) vacancy(player protocol.PlayerID, now time.Time) (people int, expected, open bool) {
	rm.mu.Lock()
	defer rm.mu.Unlock()
	people = rm.people()
	for _, v := range rm.visitors {
		if v.until.After(now) {
			people++
		}
	}
	if v := rm.visitors.find(player); v != nil {
		expected = v.present || v.until.After(now)
	}
	return people, expected, !rm.locked && rm.people() > 0 && people < rm.size
}

func (rm *room) people() (n int) {
	for _, m := range rm.members {
		if !m.Keeper {
			n++
		}
	}
	return n
}

func (rm *room) find(peer protocol.Peer) *member {
	if i := slices.IndexFunc(rm.members, func(m member) bool { return m.Peer == peer }); i >= 0 {
		return &rm.members[i]
	}
	return nil
}

func (rm *room) memberOf(player protocol.PlayerID) *member {
	if i := slices.IndexFunc(rm.members, func(m member) bool { return m.Player == player }); i >= 0 && player != "" {
		return &rm.members[i]
	}
	return nil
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
	if rm.find(from) == nil { // it has been replaced
		return notInRoom
	}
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
