package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/ogkernel/ogkernel/configs"
	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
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
	if err = errors.Join(err, s.add(&wire.Report{Summary: unreported})); err != nil {
		panic(err)
	}
	return s
}

func (s *Summary) add(report *wire.Report) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Failed, s.lines = s.Failed || report.Failed, append(s.lines, report.Lines...)
	if len(report.Summary) == 0 {
		return nil
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(report.Summary))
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
	_ = s.add(&wire.Report{Summary: fields})
}

type pluginSummary struct {
	Slot     string `json:"slot"`
	Name     string `json:"name"`
	Version  string `json:"version"`
	PID      int32  `json:"pid"`
	Restarts uint32 `json:"restarts"`
}

func (s *Summary) finish(result loop.Result, err error, r *Run) {
	s.Err, s.Failed, s.Tick = err, s.Failed || err != nil, result.Tick
	plugins := []pluginSummary{}
	for _, p := range r.plugins() {
		if p.Pid != 0 {
			plugins = append(plugins, pluginSummary{p.Slot, p.Description.Name, p.Description.Version, p.Pid, p.Restarts})
		}
	}
	f := s.fields
	f["ticks"], f["tick"], f["hash"], f["netHash"], f["entities"] = result.Tick, result.Tick, loop.Hex(result.Hash), loop.Hex(result.NetHash), result.Entities
	f["advanceMs"], f["runtime"], f["warnings"], f["plugins"] = milliseconds(result.Advancing), runtime.Version(), r.log.Warnings(), plugins
	if r.manifest.Run.Ticks != nil {
		f["ticks"] = *r.manifest.Run.Ticks
	}
	if result.Quit {
		f["quit"] = true
	}
	if err != nil {
		f["errors"] = fault.List(err)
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
