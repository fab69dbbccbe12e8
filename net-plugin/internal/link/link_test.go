package link

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/relay"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// diary is a handler that writes down what it hears.
type diary chan string

func (d diary) Receive(e protocol.Event) {
	d <- strings.TrimSpace(fmt.Sprintf("%s %s", e.Type, e.Bytes))
}
func (d diary) Dropped(why error) { d <- "dropped: " + why.Error() }
func (d diary) Failed(why error)  { d <- "failed: " + fault.Code(why) }

func (d diary) expect(t *testing.T, entries ...string) {
	t.Helper()
	for _, want := range entries {
		select {
		case got := <-d:
			if got != want {
				t.Fatalf("heard %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("never heard %q", want)
		}
	}
}

// host serves whichever relay it holds.
type host struct {
	atomic.Pointer[relay.Relay]
	address Address
}

func newHost(t *testing.T, o relay.Options) *host {
	h := &host{}
	h.Store(relay.New(o))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.Load().ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	h.address = Address{"ws" + strings.TrimPrefix(server.URL, "http"), "den"}
	return h
}

func open(t *testing.T, o Options) (*Link, diary) {
	d := make(diary, 100)
	l := Open(o, d)
	t.Cleanup(func() { l.Close(context.Background()) })
	return l, d
}

func TestSlowLinkKeepsOrderAndSendsAllBeforeClosing(t *testing.T) {
	h := newHost(t, relay.Options{})
	_, listener := open(t, Options{Address: h.address})
	listener.expect(t, "joined")
	l, d := open(t, Options{Address: h.address, Delay: 50 * time.Millisecond, Jitter: 30 * time.Millisecond})
	d.expect(t, "joined")
	sent := time.Now()
	want := []string{"peer_joined"}
	for i := range 20 {
		l.Send(protocol.Pack(protocol.Others, fmt.Append(nil, i)))
		want = append(want, fmt.Sprint("binary ", i))
	}
	l.Close(t.Context())
	if took := time.Since(sent); took < 50*time.Millisecond {
		t.Errorf("the frames took only %v", took)
	}
	listener.expect(t, append(want, "peer_left")...)
}

func TestReconnectsAndThenGivesUp(t *testing.T) {
	h := newHost(t, relay.Options{})
	_, patient := open(t, Options{Address: h.address, Reconnect: time.Minute})
	patient.expect(t, "joined")
	_, hasty := open(t, Options{Address: Address{h.address.Relay, "other"}, Reconnect: 100 * time.Millisecond})
	hasty.expect(t, "joined")

	h.Load().Shutdown(t.Context())
	hasty.expect(t, "dropped: the relay is shutting down", "failed: room-lost")
	h.Store(relay.New(relay.Options{}))
	patient.expect(t, "dropped: the relay is shutting down", "joined")
}

func TestFirstConnectionSaysWhyItFailed(t *testing.T) {
	h := newHost(t, relay.Options{Token: "sesame", Rooms: 1})
	_, d := open(t, Options{Address: h.address})
	d.expect(t, "failed: room-token")
	_, d = open(t, Options{Address: h.address, Token: "sesame"})
	d.expect(t, "joined")
	_, d = open(t, Options{Address: Address{h.address.Relay + "?token=sesame", "second"}})
	d.expect(t, "failed: room-refused")

	closed := httptest.NewServer(nil)
	closed.Close()
	_, d = open(t, Options{Address: Address{"ws" + strings.TrimPrefix(closed.URL, "http"), "den"}})
	d.expect(t, "failed: room-unreachable")
}

func TestAFrameOfAnotherVersionEndsTheLink(t *testing.T) {
	newer := protocol.Pack(protocol.Everyone, nil)
	newer.Data[0]++
	l, d := open(t, Options{Address: newHost(t, relay.Options{}).address, Reconnect: time.Minute})
	d.expect(t, "joined")
	l.Send(newer)
	d.expect(t, "failed: room-version")

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { // a newer relay
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			joined, _ := protocol.Text(protocol.Event{Type: protocol.Joined})
			_ = joined.Write(r.Context(), conn)
			_ = newer.Write(r.Context(), conn)
			<-conn.CloseRead(context.Background()).Done()
		}
	}))
	defer server.Close()
	_, d = open(t, Options{
		Address:   Address{"ws" + strings.TrimPrefix(server.URL, "http"), "den"},
		Reconnect: time.Minute,
	})
	d.expect(t, "joined", "failed: room-version")
}

func TestParseAddress(t *testing.T) {
	for _, c := range [][3]string{
		{"", "ws://127.0.0.1:9/den", "ws://127.0.0.1:9/den"},
		{"ws://ignored", "wss://example.com/play/den?token=x", "wss://example.com/play/den"},
		{"ws://example.com:9", "den", "ws://example.com:9/den"},
		{"wss://example.com/play/", "den", "wss://example.com/play/den"},
		{"", "den", ""},
		{"", "ws://example.com:9", ""},
		{"", "http://example.com/den", ""},
		{"example.com:9", "den", ""},
		{"ws://example.com", "two words", ""},
		{"ws://example.com", "..", ""},
	} {
		a, err := ParseAddress(c[0], c[1])
		if c[2] == "" && fault.Code(err) != "room-address" || c[2] != "" && (err != nil || a.String() != c[2]) {
			t.Errorf("%q on %q: %v, %v", c[1], c[0], a.Room, err)
		}
	}
}
