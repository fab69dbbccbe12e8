// Package sameuser tells whether the other end of a loopback TCP connection belongs to the user
// who runs this process. It asks the system, so a client needs no secret.
package sameuser

import (
	"errors"
	"net"
	"net/netip"
)

// ErrStranger says that the other end is another user's, or nobody's any more.
var ErrStranger = errors.New("the connection is not from the user who started the game")

// Check returns nil only if the system says that this user holds the other end of conn.
func Check(conn net.Conn) error {
	ours, err := netip.ParseAddrPort(conn.LocalAddr().String())
	if err != nil {
		return err
	}
	theirs, err := netip.ParseAddrPort(conn.RemoteAddr().String())
	if err != nil {
		return err
	}
	return checkOwner(socket{local: theirs, remote: ours})
}

// socket is one end of a connection, as the system lists it.
type socket struct{ local, remote netip.AddrPort }
