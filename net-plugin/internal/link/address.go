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
	address := Address{relay, room}
	if err := address.checkRelay(); err != nil {
		return Address{}, err
	}
	if !protocol.ValidRoom(room) || strings.Trim(room, ".") == "" {
		return Address{}, fault.New("room-address", "%q is not a room's name", room).
			Fix("end the address with /NAME, of %s", protocol.RoomRule)
	}
	return address, nil
}

// AnyRoom returns the address by which a relay is asked for one of its listed rooms.
func AnyRoom(relay string) (Address, error) {
	address := Address{Relay: relay}
	return address, address.checkRelay()
}

func (a Address) checkRelay() error {
	if a.Relay == "" {
		return fault.New("room-address", "room %q is on no relay", a.Room).
			Fix("write it as ws://HOST:PORT/NAME, or set plugins.net.config.relay")
	}
	if u, err := url.Parse(a.Relay); err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Host == "" {
		return fault.New("room-address", "%q is not a relay's address", a.Relay).
			Fix("write ws://HOST:PORT or wss://HOST")
	}
	return nil
}

func (a Address) url() *url.URL {
	u, _ := url.Parse(a.Relay) // as ParseAddress did
	return u.JoinPath("/" + a.Room)
}

// String is the room's URL without its query, which may hold a token.
func (a Address) String() string {
	u := a.url()
	u.User = nil
	u.RawQuery = ""
	return u.String()
}
