package host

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

// lineWriter logs a plugin's output line by line.
type lineWriter struct {
	log func(hclog.Level, string)
	// claim, if set, may take a line or its end for itself.
	claim   func(line string) (rest string, claimed bool)
	partial []byte
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		if w.partial = append(w.partial, part...); part[len(part)-1] == '\n' || len(w.partial) >= maxLine {
			w.flush()
		}
	}
	return len(p), nil
}

func (w *lineWriter) flush() {
	line, claimed := strings.TrimRight(string(w.partial), "\r\n"), false
	if w.partial = w.partial[:0]; w.claim != nil {
		line, claimed = w.claim(line)
	}
	if !claimed && line != "" && w.log != nil {
		w.log(parseLine(line))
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
