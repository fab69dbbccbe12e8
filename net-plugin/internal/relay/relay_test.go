package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

const patience = time.Minute

type server struct {
	*Relay
	url string
}

func start(t testing.TB, o Options) server {
	r := New(o)
	s := httptest.NewServer(r)
	t.Cleanup(func() {
		gone, cancel := context.WithCancel(context.Background())
		cancel()
		r.Shutdown(gone)
		s.Close()
	})
	return server{r, s.URL}
}

type peer struct {
	t testing.TB
	*websocket.Conn
}

func (s server) dial(t testing.TB, path string) peer {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), s.url+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(protocol.MaxFrame)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return peer{t, conn}
}

// enter dials a room and reads the relay's welcome.
func (s server) enter(t testing.TB, path string) peer {
	t.Helper()
	p := s.dial(t, path)
	p.until(protocol.Joined)
	return p
}

func (p peer) say(text string) {
	p.write(protocol.Frame{Type: websocket.MessageText, Data: []byte(text)})
}

func (p peer) write(f protocol.Frame) {
	if err := f.Write(p.t.Context(), p.Conn); err != nil {
		p.t.Error(err)
	}
}

func (p peer) frame() protocol.Frame {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	f, err := protocol.Read(ctx, p.Conn)
	if err != nil {
		p.t.Fatal(err)
	}
	return f
}

func (p peer) until(kind protocol.Type) protocol.Event {
	p.t.Helper()
	for {
		e, err := protocol.ParseEvent(p.frame())
		if err != nil {
			p.t.Fatal(err)
		}
		if e.Type == kind {
			return e
		}
	}
}

// hear requires the next frame to be exactly this JSON.
func (p peer) hear(want string) {
	p.t.Helper()
	if got := strings.TrimSpace(string(p.frame().Data)); got != want {
		p.t.Fatalf("heard %s, want %s", got, want)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened: " + what)
		}
	}
}

func TestConversation(t *testing.T) {
	s := start(t, Options{})
	ann := s.dial(t, "/den?name=ann")
	ann.hear(`{"type":"joined","room":"den","peer":1,"peers":[{"peer":1,"name":"ann"}]}`)
	stranger := s.enter(t, "/elsewhere")

	bo := s.dial(t, "/")
	bo.say(`{"op":"join","room":"den","name":"bö"}`)
	bo.hear(`{"type":"joined","room":"den","peer":2,"peers":[{"peer":1,"name":"ann"},{"peer":2,"name":"bö"}]}`)
	ann.hear(`{"type":"peer_joined","peer":2,"name":"bö"}`)

	ann.say(`{"op":"send","channel":"chat","data":{"text":"<hi>"}}`)
	bo.hear(`{"type":"message","from":1,"channel":"chat","data":{"text":"<hi>"}}`)
	bo.say(`{"op":"send","to":1,"bytes":"AAEC"}`)
	ann.hear(`{"type":"message","from":2,"bytes":"AAEC"}`)

	bo.say(`{"op":"leave"}`)
	bo.hear(`{"type":"left"}`)
	ann.hear(`{"type":"peer_left","peer":2}`)
	bo.say(`{"op":"join","room":"den"}`)
	ann.hear(`{"type":"peer_joined","peer":3,"name":""}`)

	stranger.say(`{"op":"leave"}`)
	stranger.hear(`{"type":"left"}`) // and nothing of the other room before it
	_ = ann.CloseNow()
	_ = bo.CloseNow()
	eventually(t, "empty rooms go", func() bool { return s.Health() == Health{OK: true, Connections: 1} })
}

