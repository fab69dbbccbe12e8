// Package processes is the host whose plugins are programs of their own, which it finds, builds and launches.
package processes

import (
	"context"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"

	"github.com/ogkernel/ogkernel/internal/goplugin/launcher"
	"github.com/ogkernel/ogkernel/internal/span"
	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/host"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// Host is the [host.Host] of processes.
type Host struct {
	manifest *manifest.Manifest
	log      *logs.Log
	game     *slot
}

// New returns the host for a manifest.
func New(m *manifest.Manifest, log *logs.Log) *Host { return &Host{manifest: m, log: log} }

// Launcher implements [host.Host].
func (h *Host) Launcher(spec *manifest.Slot, spans span.Recorder) host.Launcher {
	s := &slot{Slot: spec, manifest: h.manifest, log: h.log, spans: spans}
	if spec.Name == manifest.GameSlot {
		h.game = s
	}
	return s
}

// slot launches the processes of one slot.
type slot struct {
	*manifest.Slot
	manifest *manifest.Manifest
	log      *logs.Log
	spans    span.Recorder
	built    atomic.Pointer[build.Program]
}

// process is a launched program.
type process struct {
	*launcher.Process
	path string
}

func (p process) Origin() host.Origin {
	return host.Origin{Command: p.path, PID: p.PID, Protocol: p.Protocol}
}

// Launch implements [host.Launcher].
func (s *slot) Launch(ctx context.Context, program host.Program) (host.Plugin, error) {
	spec := launcher.Spec{
		Args:     program.Args,
		Dir:      s.manifest.Dir,
		Log:      func(level hclog.Level, line string) { s.log.Add(s.Name, level, line) },
		Patience: s.manifest.Deadlines(s.Slot).Patience,
	}
	for name, value := range s.Env {
		spec.Env = append(spec.Env, name+"="+value)
	}
	key, err := s.locate(ctx, program, &spec)
	if err != nil {
		return nil, s.manifest.Blame(err, s.Slot, key)
	}
	launched, err := launcher.Launch(ctx, spec)
	if err != nil {
		return nil, s.manifest.Blame(err, s.Slot, key)
	}
	return process{launched, spec.Path}, nil
}

// locate says in spec where a program is, and returns the slot's key that a failure would be due to.
func (s *slot) locate(ctx context.Context, program host.Program, spec *launcher.Spec) (key string, err error) {
	switch {
	case s.Attach != "" && !program.Fallback:
		s.log.Infof("waiting for plugin %s: start it with OG_ATTACH=%s", s.Name, s.Attach)
		spec.Attach = s.Attach
		return "attach", nil
	case program.Command == "":
		spec.Path, err = s.builtPath(ctx)
		return "build", err
	}
	spec.Path, err = launcher.Find(program.Command, s.manifest.Dir)
	if err != nil && s.manifest.Game.Build == "publish" {
		err = fault.New("plugin-missing", "this copy of the game has no %s", program.Command).
			Fix("unpack the whole archive again; if it is not in there, the game was bundled without it")
	}
	if err != nil || program.Fallback || s.SHA256 == "" {
		return "command", err
	}
	return "sha256", launcher.CheckPin(spec.Path, s.SHA256)
}
