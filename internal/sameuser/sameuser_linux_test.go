package sameuser

import (
	"errors"
	"net"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// dialAs connects a socket of a family, which belongs to a user.
func dialAs(family, uid int) func(*net.TCPAddr) (net.Conn, error) {
	return func(address *net.TCPAddr) (net.Conn, error) {
		fd, err := unix.Socket(family, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return nil, err
		}
		file := os.NewFile(uintptr(fd), "socket")
		defer file.Close()
		var to unix.Sockaddr = &unix.SockaddrInet4{Addr: [4]byte(address.IP.To4()), Port: address.Port}
		if family == unix.AF_INET6 {
			to = &unix.SockaddrInet6{Addr: [16]byte(address.IP.To16()), Port: address.Port}
		}
		if err := errors.Join(unix.Fchown(fd, uid, -1), unix.Connect(fd, to)); err != nil {
			return nil, err
		}
		return net.FileConn(file)
	}
}

func TestTheOwnerOfASocketOfEitherFamilyIsFound(t *testing.T) {
	const nobody = 65534
	families := []int{unix.AF_INET}
	if _, err := os.Stat("/proc/net/tcp6"); err == nil {
		families = append(families, unix.AF_INET6)
	}
	owners := map[int]error{os.Geteuid(): nil}
	if os.Geteuid() == 0 { // only root can give a socket away
		owners[nobody] = ErrStranger
	}
	for _, family := range families {
		for uid, want := range owners {
			accepted, _ := connect(t, dialAs(family, uid))
			if got := Check(accepted); !errors.Is(got, want) {
				t.Errorf("family %d, user %d: got %v, want %v", family, uid, got, want)
			}
		}
	}
}
