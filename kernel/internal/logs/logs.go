// Package logs is the run's one log: every line tagged with its slot, written to
// standard error, and remembered for plugins and the summary.
package logs

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/internal/logline"
)

const (
	keptLines    = 500
	keptWarnings = 200
)

// Kernel is the tag of the kernel's own lines.
const Kernel = "kernel"

// Log is safe for concurrent use.
type Log struct {
	out hclog.Logger

	mu       sync.Mutex
	lines    []contract.LogLine
	count    uint64
	warnings []string
}

// New returns a log that writes lines from a level up.
func New(w io.Writer, level string) *Log {
	options := &hclog.LoggerOptions{Output: w, Level: hclog.LevelFromString(level), TimeFormat: "15:04:05.000"}
	return &Log{out: hclog.New(options)}
}

// Untimed returns a log whose lines are the same in every run.
func Untimed(w io.Writer) *Log {
	return &Log{out: hclog.New(&hclog.LoggerOptions{Output: w, DisableTime: true})}
}

// For returns the logger of a plugin in this process, whose lines arrive as another process's would.
func (l *Log) For(slot string) hclog.Logger {
	lines := &logline.Writer{Log: func(level hclog.Level, line string) { l.Add(slot, level, line) }}
	return hclog.New(&hclog.LoggerOptions{Output: lines, Level: hclog.Debug, JSONFormat: true, DisableTime: true})
}

// Add logs a line for a slot.
func (l *Log) Add(slot string, level hclog.Level, line string) {
	l.out.Named(slot).Log(level, line)
	if level < hclog.Info {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count++
	kept := l.lines[max(len(l.lines)+1-keptLines, 0):]
	l.lines = append(kept, contract.LogLine{Seq: l.count, Slot: slot, Level: level.String(), Message: line})
	if level == hclog.Warn && len(l.warnings) < keptWarnings && !slices.Contains(l.warnings, line) {
		l.warnings = append(l.warnings, line)
	}
}

// Debugf logs a detail of the kernel's.
func (l *Log) Debugf(format string, args ...any) {
	l.Add(Kernel, hclog.Debug, fmt.Sprintf(format, args...))
}

// Infof logs news of the kernel's.
func (l *Log) Infof(format string, args ...any) {
	l.Add(Kernel, hclog.Info, fmt.Sprintf(format, args...))
}

// Warnf logs something that went wrong without ending the run.
func (l *Log) Warnf(format string, args ...any) {
	l.Add(Kernel, hclog.Warn, fmt.Sprintf(format, args...))
}

// Errorf logs a failure.
func (l *Log) Errorf(format string, args ...any) {
	l.Add(Kernel, hclog.Error, fmt.Sprintf(format, args...))
}

// After returns the remembered lines that follow a sequence number.
func (l *Log) After(seq uint64) []contract.LogLine {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(l.lines), func(line contract.LogLine) bool { return line.Seq <= seq })
}

// Warnings returns the distinct warnings so far.
func (l *Log) Warnings() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return append([]string{}, l.warnings...)
}
