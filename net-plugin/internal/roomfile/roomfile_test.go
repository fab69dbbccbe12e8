package roomfile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ogkernel/ogkernel/net-plugin/internal/protocol"
	"github.com/ogkernel/ogkernel/net-plugin/internal/session"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const format1 = "testdata/format1.ogroom"

var den = Room{
	Name:     "den",
	Identity: session.Identity{Game: "duel", Schema: "s", TickRate: 60},
	Seating: session.Seating{
		Seats:   2,
		Players: 1,
		Owners:  [protocol.MaxPeers]protocol.PlayerID{"ann", "bo"},
		Taken:   [protocol.MaxPeers]bool{false, true},
	},
	Tick:     7,
	Snapshot: []byte("world"),
}

// The file is never to be changed.
func TestFormat1(t *testing.T) {
	if got, err := Read(format1); err != nil || !reflect.DeepEqual(got, den) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestARoomComesBackWholeOrNotAtAll(t *testing.T) {
	path := Path(t.TempDir(), "den")
	if err := Write(path, den); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(path); err != nil || !reflect.DeepEqual(got, den) {
		t.Errorf("%+v, %v", got, err)
	}
	file, _ := os.ReadFile(path)
	for n := range file {
		if _, err := decode(path, file[:n]); fault.Code(err) != "room-file-corrupt" {
			t.Errorf("its first %d bytes give %v", n, err)
		}
	}
	if _, err := decode(path, []byte("OGROOM 2\n")); fault.Code(err) != "room-file-version" {
		t.Errorf("a newer file gives %v", err)
	}
}

func TestRoomsThatDifferOnlyInCaseHaveTheirOwnFiles(t *testing.T) {
	if strings.EqualFold(Path("state", "den"), Path("state", "DEN")) || filepath.Dir(Path("state", "..")) != "state" {
		t.Error(Path("state", "den"), Path("state", "DEN"), Path("state", ".."))
	}
}

func FuzzDecode(f *testing.F) {
	file, _ := os.ReadFile(format1)
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := decode("file", file); err == nil && (r.Seating.Seats < 1 || len(r.Snapshot) == 0) {
			t.Errorf("%+v", r)
		}
	})
}
