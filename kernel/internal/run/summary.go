package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/journal"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Summary is how a run went: the kernel's account, merged with its plugins' reports.
type Summary struct {
	// Err is why the run failed. It may also have Failed by a plugin's report alone.
	Err    error
	Failed bool
	Tick   uint64 // where it ended

	mu     sync.Mutex
	fields map[string]any
	lines  []string
}

func newSummary() *Summary {
	s := &Summary{fields: map[string]any{}}
	unreported, err := configs.Files.ReadFile("summary.json")
	if err := errors.Join(err, s.add(contract.Report{Summary: json.RawMessage(unreported)})); err != nil {
		panic(err)
	}
	return s
}

func (s *Summary) add(report contract.Report) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Failed = s.Failed || report.Failed
	s.lines = append(s.lines, report.Lines...)
	text, _ := report.Summary.(json.RawMessage)
	if len(text) == 0 {
		return nil
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return fault.New("plugin-report", "its summary is no JSON object: %w", err)
	}
	for key, value := range fields {
		before, isList := s.fields[key].([]any)
		if more, ok := value.([]any); isList && (ok || value == nil) {
			value = append(before, more...)
		}
		s.fields[key] = value
	}
	return nil
}

func (s *Summary) addOutput(path string) {
	fields, _ := json.Marshal(map[string][]string{"outputs": {path}})
	_ = s.add(contract.Report{Summary: json.RawMessage(fields)})
}

type pluginSummary struct {
	Slot     string `json:"slot"`
	Name     string `json:"name"`
	Version  string `json:"version"`
	PID      int    `json:"pid"`
	Restarts int    `json:"restarts"`
}

// ending is the kernel's own account of a run.
type ending struct {
	contract.Hashed
	asked     *uint64 // the last tick, if the manifest names one
	advancing time.Duration
	quit      bool
	err       error
	plugins   []contract.Agreement
	warnings  []string
}

func (s *Summary) finish(end ending) {
	s.Err, s.Tick = end.err, end.Tick
	s.Failed = s.Failed || end.err != nil
	plugins := []pluginSummary{}
	for _, p := range end.plugins {
		if p.PID != 0 {
			plugins = append(plugins, pluginSummary{p.Slot, p.Name, p.Version, p.PID, p.Restarts})
		}
	}
	maps.Copy(s.fields, map[string]any{
		"ticks":     *cmp.Or(end.asked, &end.Tick),
		"tick":      end.Tick,
		"hash":      journal.Hex(end.Hash),
		"netHash":   journal.Hex(end.NetHash),
		"entities":  end.Entities,
		"advanceMs": milliseconds(end.advancing),
		"runtime":   runtime.Version(),
		"warnings":  end.warnings,
		"plugins":   plugins,
	})
	if end.quit {
		s.fields["quit"] = true
	}
	if end.err != nil {
		s.fields["errors"] = fault.List(end.err)
	}
}

// Write writes the summary as one line of JSON, or for people.
func (s *Summary) Write(w io.Writer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(s.fields)
	}
	text := fmt.Appendf(nil, "tick %v hash %v entities %v\n", s.fields["tick"], s.fields["hash"], s.fields["entities"])
	for _, line := range s.lines {
		text = fmt.Appendln(text, line)
	}
	_, err := w.Write(text)
	return err
}
