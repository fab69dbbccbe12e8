// Package playfile writes playtests that a person can read, from what a run's journal holds. It needs no
// running game.
package playfile

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

// File is a playtest to write. Keys that are zero are left out.
type File struct {
	Comment     string        `toml:"-"` // goes at the top
	Name        string        `toml:"name,omitempty"`
	From        string        `toml:"from,omitempty"`
	Seed        *uint64       `toml:"seed"`
	Size        string        `toml:"size,omitempty"`
	Locale      string        `toml:"locale,omitempty"`
	Clock       *int64        `toml:"clock"`
	Runs        int           `toml:"runs,omitzero"`
	Set         []string      `toml:"set,omitempty"`
	Setup       []string      `toml:"setup,omitempty"`
	Goal        string        `toml:"goal,omitempty"`
	SearchTicks int           `toml:"search_ticks,omitzero"`
	Steps       []script.Step `toml:"-"`
}

// Text returns the file's TOML, with a step on each line.
func (f File) Text() ([]byte, error) {
	var text bytes.Buffer
	for line := range strings.Lines(f.Comment) {
		fmt.Fprintln(&text, strings.TrimSpace("# "+strings.Map(printable, line)))
	}
	text.WriteString("version = 1\n")
	if err := toml.NewEncoder(&text).Encode(f); err != nil {
		return nil, err
	}
	if len(f.Steps) > 0 {
		fmt.Fprintf(&text, "commands = %s\n", Commands(f.Steps))
	}
	return text.Bytes(), nil
}

// Commands returns steps as a TOML string, with a step on each line if a literal string can hold them.
func Commands(steps []script.Step) string {
	commands := script.Format(steps)
	if strings.Contains(commands, "'''") || strings.ContainsFunc(strings.ReplaceAll(commands, "\n", ""), isControl) {
		quoted, _ := toml.Marshal(commands) // any string encodes
		return string(quoted)
	}
	return "'''\n" + commands + "'''"
}

func isControl(r rune) bool { return r < ' ' || r == 0x7f }

func printable(r rune) rune {
	if isControl(r) {
		return ' '
	}
	return r
}

// Write writes the file atomically, and makes its folder if need be.
func (f File) Write(path string) error {
	text, err := f.Text()
	if err != nil {
		return err
	}
	return atomicfile.Put(path, text)
}
