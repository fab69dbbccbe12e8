package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/replayfile"
	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/kernel/internal/published"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

const maxTick = 1 << 47

// Header says what run a replay is of.
type Header struct {
	Engine   string            `json:"engine"`
	Game     string            `json:"game"`
	Identity map[string]string `json:"identity"`
	Seed     uint64            `json:"seed"`
	TickRate int               `json:"tickRate"`
	Width    uint32            `json:"width"`
	Height   uint32            `json:"height"`
	// Hash is the whole hash at the last tick, in hex; empty if the run broke there.
	Hash string `json:"hash,omitempty"`
}

// Replay is a journal as a file.
type Replay struct {
	Header
	Journal
}

// Describe fills in the header, but for its hash, from a run's settings and its game's identity.
func (r *Replay) Describe(s contract.Settings, identity map[string]string) {
	r.Engine, r.Game, r.Identity = s.EngineVersion, s.Game, identity
	r.Seed, r.TickRate = s.Seed, s.TickRate
	r.Width, r.Height = uint32(s.Width), uint32(s.Height)
}

// summary is all of a replay's JSON but its entries, which are written one by one.
type summary struct {
	Header
	First     uint64          `json:"first"`
	Last      uint64          `json:"last"`
	Room      bool            `json:"room,omitempty"`
	Base      []byte          `json:"base,omitempty"`
	Published published.Files `json:"published,omitempty"`
	packedMarks
}

// packedMarks holds each mark as a varint of the ticks since the last, and two bytes of hash.
type packedMarks struct {
	MarkSteps  []byte `json:"markSteps"`
	MarkHashes []byte `json:"markHashes"`
}

// pack appends marks that follow a tick, and returns the last one's tick.
func (p *packedMarks) pack(marks []Mark, previous uint64) uint64 {
	for _, mark := range marks {
		p.MarkSteps = binary.AppendUvarint(p.MarkSteps, mark.Tick()-previous)
		p.MarkHashes = binary.LittleEndian.AppendUint16(p.MarkHashes, uint16(mark))
		previous = mark.Tick()
	}
	return previous
}

func (p packedMarks) unpack(first, last uint64) (marks []Mark, err error) {
	for tick := first; len(p.MarkHashes) >= 2; {
		step, n := binary.Uvarint(p.MarkSteps)
		tick += step
		if n <= 0 || step > maxTick || tick > last || step == 0 && marks != nil {
			return nil, errors.New("its hashes are out of order")
		}
		marks = append(marks, MarkOf(tick, uint64(binary.LittleEndian.Uint16(p.MarkHashes))))
		p.MarkSteps, p.MarkHashes = p.MarkSteps[n:], p.MarkHashes[2:]
	}
	return marks, nil
}

// Encode returns the file's contents. It fails only if the archive cannot be read.
func (r *Replay) Encode() ([]byte, error) {
	base, first := r.Base, r.First
	if r.archived != nil {
		base, first = r.archived.base, r.archived.first
	}
	s := summary{
		Header: r.Header, First: first, Last: r.Last, Room: r.Room, Base: base.World,
		Published: base.Published,
	}
	var file bytes.Buffer
	zip := replayfile.NewWriter(&file)
	// Plain data goes into memory, so none of these writes can fail.
	fmt.Fprint(zip, `{"entries":[`)
	separator, marked := "", first
	for part, err := range r.stretches {
		if err != nil {
			return nil, err
		}
		for _, entry := range part.Entries {
			text, _ := json.Marshal(entry)
			fmt.Fprintf(zip, "%s%s", separator, text)
			separator = ","
		}
		marked = s.pack(part.Marks, marked)
	}
	rest, _ := json.Marshal(s)
	fmt.Fprintf(zip, "],%s", rest[len("{"):])
	err := zip.Close()
	return file.Bytes(), err
}

// ReadFile reads and validates a replay file.
func ReadFile(path string) (*Replay, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New("replay-missing", "cannot read the replay: %w", errors.Unwrap(err)).
			At(path, 0).Fix("name a file that --record wrote")
	}
	return Decode(path, file)
}

// Decode reads and validates the contents of the file of a name.
func Decode(name string, file []byte) (*Replay, error) {
	var s struct {
		summary
		Entries []Entry `json:"entries"`
	}
	if err := replayfile.Unmarshal(name, file, &s); err != nil {
		return nil, err
	}
	marks, err := s.unpack(s.First, s.Last)
	if err != nil {
		return nil, replayfile.Corrupt(name, err)
	}
	r := &Replay{s.Header, Journal{
		Base: State{s.Base, s.Published}, First: s.First, Last: s.Last, Entries: s.Entries, Marks: marks, Room: s.Room,
	}}
	if err := r.validate(); err != nil {
		return nil, replayfile.Corrupt(name, err)
	}
	return r, nil
}

func (r *Replay) validate() error {
	badTicks := r.First > r.Last || r.Last > maxTick || r.TickRate < 1 || r.TickRate > 1000
	badSurface := min(r.Width, r.Height) < 1 || max(r.Width, r.Height) > 16384
	if badTicks || badSurface {
		return errors.New("its header is out of range")
	}
	earliest := r.First
	for _, e := range r.Entries {
		if e.Tick < earliest || e.Tick > r.Last || e.Turn != nil && len(e.Turn.States) != len(e.Turn.Records) {
			return errors.New("its entries are out of order")
		}
		earliest = e.Tick
		if e.Turn != nil {
			earliest++
		}
	}
	if r.Base.World == nil {
		if r.First != 0 || len(r.Entries) == 0 || r.Entries[0].Tick != 0 || r.Entries[0].Turn != nil {
			return errors.New("it has no beginning")
		}
		return nil
	}
	if err := world.Validate(r.Base.World); err != nil {
		return err
	}
	if base, _ := world.OpenView(r.Base.World); base.Tick() != r.First {
		return errors.New("its snapshot is of another tick")
	}
	return nil
}

// Hex writes a hash as users see it.
func Hex(hash uint64) string { return fmt.Sprintf("%016x", hash) }
