package sameuser

import (
	"errors"
	"net"
	"testing"
)

// connect returns the two ends of a loopback connection that dial makes.
func connect(t *testing.T, dial func(address *net.TCPAddr) (net.Conn, error)) (accepted, dialled net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dialled, err = dial(listener.Addr().(*net.TCPAddr))
	if err != nil {
		t.Fatal(err)
	}
	accepted, err = listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(accepted.Close(), dialled.Close()) })
	return accepted, dialled
}

func plainly(address *net.TCPAddr) (net.Conn, error) { return net.DialTCP("tcp", nil, address) }

func TestOurOwnConnectionIsOursOnlyWhileWeHoldIt(t *testing.T) {
	accepted, dialled := connect(t, plainly)
	if err := Check(accepted); err != nil {
		t.Errorf("while it is open: %v", err)
	}
	if err := dialled.Close(); err != nil {
		t.Fatal(err)
	}
	if err := Check(accepted); !errors.Is(err, ErrStranger) {
		t.Errorf("once it is closed: %v", err)
	}
}
