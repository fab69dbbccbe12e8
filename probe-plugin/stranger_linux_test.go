package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// clientOf returns an HTTP client whose sockets belong to a user.
func clientOf(uid int) *http.Client {
	giveAway := func(_ context.Context, _, _ string, socket syscall.RawConn) (err error) {
		return errors.Join(socket.Control(func(fd uintptr) { err = syscall.Fchown(int(fd), uid, -1) }), err)
	}
	return &http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{ControlContext: giveAway}).DialContext}}
}

func TestOnlyTheUserWhoStartedTheGameIsServed(t *testing.T) {
	t.Parallel()
	kernel := plugintest.Start(t, plugintest.Command(t, "--config", yard, "--headless", "--no-render", "--inspect"))
	probe, page := kernel.Line("probe: "), kernel.Line("inspector: ")
	origin, _, _ := strings.Cut(page, "/inspector")
	welcome := map[int]bool{os.Geteuid(): true}
	if os.Geteuid() == 0 { // only root can give a socket away
		welcome[65534] = false
	}
	for uid, want := range welcome {
		client := clientOf(uid)
		for url, header := range map[string]http.Header{probe: nil, page + "socket": {"Origin": {origin}}} {
			conn, reply, err := websocket.Dial(t.Context(), url,
				&websocket.DialOptions{HTTPClient: client, HTTPHeader: header})
			if err == nil {
				check(t, conn.CloseNow())
			}
			if (err == nil) != want || !want && reply.StatusCode != http.StatusForbidden {
				t.Errorf("user %d at %s: %v", uid, url, err)
			}
		}
		reply := must(client.Get(page))(t)
		check(t, reply.Body.Close())
		if (reply.StatusCode == http.StatusOK) != want {
			t.Errorf("user %d got the page with %s", uid, reply.Status)
		}
	}
}
