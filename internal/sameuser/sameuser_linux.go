package sameuser

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// tableReads is how often a socket is looked for. A table that changes while it is read can skip a row.
const tableReads = 3

func checkOwner(s socket) error {
	// A dual-stack client, such as Java's, is listed among the IPv6 sockets.
	mapped := socket{asIPv6(s.local), asIPv6(s.remote)}
	for range tableReads {
		ipv4, err := os.ReadFile("/proc/net/tcp")
		if err != nil {
			return err
		}
		uid, found := ownerIn(string(ipv4), s)
		if !found {
			ipv6, _ := os.ReadFile("/proc/net/tcp6") // not every system has one
			uid, found = ownerIn(string(ipv6), mapped)
		}
		if found && uid == strconv.Itoa(os.Geteuid()) {
			return nil
		}
		if found {
			break
		}
	}
	return ErrStranger
}

func asIPv6(a netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom16(a.Addr().As16()), a.Port())
}

// ownerIn finds a socket in a table of /proc/net. One that its process has closed lingers with no
// inode, and may be listed as root's; it is nobody's.
func ownerIn(table string, s socket) (uid string, found bool) {
	const local, remote, owner, inode = 1, 2, 7, 9 // columns
	wantLocal, wantRemote := procAddress(s.local), procAddress(s.remote)
	for line := range strings.Lines(table) {
		row := strings.Fields(line)
		if len(row) > inode && row[local] == wantLocal && row[remote] == wantRemote && row[inode] != "0" {
			return row[owner], true
		}
	}
	return "", false
}

// procAddress spells an address as /proc/net does: in hex, as 32-bit words in the machine's byte order.
func procAddress(a netip.AddrPort) string {
	var text strings.Builder
	for bytes := a.Addr().AsSlice(); len(bytes) > 0; bytes = bytes[4:] {
		fmt.Fprintf(&text, "%08X", binary.NativeEndian.Uint32(bytes))
	}
	return fmt.Sprintf("%s:%04X", text.String(), a.Port())
}
