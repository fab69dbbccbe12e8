package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"github.com/ogkernel/ogkernel/internal/online"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/launch"
	"github.com/ogkernel/ogkernel/probe-plugin/protocol"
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
	Lockstep     *online.Lockstep      `json:"lockstep"` // nil outside a room
	Then         []*Run                `json:"then"`
	Peers        []*Run                `json:"peers"` // the room's places after this, the first
}

func newRun(dir string, s launch.Summary) *Run {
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
