// Package logline turns what a plugin prints into lines of the log.
package logline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"
)

const maxLine = 64 << 10

// Writer logs a plugin's output line by line.
type Writer struct {
	Log func(hclog.Level, string)
	// Claim, if set, may take a line or its end for itself.
	Claim   func(line string) (rest string, claimed bool)
	partial []byte
}

// Write implements [io.Writer].
func (w *Writer) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		w.partial = append(w.partial, part...)
		if part[len(part)-1] == '\n' || len(w.partial) >= maxLine {
			w.Flush()
		}
	}
	return len(p), nil
}

// Flush logs a line that has no end yet.
func (w *Writer) Flush() {
	line, claimed := strings.TrimRight(string(w.partial), "\r\n"), false
	w.partial = w.partial[:0]
	if w.Claim != nil {
		line, claimed = w.Claim(line)
	}
	if !claimed && line != "" && w.Log != nil {
		w.Log(parseLine(line))
	}
}

// parseLine reads hclog's JSON and "[WARN] ..." prefixes. Anything else is information.
func parseLine(line string) (hclog.Level, string) {
	var fields map[string]any
	if json.Unmarshal([]byte(line), &fields) == nil {
		name, _ := fields["@level"].(string)
		if level := hclog.LevelFromString(name); level != hclog.NoLevel {
			message := fmt.Sprint(fields["@message"])
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				if !strings.HasPrefix(key, "@") {
					message += fmt.Sprintf(" %s=%v", key, fields[key])
				}
			}
			return level, message
		}
	}
	if prefix, rest, ok := strings.Cut(line, "] "); ok && strings.HasPrefix(prefix, "[") {
		if level := hclog.LevelFromString(prefix[1:]); level != hclog.NoLevel {
			return level, rest
		}
	}
	return hclog.Info, line
}
