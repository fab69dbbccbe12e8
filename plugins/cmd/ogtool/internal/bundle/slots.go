package bundle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/plugins/fault"
)

// addSlot copies what a slot needs, and rewrites it to use the copies.
func (j *Job) addSlot(ctx context.Context, name string, s *Slot) error {
	wanted := s.Enabled
	if name == "probe" {
		wanted = j.Probe
	}
	if !wanted {
		if name == "net" {
			fmt.Fprintln(j.Progress, "leaving out online play; add [plugins.net] to the manifest if the game has it")
		}
		*s = Slot{Command: s.Command}
		return nil
	}
	if name == "probe" {
		s.Enabled = false
		s.Config = nil
	}
	if name == "render" && s.Command == "render-gl" {
		s.Required = nil // as the kernel decides: only with a window
	}
	if err := j.addSlotProgram(ctx, name, s); err != nil {
		return err
	}
	var kept []string
	for _, fallback := range s.Fallback {
		command, err := j.addCommand(ctx, name, fallback)
		if err != nil {
			fmt.Fprintf(j.Progress, "a fallback is left out: %v\n", err)
			continue
		}
		kept = append(kept, command)
	}
	s.Fallback = kept
	return j.addFiles(name, s)
}

// addSlotProgram builds or copies the slot's own program.
func (j *Job) addSlotProgram(ctx context.Context, name string, s *Slot) error {
	if needsC(s.Command) && j.beside(s.Command) == "" {
		j.sdlSlots = append(j.sdlSlots, s)
	}
	if j.guests[name] != "" {
		s.Args = []string{s.Command}
		s.Command = j.programPath(j.executable(gameSlot))
		return nil
	}
	if s.Build == "" {
		command, err := j.addCommand(ctx, name, s.Command)
		s.Command = command
		return err
	}
	fmt.Fprintln(j.Progress, "building", name)
	built, err := j.Build(name, j.extrasFor(name))
	if err != nil {
		return err
	}
	s.Command = j.programPath(j.executable(name))
	s.SHA256 = ""
	return j.addProgram(built, s.Command)
}

// addFiles copies a slot's extra files, and the files among its arguments, to where they were beside the manifest.
func (j *Job) addFiles(name string, s *Slot) error {
	for i, file := range slices.Concat(s.Files, s.Args) {
		from := filepath.Join(j.Manifest.Dir, file)
		info, err := os.Stat(from)
		isArgument := i >= len(s.Files)
		if isArgument && (err != nil || info.IsDir()) {
			continue
		}
		if err != nil || !filepath.IsLocal(file) {
			return fault.New("bundle-file", "plugin %s: %s is not a file or folder inside the manifest's folder",
				name, file).
				At(j.Manifest.Path, 0).Fix("put it there, and name it from there")
		}
		if err := j.copy(from, file); err != nil {
			return err
		}
	}
	return nil
}
