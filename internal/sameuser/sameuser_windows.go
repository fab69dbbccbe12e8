package sameuser

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getExtendedTCPTable = windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")

const (
	ownerPIDConnections = 4  // TCP_TABLE_OWNER_PID_CONNECTIONS
	stateEstablished    = 5  // MIB_TCP_STATE_ESTAB
	rowBytes            = 24 // MIB_TCPROW_OWNER_PID: state, two addresses with their ports, and the process
)

func checkOwner(s socket) error {
	rows, err := connections()
	if err != nil {
		return err
	}
	for row := range slices.Chunk(rows, rowBytes) {
		listed := socket{address(row[4:12]), address(row[12:20])}
		if listed == s && binary.LittleEndian.Uint32(row) == stateEstablished {
			return checkProcess(binary.LittleEndian.Uint32(row[20:]))
		}
	}
	return ErrStranger
}

// connections returns the rows of the system's table of IPv4 connections.
func connections() ([]byte, error) {
	size := uint32(16 << 10)
	for {
		table := make([]byte, size)
		status, _, _ := getExtendedTCPTable.Call(uintptr(unsafe.Pointer(&table[0])), uintptr(unsafe.Pointer(&size)),
			0, windows.AF_INET, ownerPIDConnections, 0)
		if status == 0 {
			return table[4:][:binary.LittleEndian.Uint32(table)*rowBytes], nil
		}
		if err := windows.Errno(status); !errors.Is(err, windows.ERROR_INSUFFICIENT_BUFFER) {
			return nil, err
		}
	}
}

// address reads an address and its port, both in network order.
func address(field []byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte(field)), binary.BigEndian.Uint16(field[4:]))
}

// checkProcess compares a process's user with ours. One that we may not look at is not ours.
func checkProcess(pid uint32) error {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ErrStranger
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var token windows.Token
	if err := windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token); err != nil {
		return ErrStranger
	}
	defer token.Close()
	theirs, err := token.GetTokenUser()
	if err != nil {
		return err
	}
	ours, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	if !theirs.User.Sid.Equals(ours.User.Sid) {
		return ErrStranger
	}
	return nil
}