func TestRefusals(t *testing.T) {
	s := start(t, Options{Rooms: 2})
	owner := s.dial(t, "/")
	owner.say(`{"op":"create","capacity":1}`)
	single := owner.until(protocol.Joined).Room
	inside := s.enter(t, "/den")
	outside := s.dial(t, "/")
	text := func(n int) string { return `"` + strings.Repeat("x", n-2) + `"` }
	for _, c := range []struct {
		who     peer
		request string
		want    protocol.Code
	}{
		{outside, `nonsense`, protocol.Invalid},
		{outside, `[1]`, protocol.Invalid},
		{outside, `{"op":"dance"}`, protocol.Invalid},
		{outside, `{"op":"join","room":"a b"}`, protocol.Invalid},
		{outside, `{"op":"join","room":` + text(67) + `}`, protocol.Invalid},
		{outside, `{"op":"join","room":"den","name":` + text(67) + `}`, protocol.Invalid},
		{outside, `{"op":"create","capacity":17}`, protocol.Invalid},
		{outside, `{"op":"join","room":"` + single + `"}`, protocol.Full},
		{outside, `{"op":"join","room":"third"}`, protocol.Unavailable},
		{outside, `{"op":"send","data":1}`, protocol.Offline},
		{outside, `{"op":"leave"}`, protocol.Offline},
		{inside, `{"op":"create"}`, protocol.Invalid},
		{inside, `{"op":"send"}`, protocol.Invalid},
		{inside, `{"op":"send","data":1,"bytes":"AA=="}`, protocol.Invalid},
		{inside, `{"op":"send","bytes":"?"}`, protocol.Invalid},
		{inside, `{"op":"send","to":9,"data":1}`, protocol.NotFound},
		{inside, `{"op":"send","data":` + text(protocol.MaxGameMessage+1) + `}`, protocol.Invalid},
	} {
		c.who.say(c.request)
		if got := c.who.until(protocol.Error); got.Code != c.want || got.Message == "" {
			t.Errorf("%.60s: got %s %q, want %s", c.request, got.Code, got.Message, c.want)
		}
	}
	inside.say(`{"op":"send","to":1,"data":` + text(protocol.MaxGameMessage) + `}`)
	inside.until(protocol.Message)
}

func TestLargestEngineMessage(t *testing.T) {
	p := start(t, Options{ByteRate: 1 << 30}).enter(t, "/den")
	payload := bytes.Repeat([]byte("0123456789abcdef"), protocol.MaxEngineMessage/16)
	p.write(protocol.Pack(protocol.Everyone, payload))
	if got := p.until(protocol.Binary); got.From != 1 || !bytes.Equal(got.Bytes, payload) {
		t.Errorf("got %d bytes from %d", len(got.Bytes), got.From)
	}
	p.write(protocol.Pack(protocol.Everyone, append(payload, 0)))
	if got := p.until(protocol.Error); got.Code != protocol.Invalid {
		t.Errorf("one byte more gave %+v", got)
	}
}

func TestSeventeenthPeerIsRefused(t *testing.T) {
	s := start(t, Options{})
	for range protocol.MaxPeers {
		s.enter(t, "/den")
	}
	if got := s.dial(t, "/den").until(protocol.Error); got.Code != protocol.Full {
		t.Errorf("got %+v", got)
	}
}

func TestEveryoneSeesOneOrder(t *testing.T) {
	const peers, each = 4, 300
	s := start(t, Options{})
	var all []peer
	for range peers {
		all = append(all, s.enter(t, "/den"))
	}
	var senders sync.WaitGroup
	for _, p := range all {
		senders.Go(func() {
			for i := range each {
				p.write(protocol.Pack(protocol.Everyone, fmt.Append(nil, i)))
			}
		})
	}
	senders.Wait()
	var first []protocol.Peer
	for _, p := range all {
		var order []protocol.Peer
		count := map[protocol.Peer]int{}
		for range peers * each {
			e := p.until(protocol.Binary)
			if string(e.Bytes) != fmt.Sprint(count[e.From]) {
				t.Fatalf("message %d of peer %d is %s", count[e.From], e.From, e.Bytes)
			}
			count[e.From]++
			order = append(order, e.From)
		}
		if first == nil {
			first = order
		}
		if !slices.Equal(first, order) {
			t.Fatal("two peers saw different orders")
		}
	}
}

func TestSlowPeerIsDroppedAlone(t *testing.T) {
	s := start(t, Options{Queue: 1 << 20, ByteRate: 1 << 30, MessageRate: 1 << 20, Timeout: time.Hour})
	talker, listener := s.enter(t, "/den"), s.enter(t, "/den")
	s.enter(t, "/den") // and never reads again
	listener.until(protocol.PeerJoined)
	for {
		talker.write(protocol.Pack(protocol.Others, make([]byte, 100_000)))
		e, _ := protocol.ParseEvent(listener.frame())
		if e.Type == protocol.PeerLeft {
			if e.Peer != 3 {
				t.Fatalf("peer %d was dropped", e.Peer)
			}
			break
		}
	}
	talker.say(`{"op":"send","data":1}`)
	listener.until(protocol.Message)
}

func TestFloodingPeerIsDroppedAlone(t *testing.T) {
	for unit, o := range map[string]Options{"messages": {MessageRate: 5}, "bytes": {ByteRate: 200}} {
		s := start(t, o)
		calm, flooder := s.enter(t, "/den"), s.enter(t, "/den")
		for range 100 {
			flooder.say(`{"op":"send","data":"again"}`)
		}
		if reason := flooder.until(protocol.Left).Reason; !strings.Contains(reason, unit+" a second") {
			t.Errorf("told %q", reason)
		}
		calm.until(protocol.PeerLeft)
		calm.say(`{"op":"send","to":1,"data":1}`)
		calm.until(protocol.Message)
	}
}

