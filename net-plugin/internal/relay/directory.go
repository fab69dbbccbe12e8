package relay

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// enter puts a member into the room that an entry asks for.
func (r *Relay) enter(m member, e protocol.Entry, capacity int) (*room, protocol.Peer, *refusal) {
	matching := e.Room == ""
	if matching {
		e.Room = r.newCode() // in case no listed room has a place
	}
	stored, unwelcome := r.lookUp(e.Room, m)

	r.mu.Lock()
	defer r.mu.Unlock()
	rm := r.rooms[e.Room]
	if matching {
		e.Mode = protocol.CreateOnly
		if listed := r.match(e.Listing, m.Player); listed != nil {
			rm, e.Mode = listed, protocol.JoinOnly
		}
	}
	exists := rm != nil || stored.Exists
	switch {
	case e.Mode == protocol.JoinOnly && !exists:
		return nil, 0, refuse(protocol.NotFound, "no such room")
	case e.Mode == protocol.CreateOnly && exists:
		return nil, 0, refuse(protocol.Exists, "there is a room %s already", e.Room)
	case rm != nil:
	case unwelcome != nil:
		return nil, 0, refuse(protocol.Unavailable, "%v", unwelcome)
	case len(r.rooms) >= r.options.Rooms && !m.Keeper:
		return nil, 0, refuse(protocol.Unavailable, "the relay has its limit of %d rooms", r.options.Rooms)
	default:
		rm = newRoom(e, capacity, r.options.Keepers, stored.Admitted)
	}
	peer, refused := rm.add(m)
	if refused != nil {
		return nil, 0, refused
	}
	r.rooms[rm.id] = rm
	return rm, peer, nil
}

// lookUp asks a dedicated server what it has of a room.
func (r *Relay) lookUp(id string, m member) (Stored, error) {
	if r.options.Keepers == nil {
		return Stored{}, nil
	}
	stored, err := r.options.Keepers.LookUp(id)
	if m.Keeper {
		err = nil
	}
	return stored, err
}

// match returns the listed room that suits a player best, or nil: one that they have dropped out of, else the
// fullest that has a place.
func (r *Relay) match(listing string, player protocol.PlayerID) *room {
	var best *room
	most := 0
	byID := func(a, b *room) int { return cmp.Compare(a.id, b.id) }
	for _, rm := range slices.SortedFunc(maps.Values(r.rooms), byID) {
		if rm.listing != listing {
			continue
		}
		people, expected, open := rm.vacancy(player, r.now())
		if expected {
			return rm
		}
		if open && people > most {
			best, most = rm, people
		}
	}
	return best
}

// exit takes a peer out of its room, which goes with its last peer. One that has dropped out is expected back.
func (r *Relay) exit(rm *room, peer protocol.Peer, dropped bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if rm.remove(peer, dropped, r.now()) == 0 && r.rooms[rm.id] == rm {
		delete(r.rooms, rm.id)
	}
}
