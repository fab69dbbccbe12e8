package processes

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/logs"
	"github.com/ogkernel/ogkernel/kernel/internal/manifest"
)

// Target says how a slot that has a build key is built.
func Target(m *manifest.Manifest, slot *manifest.Slot) build.Target {
	return build.Target{Dir: slot.Build, Flags: slot.BuildFlags, Platform: m.Platform, Debug: slot.Debug}
}

// LinkedTarget says how all the slots are built into one program, which is their host.
func LinkedTarget(m *manifest.Manifest) (build.Target, error) {
	main, packages, err := m.Links()
	if err != nil {
		return build.Target{}, err
	}
	target := Target(m, main)
	target.Links = &build.Links{Host: "Link", MainSlot: main.Name, Packages: packages}
	if m.Platform == manifest.WebPlatform {
		target.Platform = "js-wasm"
		target.Links.Host = "LinkPage"
		if m.Run.Web {
			target.Links.Host = "LinkServedPage"
		}
	}
	return target, nil
}

// Build compiles a target if its sources have changed, and tells the log how a long build is going.
func Build(ctx context.Context, target build.Target, name string, log *logs.Log) (*build.Program, error) {
	return target.Build(ctx, func(elapsed time.Duration) {
		if seconds := int(elapsed.Seconds()); seconds%5 == 2 {
			log.Infof("building %s: %d s so far (a first build compiles its libraries too)", name, seconds)
		}
	})
}

// Rebuild implements [host.Launcher].
func (s *slot) Rebuild(ctx context.Context) error {
	if s.Build == "" {
		return nil
	}
	defer s.spans.Begin("build " + s.Name).End()
	program, err := Build(ctx, Target(s.manifest, s.Slot), s.Name, s.log)
	if err == nil {
		s.built.Store(program)
	}
	return err
}

// builtPath returns the path of the latest build: a restart is no reason to take up new code.
func (s *slot) builtPath(ctx context.Context) (string, error) {
	if s.built.Load() == nil {
		if err := s.Rebuild(ctx); err != nil {
			return "", err
		}
	}
	return s.built.Load().Path, nil
}
