package supervisor

import (
	"context"
	"time"

	"github.com/ogkernel/ogkernel/kernel/internal/build"
)

// Rebuild compiles a slot that has a build key, if its sources have changed.
func (s *Slot) Rebuild(ctx context.Context) (*build.Program, error) {
	defer s.spans.Begin("build " + s.Name).End()
	target := build.Target{Dir: s.Build, Flags: s.BuildFlags, Platform: s.manifest.Platform, Debug: s.Debug}
	why := ""
	if s.Program() == nil {
		why = " (a first build compiles its libraries too)"
	}
	program, err := target.Build(ctx, func(elapsed time.Duration) {
		if seconds := int(elapsed.Seconds()); seconds%5 == 2 {
			s.log.Infof("building %s: %d s so far%s", s.Name, seconds, why)
		}
	})
	if err == nil {
		s.program.Store(program)
	}
	return program, err
}

// Program returns the slot's latest build, if it has one.
func (s *Slot) Program() *build.Program { return s.program.Load() }

// built returns the path of the latest build: a restart is no reason to take up new code.
func (s *Slot) built(ctx context.Context) (path string, err error) {
	program := s.Program()
	if program == nil {
		if program, err = s.Rebuild(ctx); err != nil {
			return "", err
		}
	}
	return program.Path, nil
}
