package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"

	"github.com/ogkernel/ogkernel/internal/world"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// A replay file is "OGREPLAY", a little-endian uint32 version, then gzipped JSON.
const (
	magic   = "OGREPLAY"
	version = 1
	// maxReplay is the most bytes that a replay may inflate to.
	maxReplay = 512 << 20
	maxTick   = 1 << 47
)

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

type stored struct {
	Header
	First   uint64  `json:"first"`
	Last    uint64  `json:"last"`
	Room    bool    `json:"room,omitempty"`
	Base    []byte  `json:"base,omitempty"`
	Entries []Entry `json:"entries"`
	// Each mark is a varint of the ticks since the last, and two bytes of hash.
	MarkSteps  []byte `json:"markSteps"`
	MarkHashes []byte `json:"markHashes"`
}

// Encode returns the file's contents.
func (r *Replay) Encode() []byte {
	s := stored{Header: r.Header, First: r.First, Last: r.Last, Room: r.Room, Base: r.Base, Entries: r.Entries}
	previous := r.First
	for _, m := range r.Marks {
		s.MarkSteps, previous = binary.AppendUvarint(s.MarkSteps, m.Tick()-previous), m.Tick()
		s.MarkHashes = binary.LittleEndian.AppendUint16(s.MarkHashes, uint16(m))
	}
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(magic), version))
	zip := gzip.NewWriter(file)
	if err := errors.Join(json.NewEncoder(zip).Encode(s), zip.Close()); err != nil {
		panic(err) // plain data, into memory
	}
	return file.Bytes()
}

// Decode reads and validates the contents of the file of a name.
func Decode(name string, file []byte) (*Replay, error) {
	body, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(body) < 4 {
		return nil, fault.New("replay-invalid", "this is not a replay").At(name, 0).Fix("name a file that --record wrote")
	}
	if v := binary.LittleEndian.Uint32(body); v != version {
		return nil, fault.New("replay-version", "the replay has format version %d, and this engine reads version %d", v, version).
			At(name, 0).Fix("play it with the newer engine that wrote it")
	}
	r, err := decodeBody(body[4:])
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, fault.New("replay-truncated", "the replay is cut off").At(name, 0).Fix("copy the whole file again")
	} else if err != nil {
		return nil, fault.New("replay-corrupt", "the replay is corrupt: %w", err).At(name, 0).Fix("copy it again, as binary, or record it again")
	}
	return r, nil
}

func decodeBody(body []byte) (*Replay, error) {
	zip, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(zip, maxReplay+1))
	if err != nil {
		return nil, err
	} else if len(text) > maxReplay {
		return nil, errors.New("it inflates past 512 MiB")
	}
	var s stored
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, err
	}
	r := &Replay{s.Header, Journal{Base: s.Base, First: s.First, Last: s.Last, Entries: s.Entries, Room: s.Room}}
	for tick := s.First; len(s.MarkHashes) >= 2; s.MarkHashes = s.MarkHashes[2:] {
		step, n := binary.Uvarint(s.MarkSteps)
		if tick += step; n <= 0 || step > maxTick || tick > s.Last || step == 0 && r.Marks != nil {
			return nil, errors.New("its hashes are out of order")
		}
		s.MarkSteps, r.Marks = s.MarkSteps[n:], append(r.Marks, MarkOf(tick, uint64(binary.LittleEndian.Uint16(s.MarkHashes))))
	}
	return r, r.validate()
}

func (r *Replay) validate() error {
	if r.First > r.Last || r.Last > maxTick || r.TickRate < 1 || r.TickRate > 1000 || r.Width < 1 || r.Height < 1 || max(r.Width, r.Height) > 16384 {
		return errors.New("its header is out of range")
	}
	earliest := r.First
	for _, e := range r.Entries {
		if e.Tick < earliest || e.Tick > r.Last || e.Turn != nil && len(e.Turn.States) != len(e.Turn.Records) {
			return errors.New("its entries are out of order")
		}
		if earliest = e.Tick; e.Turn != nil {
			earliest++
		}
	}
	if r.Base == nil {
		if r.First != 0 || len(r.Entries) == 0 || r.Entries[0].Tick != 0 || r.Entries[0].Turn != nil {
			return errors.New("it has no beginning")
		}
		return nil
	}
	if err := world.Validate(r.Base); err != nil {
		return err
	}
	if base, _ := world.OpenView(r.Base); base.Tick() != r.First {
		return errors.New("its snapshot is of another tick")
	}
	return nil
}
