package members

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/folder"
	"github.com/ogkernel/ogkernel/internal/inspect"
	"github.com/ogkernel/ogkernel/internal/replayfile"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/rpc"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/stage"
)

// findingMembers bring what ogkernel explore found into this run.
type findingMembers struct {
	past  pastMembers
	stage *stage.Stage
}

func (m findingMembers) table() table {
	return table{
		"findings":      define(refuses|concurrent, "What the last ogkernel explore found, and its map.", m.findings),
		"findings.open": define(refuses, "Start again, and play one of them up to its tick.", m.open),
	}
}

// A finding is a fault that the explorer met, or the goal that it reached.
type finding struct {
	Kind     job.Kind `json:"kind"`
	Message  string   `json:"message"`
	Tick     uint64   `json:"tick"`
	Steps    int      `json:"steps"`
	Playtest string   `json:"playtest"`
	Replay   string   `json:"replay"`
}

type exploration struct {
	Ticks    uint64    `json:"ticks"`
	Cells    int       `json:"cells"`
	Findings []finding `json:"findings" doc:"With the goal last, if it was reached."`
	Map      []byte    `json:"map" doc:"An SVG picture."`
}

func (m findingMembers) files() fs.FS {
	return folder.Open(filepath.Join(m.past.game.Kernel.Settings.Out, "explore"))
}

func (m findingMembers) findings(context.Context, none) (exploration, error) {
	var report struct {
		exploration
		Goal *finding `json:"goal"`
	}
	data, err := fs.ReadFile(m.files(), "report.json")
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		return exploration{}, fault.New("explore-none", "there is no report to read: %w", err).
			Fix("run ogkernel explore")
	}
	report.Findings = append([]finding{}, report.Findings...)
	if goal := report.Goal; goal != nil && goal.Replay != "" {
		goal.Kind, goal.Message = "goal", "The goal was reached."
		report.Findings = append(report.Findings, *goal)
	}
	report.Map, _ = fs.ReadFile(m.files(), "map.svg") // a game with no hero has none
	return report.exploration, nil
}

type findingParams struct {
	Index int `json:"index" range:"0,1e6"`
}

type opened struct {
	Tick   uint64 `json:"tick" doc:"The one that it reached."`
	Failed bool   `json:"failed" doc:"The game failed in the next."`
}

// open plays a finding's inputs with the code and the scenes as they are now. It stops just short of a hang.
func (m findingMembers) open(ctx context.Context, p findingParams) (opened, error) {
	report, err := m.findings(ctx, none{})
	if err != nil {
		return opened{}, err
	}
	if p.Index >= len(report.Findings) {
		return opened{}, rpc.InvalidParams("there are %d findings", len(report.Findings))
	}
	found := report.Findings[p.Index]
	edits, err := m.recording(found.Replay)
	if err != nil {
		return opened{}, fault.New("explore-replay", "it cannot be played here: %w", err).
			At(found.Replay, 0).Fix("run ogkernel --inspect --replay with it")
	}
	if err := m.stage.Recall(ctx, edits[0].Data); err != nil {
		return opened{}, err
	}
	last := found.Tick
	if found.Kind == job.Hang {
		last = max(last, 1) - 1
	}
	defer m.past.goAway()()
	err = replay(ctx, m.past.game.Kernel, edits, 0, last)
	failed := fault.Code(err) == plugins.CodeGameFailed
	if failed { // which is what was found
		err = nil
	}
	err = errors.Join(err, m.past.clock.Hold(ctx))
	reached := m.past.clock.Status.Tick
	return opened{reached, failed}, errors.Join(err, m.past.clock.Seek(ctx, reached))
}

// recording returns the edits of a replay in the explorer's folder. The first of them makes the world.
func (m findingMembers) recording(path string) ([]inspect.Recorded, error) {
	data, err := fs.ReadFile(m.files(), filepath.Base(path))
	if err != nil {
		return nil, err
	}
	var replay struct{ Entries []inspect.Recorded }
	if err := replayfile.Unmarshal(path, data, &replay); err != nil {
		return nil, err
	}
	if slices.IndexFunc(replay.Entries, func(e inspect.Recorded) bool { return e.Name == contract.EditBoot }) != 0 {
		return nil, errors.New("it does not start from the game's own start")
	}
	return replay.Entries, nil
}