func TestPeerThatAnswersNoPingIsDropped(t *testing.T) {
	s := start(t, Options{Timeout: 200 * time.Millisecond})
	s.enter(t, "/den")
	eventually(t, "the drop", func() bool { return s.Health() == Health{OK: true} })
}

func TestByDefaultOnlyLocalPagesMayConnect(t *testing.T) {
	s := start(t, Options{})
	for origin, want := range map[string]int{
		"http://127.0.0.1:8000":              http.StatusSwitchingProtocols,
		"http://localhost:8000":              http.StatusSwitchingProtocols,
		"https://other.example":              http.StatusForbidden,
		"http://localhost.other.example:800": http.StatusForbidden,
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		conn, response, _ := websocket.Dial(t.Context(), s.url+"/den", options)
		if response.StatusCode != want {
			t.Errorf("%s: status %d, want %d", origin, response.StatusCode, want)
		}
		if conn != nil {
			_ = conn.CloseNow()
		}
	}
}

func TestWhoMayConnect(t *testing.T) {
	s := start(t, Options{Token: "sesame", Origins: []string{"game.example"}, Connections: 3})
	for _, c := range []struct {
		path   string
		header http.Header
		want   int
	}{
		{"/den", nil, http.StatusUnauthorized},
		{"/den?token=sesam", nil, http.StatusUnauthorized},
		{"/a/b?token=sesame", nil, http.StatusBadRequest},
		{"/den?token=sesame", http.Header{"Origin": {"https://other.example"}}, http.StatusForbidden},
		{"/den?token=sesame", http.Header{"Origin": {"https://game.example"}}, http.StatusSwitchingProtocols},
		{"/den", http.Header{"Authorization": {"Bearer sesame"}}, http.StatusSwitchingProtocols},
		{"/healthz?token=sesame", nil, http.StatusSwitchingProtocols}, // a room like any other
		{"/den?token=sesame", nil, http.StatusServiceUnavailable},
	} {
		conn, response, _ := websocket.Dial(t.Context(), s.url+c.path, &websocket.DialOptions{HTTPHeader: c.header})
		if response.StatusCode != c.want {
			t.Errorf("%s %v: status %d, want %d", c.path, c.header, response.StatusCode, c.want)
		}
		if conn != nil {
			t.Cleanup(func() { _ = conn.CloseNow() })
		}
	}
}

func TestHealthAndShutdown(t *testing.T) {
	s := start(t, Options{Token: "sesame"})
	p := s.enter(t, "/den?token=sesame")
	check := func(status int, want Health) {
		t.Helper()
		response, err := http.Get(s.url + "/healthz")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		var got Health
		if err := json.NewDecoder(response.Body).Decode(&got); err != nil || response.StatusCode != status ||
			got != want {
			t.Errorf("status %d, %v, %s", response.StatusCode, err, cmp.Diff(want, got))
		}
	}
	check(http.StatusOK, Health{OK: true, Rooms: 1, Connections: 1})

	var closing sync.WaitGroup
	closing.Go(func() { s.Shutdown(t.Context()) })
	p.hear(`{"type":"left","reason":"the relay is shutting down"}`)
	if _, _, err := p.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusGoingAway {
		t.Errorf("closed with %v", err)
	}
	closing.Wait()
	check(http.StatusServiceUnavailable, Health{})
}

// FuzzRequest requires that whatever a peer says, the room hears only valid events.
func FuzzRequest(f *testing.F) {
	f.Add(false, []byte(`{"op":"send","to":1,"channel":"c","data":[1]}`))
	f.Add(false, []byte(`{"op":"create","capacity":2}`))
	f.Add(true, protocol.Pack(protocol.Everyone, []byte("x")).Data)
	f.Fuzz(func(t *testing.T, binary bool, data []byte) {
		c := newClient(New(Options{}), "fuzz")
		defer c.abort()
		c.join(protocol.Entry{Room: "den"}, protocol.MaxPeers)
		frame := protocol.Frame{Type: websocket.MessageText, Data: bytes.Clone(data)}
		if binary {
			frame.Type = websocket.MessageBinary
		}
		c.handle(frame)
		c.queue.Close()
		err := c.queue.Drain(func(f protocol.Frame, _ bool) error { _, err := protocol.ParseEvent(f); return err })
		if err != nil {
			t.Fatal(err)
		}
	})
}
