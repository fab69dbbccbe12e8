package playtest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
	"golang.org/x/image/riff"
)

// Run is one process of a playtest, at its end.
type Run struct {
	Tick         uint64                `json:"tick"`
	Hash         string                `json:"hash"`
	Hashes       []string              `json:"hashes"` // of each repetition, this one first
	NetHash      string                `json:"netHash"`
	Entities     int                   `json:"entities"`
	Quit         bool                  `json:"quit"` // it ended by a quit
	Tier         string                `json:"tier"`
	Rendered     bool                  `json:"rendered"`
	Unchecked    []string              `json:"unchecked"` // outputs that needed a renderer
	Dir          string                `json:"dir"`
	Files        []string              `json:"files"` // that it wrote, relative to Dir
	Warnings     []string              `json:"warnings"`
	Expectations protocol.ExpectReport `json:"expectations"`
	Lockstep     *protocol.Lockstep    `json:"lockstep"` // nil outside a room
	Then         []*Run                `json:"then"`
	Peers        []*Run                `json:"peers"` // the room's places after this, the first
}

func newRun(dir string, s protocol.Summary) *Run {
	run := &Run{
		Tick: s.Tick, Hash: s.Hash, Hashes: []string{s.Hash}, NetHash: s.NetHash, Entities: s.Entities, Quit: s.Quit,
		Tier: s.Tier, Rendered: s.Tier != "none", Unchecked: s.Unchecked, Dir: dir, Files: []string{},
		Warnings: s.Warnings, Expectations: s.Expectations, Lockstep: s.Lockstep, Then: []*Run{}, Peers: []*Run{},
	}
	for _, path := range s.Outputs {
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) && name != replayName {
			run.Files = append(run.Files, filepath.ToSlash(name))
		}
	}
	return run
}

func (r *Run) read(name string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(r.Dir, name))
	if os.IsNotExist(err) {
		return nil, fmt.Errorf("the run wrote no %s, only %q", name, r.Files)
	}
	return data, err
}

// Text reads a file that the run wrote.
func (r *Run) Text(name string) (string, error) {
	data, err := r.read(name)
	return string(data), err
}

// JSON decodes a file that the run wrote.
func (r *Run) JSON(name string, into any) error {
	data, err := r.read(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// PNG decodes a screenshot. There is none unless the run was Rendered.
func (r *Run) PNG(name string) (image.Image, error) {
	data, err := r.read(name)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// Sound measures a recording. Peak and RMS are over all channels, 1 being full scale.
type Sound struct {
	Rate, Frames int
	Peak, RMS    float64
}

// WAV measures a recording made by listen, which is 16-bit PCM.
func (r *Run) WAV(name string) (Sound, error) {
	data, err := r.read(name)
	if err != nil {
		return Sound{}, err
	}
	sound, err := measure(data)
	if err != nil {
		return Sound{}, fmt.Errorf("%s is not a 16-bit WAV: %w", name, err)
	}
	return sound, nil
}

func measure(wav []byte) (Sound, error) {
	var format struct {
		Tag, Channels     uint16
		Rate, BytesPerSec uint32
		FrameBytes, Bits  uint16
	}
	_, chunks, err := riff.NewReader(bytes.NewReader(wav))
	for err == nil {
		var id riff.FourCC
		var chunk io.Reader
		switch id, _, chunk, err = chunks.Next(); string(id[:]) {
		case "fmt ":
			err = binary.Read(chunk, binary.LittleEndian, &format)
		case "data":
			if format.Bits != 16 || format.Channels == 0 {
				return Sound{}, fmt.Errorf("it has %d channels of %d bits", format.Channels, format.Bits)
			}
			samples, err := io.ReadAll(chunk)
			sound := levels(samples)
			sound.Rate, sound.Frames = int(format.Rate), len(samples)/2/int(format.Channels)
			return sound, err
		}
	}
	return Sound{}, err
}

func levels(samples []byte) (s Sound) {
	count := len(samples) / 2
	for i := range count {
		level := math.Abs(float64(int16(binary.LittleEndian.Uint16(samples[2*i:]))) / 32768)
		s.Peak, s.RMS = max(s.Peak, level), s.RMS+level*level/float64(count)
	}
	s.RMS = math.Sqrt(s.RMS)
	return s
}
