package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func anyReplay(t *rapid.T) *Replay {
	r := &Replay{Header: Header{Game: "g", TickRate: 60, Width: 1, Height: 1, Seed: rapid.Uint64().Draw(t, "seed")}}
	r.Entries = []Entry{{Name: "og.Boot"}}
	for range rapid.IntRange(0, 20).Draw(t, "steps") {
		data := rapid.SliceOfN(rapid.Byte(), 1, 8).Draw(t, "data")
		r.Entries = append(r.Entries, Entry{Tick: r.Last, Name: "edit", Data: data})
		if rapid.Bool().Draw(t, "turn") {
			r.Entries = append(r.Entries, Entry{Tick: r.Last, Turn: TurnOf(&wire.Turn{Seats: []*wire.Seat{{State: wire.Seat_STATE_OWN}}}, data)})
		}
		r.Mark(r.Last, rapid.Uint64().Draw(t, "hash"))
		r.Last += rapid.Uint64Range(1, 1<<20).Draw(t, "gap")
	}
	return r
}

func TestReplayRoundTripsAndRefusesEveryCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := anyReplay(t)
		file := r.Encode()
		if got, err := Decode("f", file); err != nil || !reflect.DeepEqual(got, r) {
			t.Fatalf("decoded %+v, %v", got, err)
		}
		if _, err := Decode("f", file[:rapid.IntRange(12, len(file)-1).Draw(t, "cut")]); fault.Code(err) != "replay-truncated" {
			t.Fatalf("a cut file gives %v", err)
		}
	})
}

func TestBranchLeavesCopiesWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := anyReplay(t).Journal
		kept, want := j.Until(j.Last, len(j.Entries)), Journal{Entries: slices.Clone(j.Entries), Marks: slices.Clone(j.Marks), Last: j.Last}
		tick := rapid.Uint64Range(0, j.Last).Draw(t, "tick")
		j.Branch(tick, j.Index(tick+1))
		j.Entries = append(j.Entries, Entry{Tick: tick, Name: "other"})
		if j.Mark(tick, 1); !reflect.DeepEqual(kept, want) {
			t.Fatalf("the copy became %+v", kept)
		}
	})
}

func TestCheckpointsKeepToTheirBudgetAndFavourThePresent(t *testing.T) {
	c := Checkpoints{Budget: 20 << 10}
	c.Reset(Checkpoint{})
	const last = 100_000
	for tick := uint64(10); tick <= last; tick += 10 {
		c.Add(tick, 0, func(dst []byte) []byte { return binary.LittleEndian.AppendUint64(slices.Grow(dst, 1<<10), tick) })
		if c.size() > c.Budget {
			t.Fatalf("%d bytes at tick %d", c.size(), tick)
		}
	}
	for _, age := range []uint64{15, 150, 1500, 15000} {
		p := c.Before(last-age, 0)
		if p.Tick > last-age || last-p.Tick > 4*age || binary.LittleEndian.Uint64(p.Snapshot) != p.Tick {
			t.Errorf("the checkpoint for %d ticks ago is at tick %d", age, p.Tick)
		}
	}
}

// FuzzDecode changes the JSON inside the file, which the gzip checksum would otherwise shield.
func FuzzDecode(f *testing.F) {
	file := rapid.Custom(anyReplay).Example(3).Encode()
	zip, _ := gzip.NewReader(bytes.NewReader(file[12:]))
	text, _ := io.ReadAll(zip)
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		changed := bytes.NewBuffer(slices.Clone(file[:12]))
		zip, _ := gzip.NewWriterLevel(changed, gzip.NoCompression)
		_, _ = zip.Write(text)
		_ = zip.Close()
		r, err := Decode("f", changed.Bytes())
		if err != nil {
			return
		}
		if !slices.IsSorted(r.Marks) {
			t.Fatalf("accepted marks out of order: %v", r.Marks)
		}
		if _, err := Decode("f", r.Encode()); err != nil {
			t.Fatalf("accepted what it cannot write again: %v", err)
		}
	})
}
