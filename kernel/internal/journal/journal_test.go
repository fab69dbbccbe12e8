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

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

func anyReplay(t *rapid.T) *Replay {
	r := &Replay{Header: Header{Game: "g", TickRate: 60, Width: 1, Height: 1, Seed: rapid.Uint64().Draw(t, "seed")}}
	r.Entries = []Entry{{Name: "og.Boot"}}
	for range rapid.IntRange(0, 20).Draw(t, "steps") {
		data := rapid.SliceOfN(rapid.Byte(), 1, 8).Draw(t, "data")
		r.Entries = append(r.Entries, Entry{Tick: r.Last, Name: "edit", Data: data})
		if rapid.Bool().Draw(t, "turn") {
			turn := &contract.Turn{Seats: []contract.Seat{{State: contract.SeatOwn}}}
			r.Entries = append(r.Entries, Entry{Tick: r.Last, Turn: TurnOf(turn, data)})
		}
		r.Mark(r.Last, rapid.Uint64().Draw(t, "hash"))
		r.Last += rapid.Uint64Range(1, 1<<20).Draw(t, "gap")
	}
	return r
}

func encode(r *Replay) []byte {
	file, err := r.Encode()
	if err != nil {
		panic(err)
	}
	return file
}

func TestReplayRoundTripsAndRefusesEveryCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := anyReplay(t)
		file := encode(r)
		if got, err := Decode("f", file); err != nil || !reflect.DeepEqual(got, r) {
			t.Fatalf("decoded %+v, %v", got, err)
		}
		if _, err := Decode("f", file[:rapid.IntRange(12, len(file)-1).Draw(t,
			"cut")]); fault.Code(err) != "replay-truncated" {
			t.Fatalf("a cut file gives %v", err)
		}
	})
}

func TestBranchLeavesCopiesWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := anyReplay(t).Journal
		kept, want := j.Until(j.Last, len(j.Entries)), Journal{
			Entries: slices.Clone(j.Entries), Marks: slices.Clone(j.Marks), Last: j.Last,
		}
		tick := rapid.Uint64Range(0, j.Last).Draw(t, "tick")
		j.Branch(tick, j.Index(tick+1))
		j.Entries = append(j.Entries, Entry{Tick: tick, Name: "other"})
		j.Mark(tick, 1)
		if !reflect.DeepEqual(kept, want) {
			t.Fatalf("the copy became %+v", kept)
		}
	})
}

func TestCheckpointsKeepToTheirBudgetAndFavourThePresent(t *testing.T) {
	c := checkpoints{budget: 20 << 10}
	c.reset(Checkpoint{})
	const last = 100_000
	for tick := uint64(10); tick <= last; tick += 10 {
		c.add(tick, 0, func(buffer []byte) State {
			return State{World: binary.LittleEndian.AppendUint64(slices.Grow(buffer, 1<<10), tick)}
		})
		if c.size() > c.budget {
			t.Fatalf("%d bytes at tick %d", c.size(), tick)
		}
	}
	for _, age := range []uint64{15, 150, 1500, 15000} {
		p := c.before(last-age, 0)
		if p.Tick > last-age || last-p.Tick > 4*age || binary.LittleEndian.Uint64(p.World) != p.Tick {
			t.Errorf("the checkpoint for %d ticks ago is at tick %d", age, p.Tick)
		}
	}
}

// FuzzDecode changes the JSON inside the file, which the gzip checksum would otherwise shield.
func FuzzDecode(f *testing.F) {
	file := encode(rapid.Custom(anyReplay).Example(3))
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
		if _, err := Decode("f", encode(r)); err != nil {
			t.Fatalf("accepted what it cannot write again: %v", err)
		}
	})
}
