package supervisor

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Find returns the path of a program: beside the manifest (in dir), beside this
// program, or on the PATH.
func Find(command, dir string) (string, error) {
	places := []string{command}
	if !filepath.IsAbs(command) {
		places = []string{filepath.Join(dir, command), filepath.Join(filepath.Dir(build.Self()), command)}
		if filepath.Base(command) == command {
			places = append(places, command)
		}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fault.New("plugin-missing", "there is no program %q", command).
		Fix("correct the name, or put the program beside the manifest, beside ogkernel or on the PATH (`make build` builds the engine's own)")
}

// program is one way to fill a slot.
type program struct {
	command  string // empty for the slot's build or attach
	args     []string
	fallback bool
}

func programsOf(spec *manifest.Slot) []program {
	programs := []program{{command: spec.Command, args: spec.Args}}
	for _, command := range spec.Fallback {
		programs = append(programs, program{command: command, fallback: true})
	}
	return programs
}

// Instance is one process in a slot.
type Instance struct {
	*host.Process
	Command string
	// Config is the slot's config as JSON, checked against what the process declares.
	Config []byte

	program program
	failure chan error
}

// Fail has the supervisor replace a process that has broken the contract.
func (i *Instance) Fail(err error) {
	select {
	case i.failure <- err:
	default:
	}
}

// errConfig marks a mistake in the manifest, which no fallback should hide.
type errConfig struct{ error }

func (e errConfig) Unwrap() error { return e.error }

// launch starts a program and negotiates with it.
func (s *Slot) launch(ctx context.Context, p program) (*Instance, error) {
	spec := host.Spec{Args: p.args, Dir: s.manifest.Dir, Log: func(level hclog.Level, line string) { s.log.Add(s.Name, level, line) }}
	for name, value := range s.Env {
		spec.Env = append(spec.Env, name+"="+value)
	}
	key, err := "command", error(nil)
	switch own := !p.fallback && p.command == s.Command; {
	case own && s.Attach != "":
		key, spec.Attach = "attach", s.Attach
		s.log.Infof("waiting for plugin %s: start it with OG_ATTACH=%s", s.Name, s.Attach)
	case p.command == "":
		key = "build"
		spec.Path, err = s.built(ctx)
	default:
		if spec.Path, err = Find(p.command, s.manifest.Dir); err == nil && own && s.SHA256 != "" {
			key, err = "sha256", checkPin(spec.Path, s.SHA256)
		}
	}
	i := &Instance{Command: spec.Path, program: p, failure: make(chan error, 1)}
	if err == nil {
		i.Process, err = host.Launch(ctx, spec)
	}
	if err != nil {
		return nil, s.blame(err, key)
	}
	if i.Config, err = s.manifest.ConfigFor(s.Slot, i.Description.Config); err != nil && !p.fallback {
		i.Kill()
		return nil, errConfig{err}
	}
	return i, nil
}

func checkPin(path, want string) error {
	data, err := os.ReadFile(path)
	if sum := sha256.Sum256(data); err == nil && !strings.EqualFold(hex.EncodeToString(sum[:]), want) {
		return fault.New("plugin-checksum", "%s has SHA-256 %x, which is not the pinned one", path, sum).
			Fix("restore the pinned program or, if you trust this one, pin it")
	}
	return err
}

// blame names the slot in faults that have no place of their own, and places them at its key.
func (s *Slot) blame(err error, key string) error {
	var all []error
	for _, e := range fault.List(err) {
		if e.File == "" {
			e.Message = "plugin " + s.Name + ": " + e.Message
			e = s.manifest.Locate(e, "plugins", s.Name, key)
		}
		all = append(all, e)
	}
	return errors.Join(all...)
}
