package relay

import (
	"slices"
	"time"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

const (
	// maxVisitors is how many players a room remembers. It forgets the earliest who has gone.
	maxVisitors = 256
	// expectedBack is how long quick matching keeps a place for a player who has dropped out.
	expectedBack = time.Minute
)

// visitors is the players who have been in a room, in the order that they first came. A locked room admits them.
type visitors []*visitor

type visitor struct {
	player  protocol.PlayerID
	present bool
	until   time.Time // when one who has dropped out is no longer expected
}

func (all visitors) find(player protocol.PlayerID) *visitor {
	if i := slices.IndexFunc(all, func(v *visitor) bool { return v.player == player }); i >= 0 {
		return all[i]
	}
	return nil
}

func (all *visitors) arrive(player protocol.PlayerID) {
	if player == "" {
		return
	}
	if v := all.find(player); v != nil {
		*v = visitor{player: player, present: true}
		return
	}
	if len(*all) >= maxVisitors {
		gone := slices.IndexFunc(*all, func(v *visitor) bool { return !v.present })
		*all = slices.Delete(*all, gone, gone+1)
	}
	*all = append(*all, &visitor{player: player, present: true})
}

func (all visitors) leave(player protocol.PlayerID, until time.Time) {
	if v := all.find(player); v != nil {
		*v = visitor{player: player, until: until}
	}
}

// first returns the earliest of those who are present, who is the room's host.
func (all visitors) first() protocol.PlayerID {
	if i := slices.IndexFunc(all, func(v *visitor) bool { return v.present }); i >= 0 {
		return all[i].player
	}
	return ""
}

func (all visitors) players() (players []protocol.PlayerID) {
	for _, v := range all {
		players = append(players, v.player)
	}
	return players
}
