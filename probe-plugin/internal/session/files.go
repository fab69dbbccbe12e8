package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/ogkernel/ogkernel/probe-plugin/internal/outdir"
)

// Files writes into the run's output folder, and lists what it wrote for the summary.
type Files struct {
	Written   []string
	Unchecked []string // what could not be written for want of a plugin, and why

	dir     outdir.Dir
	clock   *Clock
	written map[string]bool
}

func newFiles(dir string, clock *Clock) *Files {
	return &Files{
		Written: []string{}, Unchecked: []string{}, dir: outdir.Dir(dir), clock: clock, written: map[string]bool{},
	}
}

func (f *Files) index() {
	for _, path := range f.Written {
		f.written[path] = true
	}
}

// write stores a file, and returns its path.
func (f *Files) write(name string, data []byte) (string, error) {
	path, err := f.dir.Write(name, data)
	if err == nil && !f.written[path] {
		f.written[path] = true
		f.Written = append(f.Written, path)
	}
	return path, err
}

// name returns the path that a step gave, or else its action's default.
func (f *Files) name(action, given, extension string) string {
	return cmp.Or(given, fmt.Sprintf("%s-%06d.%s", action, f.clock.Status.Tick, extension))
}

// output writes a step's file.
func (f *Files) output(action, given, extension string, data []byte) error {
	_, err := f.write(f.name(action, given, extension), data)
	return err
}

func (f *Files) outputJSON(action, given string, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return f.output(action, given, "json", text.Bytes())
}

func (f *Files) skip(name, why string) { f.Unchecked = append(f.Unchecked, name+": "+why) }
