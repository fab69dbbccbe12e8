package link

import (
	"net/url"
	"path"
	"strings"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Address is a room on a relay.
type Address struct {
	Relay string // a URL, with a proxy's path and a query if need be
	Room  string
}

// ParseAddress reads a room's URL, or its name on a relay.
func ParseAddress(relay, room string) (Address, error) {
	if u, err := url.Parse(room); err == nil && strings.Contains(room, "://") {
		u.Path, room = path.Split(u.Path)
		relay = u.String()
	}
	if u, err := url.Parse(relay); relay == "" {
		return Address{}, fault.New("room-address", "room %q is on no relay", room).
			Fix("write it as ws://HOST:PORT/NAME, or set plugins.net.config.relay")
	} else if err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Host == "" {
		return Address{}, fault.New("room-address", "%q is not a relay's address", relay).
			Fix("write ws://HOST:PORT or wss://HOST")
	}
	if !protocol.ValidRoom(room) || strings.Trim(room, ".") == "" {
		return Address{}, fault.New("room-address", "%q is not a room's name", room).
			Fix("end the address with /NAME, of %s", protocol.RoomRule)
	}
	return Address{relay, room}, nil
}

func (a Address) url() *url.URL {
	u, _ := url.Parse(a.Relay) // as ParseAddress did
	return u.JoinPath(a.Room)
}

// String is the room's URL without its query, which may hold a token.
func (a Address) String() string {
	u := a.url()
	u.User = nil
	u.RawQuery = ""
	return u.String()
}
