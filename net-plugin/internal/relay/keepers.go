package relay

import (
	"net/http"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// Keepers is what a dedicated server adds to a relay: for each room, a stored world and a peer that keeps it.
type Keepers interface {
	// LookUp returns what is stored of a room, and why it cannot be opened now if it cannot.
	LookUp(room string) (Stored, error)
	// Occupy says whether a room has people in it. It must neither wait nor call the relay.
	Occupy(room string, occupied bool)
	// KeepLock stores who is admitted to a locked room, or with nil that it is not locked.
	KeepLock(room string, admitted []protocol.PlayerID)
	// Metrics returns the server's own.
	Metrics() []Metric
}

// Stored is what outlasts a room's connections.
type Stored struct {
	Exists   bool
	Admitted []protocol.PlayerID // nil unless it is locked
}

// KeepersDoor returns the handler by which keepers come in, with a secret of their own.
func (r *Relay) KeepersDoor(secret string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if !presents(req, secret) {
			http.Error(w, "this door is for the server's keepers", http.StatusUnauthorized)
			return
		}
		c := newClient(r, req.RemoteAddr)
		c.keeper = true
		r.servePeer(w, req, c)
	})
}

// Dismiss ends the connection of a room's keeper or, with people, those of everyone there.
func (r *Relay) Dismiss(room, reason string, people bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	rm := r.rooms[room]
	if rm == nil {
		return
	}
	rm.mu.Lock()
	defer rm.mu.Unlock()
	for _, m := range rm.members {
		if m.Keeper || people {
			m.client.dismiss(reason)
		}
	}
}
