package wire

import (
	"encoding/json"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/span"
)

// RegionOf encodes memory that another process can map, and gives nil for any other.
func RegionOf(m contract.Memory) *Region {
	if m.Name == "" {
		return nil
	}
	return &Region{Name: m.Name, Size: uint64(len(m.Bytes))}
}

// StartRequestOf encodes a start, without a game's mailbox.
func StartRequestOf(s contract.Start) *StartRequest {
	return &StartRequest{
		Slot:     s.Slot,
		Config:   s.Config,
		Settings: settingsOf(s.Settings),
		Restarts: uint32(s.Restarts),
		Cursor:   s.Cursor,
		Track:    uint32(s.Track),
		Spans:    RegionOf(s.Spans),
		World:    RegionOf(s.World),
		Effects:  s.Effects,
		Profile:  s.Profile,
	}
}

// Plain decodes a start, without its memory, which has yet to be mapped.
func (r *StartRequest) Plain() contract.Start {
	return contract.Start{
		Slot:     r.Slot,
		Config:   r.Config,
		Settings: r.Settings.plain(),
		Restarts: int(r.Restarts),
		Cursor:   r.Cursor,
		Track:    span.Track(r.Track),
		Effects:  r.Effects,
		Profile:  r.Profile,
	}
}

func settingsOf(s contract.Settings) *Settings {
	return &Settings{
		EngineVersion: s.EngineVersion, Game: Text(s.Game), Build: s.Build, Started: int64(s.Started),
		Dir: s.Dir, Assets: s.Assets, Out: s.Out, Scene: s.Scene, Store: s.Store,
		TickRate: uint32(s.TickRate), Seed: s.Seed, Width: uint32(s.Width), Height: uint32(s.Height),
		Headless: s.Headless, Paced: s.Paced, Live: s.Live, Replay: s.Replay, Verify: s.Verify, Watch: s.Watch,
		Ticks: s.Ticks, Clock: s.Clock, Locale: s.Locale, Lanes: uint32(s.Lanes),
	}
}

func (s *Settings) plain() contract.Settings {
	if s == nil {
		return contract.Settings{}
	}
	return contract.Settings{
		EngineVersion: s.EngineVersion, Game: s.Game, Build: s.Build, Started: span.Time(s.Started),
		Dir: s.Dir, Assets: s.Assets, Out: s.Out, Scene: s.Scene, Store: s.Store,
		TickRate: int(s.TickRate), Seed: s.Seed, Width: int(s.Width), Height: int(s.Height),
		Headless: s.Headless, Paced: s.Paced, Live: s.Live, Replay: s.Replay, Verify: s.Verify, Watch: s.Watch,
		Ticks: s.Ticks, Clock: s.Clock, Locale: s.Locale, Lanes: int(s.Lanes),
	}
}

// StartedOf encodes the answer to a start.
func StartedOf(s contract.Started) *Started {
	return &Started{
		Methods: Each(s.Methods, methodOf), Exact: s.Exact, Boot: s.Boot, Systems: s.Systems,
		Layout: s.Layout,
	}
}

// Plain decodes the answer to a start.
func (s *Started) Plain() contract.Started {
	return contract.Started{
		Methods:  Each(s.GetMethods(), (*Method).plain),
		Exact:    s.GetExact(),
		Attached: contract.Attached{Boot: s.GetBoot(), Systems: s.GetSystems()},
		Layout:   s.GetLayout(),
	}
}

// ReportOf encodes a report whose summary is JSON already.
func ReportOf(r contract.Report) *Report {
	summary, _ := r.Summary.(json.RawMessage)
	return &Report{Summary: summary, Lines: Each(r.Lines, Text), Failed: r.Failed}
}

// Plain decodes a report.
func (r *Report) Plain() contract.Report {
	return contract.Report{Summary: json.RawMessage(r.GetSummary()), Lines: r.GetLines(), Failed: r.GetFailed()}
}
