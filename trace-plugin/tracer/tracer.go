// Package tracer is the trace plugin: it streams a run's spans to a Chrome trace, and serves the profiler.
package tracer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/chrome"
	"github.com/ogkernel/ogkernel/trace-plugin/internal/profiler"
)

type config struct {
	File   string `json:"file" doc:"the Chrome trace to write; without one, only the profiler runs"`
	Append bool   `json:"append" doc:"continue the file, on its own origin"`
	MaxMB  int64  `json:"max_mb" doc:"the size past which records are counted and dropped"`
}

type tracer struct {
	config   config
	kernel   *plugins.Kernel
	profiler *profiler.Profiler
	writer   *chrome.Writer // nil without a file
	failure  error          // of writing, after which only the profiler runs
}

// New returns the trace plugin, to be served or linked.
func New() plugins.Plugin { return &tracer{config: config{MaxMB: 1024}} }

func (t *tracer) Info() plugins.Info {
	return plugins.Info{Name: "trace-plugin", Version: plugins.Version, Config: &t.config}
}

func (t *tracer) Start(_ context.Context, k *plugins.Kernel) error {
	t.kernel = k
	t.profiler = profiler.New(k.Settings.Started)
	if t.config.MaxMB < 1 || t.config.MaxMB > 1<<20 {
		return fault.New("trace-config", "max_mb is %d", t.config.MaxMB).Fix("use 1 to %d", 1<<20)
	}
	if t.config.File == "" {
		return nil
	}
	path, err := filepath.Abs(t.config.File)
	if err != nil {
		return t.unwritable(err)
	}
	t.config.File = path
	t.writer, err = chrome.Create(path, chrome.Options{
		Origin:   k.Settings.Started,
		Append:   t.config.Append || k.Restarts > 0,
		MaxBytes: t.config.MaxMB << 20,
	})
	return t.unwritable(err)
}

func (t *tracer) unwritable(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.At(t.config.File, 0)
	}
	return fault.New("trace-write", "the trace cannot be written: %w", err).At(t.config.File, 0).
		Fix("name another file, in a place with room")
}

func (t *tracer) Observe(_ context.Context, batch plugins.Spans) error {
	t.profiler.Add(batch.Records)
	if t.writer != nil && t.failure == nil {
		t.failure = t.writer.Write(batch.Records, batch.Dropped, batch.Tracks)
	}
	return nil
}

func (t *tracer) Stop(context.Context) (plugins.Report, error) {
	if t.writer == nil {
		return plugins.Report{}, nil
	}
	t.failure = cmp.Or(t.failure, t.writer.Close())
	if t.failure != nil {
		t.kernel.Log.Warn(t.unwritable(t.failure).Error())
	}
	if n := t.writer.Dropped(); n > 0 {
		t.kernel.Log.Warn(fault.New("trace-dropped", "%d records came too fast, or after the file was full", n).
			At(t.config.File, 0).Fix("trace fewer ticks, pace them with --realtime, or raise max_mb").Error())
	}
	return plugins.Report{Summary: map[string][]string{"outputs": {t.config.File}}, Failed: t.failure != nil}, nil
}

func (t *tracer) Methods() []plugins.Method {
	trace := func(frames []profiler.Frame) profiler.Trace { return profiler.NewTrace(frames, t.kernel.Settings.Game) }
	return []plugins.Method{
		report(t, "profile", "Where the time of the last 600 ticks went.", profiler.Summarise),
		report(t, "profile.export", "The last 600 ticks, each with its phases and systems.", profiler.NewExport),
		report(t, "profile.trace", "The last 600 ticks as a Chrome trace.", trace),
		plugins.NewAction("profile", "profile[:path]", "Writes where the time of the last 600 ticks went.",
			t.profileAction),
	}
}

func report[R any](t *tracer, name, doc string, of func([]profiler.Frame) R) plugins.Method {
	return plugins.NewMethod(name, doc, func(context.Context, struct{}) (R, error) {
		return of(t.profiler.Frames()), nil
	})
}

func (t *tracer) profileAction(_ context.Context, args []string) (plugins.Artifact, error) {
	data, err := json.MarshalIndent(profiler.Summarise(t.profiler.Frames()), "", "  ")
	return plugins.Artifact{Path: strings.Join(args, ":"), Extension: "json", Data: append(data, '\n')}, err
}
