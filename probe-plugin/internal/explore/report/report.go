// Package report writes the static page that shows where a search has been, and what it found.
package report

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/internal/atomicfile"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/job"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/explore/search"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/page"
	"github.com/ogkernel/ogkernel/probe-plugin/internal/script"
)

//go:embed index.html map.svg
var sources embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"style": page.Style}).ParseFS(sources, "*"))

// Report is all that the page shows.
type Report struct {
	Game, Goal   string
	Ticks, Cells int
	Elapsed      time.Duration
	Exhibits     []Exhibit // the goal first, if it was reached
	Maps         []*Map

	// What was never reached.
	Events, Widgets   []string
	Code              []Lines
	Blocks, BlocksRun int
}

// Exhibit is the goal or a finding. Its files are beside the page.
type Exhibit struct {
	Name, Message string
	IsGoal        bool
	Steps         []script.Step
	Way           []search.Waypoint
	Replay        string
	Strip         []Frame
	NoStrip       string // why the strip is missing, or stops short
}

// Frame is a picture of a film strip.
type Frame struct {
	File string
	Tick uint64
}

// Lines is a stretch of the game's code.
type Lines struct {
	job.Block
	Text string // of its start
}

// Quote returns a block with its first lines, under another name for its file.
func Quote(block job.Block, name string) Lines {
	const most = 6
	source, _ := os.ReadFile(block.File) // without it, the place is still of use
	lines := strings.Split(strings.ReplaceAll(string(source), "\r", ""), "\n")
	lines = lines[min(block.First-1, len(lines)):min(block.Last, len(lines))]
	if len(lines) > most {
		lines = append(lines[:most-1], lines[0][:indentOf(lines[0])]+"…")
	}
	if len(lines) > 0 {
		indent := lines[0][:indentOf(lines[0])]
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, indent)
		}
	}
	block.File = name
	return Lines{block, strings.Join(lines, "\n")}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// Reached reports whether the goal was.
func (r Report) Reached() bool { return len(r.Exhibits) > 0 && r.Exhibits[0].IsGoal }

// Findings returns the exhibits of faults.
func (r Report) Findings() []Exhibit {
	return slices.DeleteFunc(slices.Clone(r.Exhibits), func(e Exhibit) bool { return e.IsGoal })
}

// Write writes index.html and map.svg into a folder.
func (r Report) Write(dir string) error {
	return errors.Join(render(dir, "index.html", r), render(dir, "map.svg", newAtlas(r.Maps)))
}

func render[Data Report | atlas](dir, name string, data Data) error {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		return err
	}
	return atomicfile.Put(filepath.Join(dir, name), text.Bytes())
}
