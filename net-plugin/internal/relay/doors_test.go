package relay

import (
	"crypto/ed25519"
	"crypto/sha256"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
)

// as returns the path by which a person makes an entry.
func as(person string, e protocol.Entry) string {
	seed := sha256.Sum256([]byte(person))
	e.Sign(ed25519.NewKeyFromSeed(seed[:]))
	query := url.Values{}
	e.AddTo(query)
	return "/" + e.Room + "?" + query.Encode()
}

var den = protocol.Entry{Room: "den"}

func (p peer) refused(want protocol.Code) {
	p.t.Helper()
	if got := p.until(protocol.Error); got.Code != want {
		p.t.Fatalf("refused with %s (%s), want %s", got.Code, got.Message, want)
	}
}

func TestAMistypedCodeMakesNoRoom(t *testing.T) {
	s := start(t, Options{})
	s.dial(t, "/den?mode=join").hear(`{"type":"error","op":"join","code":"not_found","message":"no such room"}`)
	if rooms := s.Health().Rooms; rooms != 0 {
		t.Errorf("%d rooms", rooms)
	}
	s.enter(t, "/den?mode=create")
	s.enter(t, "/den?mode=join")
	s.dial(t, "/den?mode=create").refused(protocol.Exists)
}

func TestAPlayerIsTheSameInEveryRoomAndCannotBeForged(t *testing.T) {
	s := start(t, Options{})
	old := s.dial(t, as("ann", den))
	id := old.until(protocol.Joined).Peers[0].Player
	again := s.dial(t, as("ann", protocol.Entry{Room: "hall"})).until(protocol.Joined)
	if again.Peers[0].Player != id ||
		len(id) != 32 {
		t.Errorf("%q, and then %+v", id, again)
	}
	s.dial(t, strings.Replace(as("ann", den), "/den", "/attic", 1)).refused(protocol.Invalid)

	if joined := s.dial(t, as("ann", den)).until(protocol.Joined); len(joined.Peers) != 1 || joined.Peer != 2 {
		t.Errorf("beside her old connection: %+v", joined)
	}
	if left := old.until(protocol.Left); left.Code != protocol.Replaced {
		t.Errorf("the old connection heard %+v", left)
	}
}

func TestALockedRoomAdmitsOnlyThoseWhoHaveBeenInIt(t *testing.T) {
	s := start(t, Options{})
	host, guest := s.enter(t, as("ann", den)), s.enter(t, as("bo", den))
	guest.say(`{"op":"lock","locked":true}`)
	guest.refused(protocol.Invalid)
	host.say(`{"op":"lock","locked":true}`)
	guest.hear(`{"type":"door","door":{"host":1,"locked":true}}`)
	s.dial(t, as("cy", den)).refused(protocol.Locked)
	s.dial(t, "/den").refused(protocol.Locked)

	_ = host.CloseNow()
	if door := guest.until(protocol.DoorMoved).Door; door.Host != 2 {
		t.Errorf("without its host: %+v", door)
	}
	host = s.enter(t, as("ann", den))
	host.until(protocol.DoorMoved)
	host.say(`{"op":"lock"}`)
	host.hear(`{"type":"door","door":{"host":3}}`)
	s.enter(t, as("cy", den))
}

func TestQuickMatchingFillsListedRoomsAndKeepsAPlaceForOneWhoDrops(t *testing.T) {
	s := start(t, Options{})
	s.enter(t, as("private", den))
	match := func(person, listing string) (peer, string) {
		p := s.dial(t, as(person, protocol.Entry{Listing: listing, Size: 2}))
		return p, p.until(protocol.Joined).Room
	}
	ann, first := match("ann", "duel")
	_, otherGame := match("zed", "chess")
	bo, second := match("bo", "duel")
	_ = bo.CloseNow()
	ann.until(protocol.PeerLeft)
	_, third := match("cy", "duel")
	_, back := match("bo", "duel")
	if first == "den" || otherGame == first || second != first || third == first || back != first {
		t.Errorf("the rooms are %q", []string{first, otherGame, second, third, back})
	}
}

type idleKeepers struct{}

func (idleKeepers) LookUp(room string) (Stored, error)   { return Stored{Exists: room == "stored"}, nil }
func (idleKeepers) Occupy(string, bool)                  {}
func (idleKeepers) KeepLock(string, []protocol.PlayerID) {}
func (idleKeepers) Metrics() []Metric                    { return []Metric{{"worlds", "Stored.", 7}} }

func TestAServersPlayersSpeakToAllOrNobody(t *testing.T) {
	s := start(t, Options{Keepers: idleKeepers{}})
	door := httptest.NewServer(s.KeepersDoor("secret"))
	t.Cleanup(door.Close)
	if response, err := http.Get(door.URL); err != nil || response.StatusCode != http.StatusUnauthorized {
		t.Fatal(response, err)
	}
	meddler, honest := s.enter(t, "/stored?mode=join"), s.enter(t, "/stored")
	server{s.Relay, door.URL}.enter(t, "/stored?token=secret")
	if e := honest.until(protocol.PeerJoined); !e.Keeper {
		t.Errorf("%+v", e)
	}
	meddler.write(protocol.Pack(3, []byte("for the keeper alone")))
	honest.until(protocol.Binary)
	_ = protocol.Pack(0, make([]byte, protocol.MaxPlayerFrame)).Write(t.Context(), meddler.Conn) // it may be cut off
	honest.hear(`{"type":"peer_left","peer":1}`)

	response, err := http.Get(s.url + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	const messages = "# TYPE ogkernel_messages_total counter\nogkernel_messages_total 1\n"
	for _, want := range []string{messages, "_worlds 7\n"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
