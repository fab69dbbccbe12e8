package run

import (
	"context"
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ogkernel/ogkernel/kernel/internal/build"
	"github.com/ogkernel/ogkernel/kernel/internal/watch"
	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// reloadReport is the JSON line of a reload. The lists are the game's.
type reloadReport struct {
	Tick     uint64          `json:"tick"`
	MS       float64         `json:"ms"` // from the built program to the swap
	Migrated json.RawMessage `json:"migrated"`
	Dropped  json.RawMessage `json:"dropped"`
	Warnings json.RawMessage `json:"warnings"`
	BuildMS  float64         `json:"buildMs"`
	// LatencyMS is from the write to the first new frame, or to the swap when nothing draws.
	LatencyMS float64  `json:"latencyMs"`
	Assets    []string `json:"assets,omitempty"` // when it is they, and not the code, that changed
}

// reportOf starts a report from the game's answer.
func reportOf(answer []byte) reloadReport {
	var report reloadReport
	_ = json.Unmarshal(answer, &report) // a game need not report
	for _, list := range []*json.RawMessage{&report.Migrated, &report.Dropped, &report.Warnings} {
		if *list == nil {
			*list = json.RawMessage("[]")
		}
	}
	return report
}

func milliseconds(d time.Duration) float64 { return math.Round(float64(d.Microseconds())/10) / 100 }

// reload rebuilds the game, starts it beside the old one, and swaps the two between
// ticks. What goes wrong is shown on the screen, and the old code runs on.
func (r *Run) reload(ctx context.Context, written *time.Time) (line []byte, err error) {
	r.games.reloading.Lock()
	defer r.games.reloading.Unlock()
	defer func() {
		var notice []byte
		if err != nil {
			r.log.Errorf("the game was not reloaded:\n%v", err)
			notice = []byte(err.Error())
		}
		r.loop.Announce(plugins.EffectNotice, notice)
	}()
	began := time.Now()
	if written == nil {
		written = &began
	}
	if s := r.slots[0]; s.Build != "" {
		if _, err := s.Rebuild(ctx); err != nil {
			return nil, err
		}
	}
	built := time.Now()
	g, err := r.launchGame(ctx)
	if err != nil {
		return nil, err
	}
	retired := g
	adopted, err := r.loop.Adopt(context.WithoutCancel(ctx), g.Game, func() { retired = r.install(g) })
	defer func() {
		r.slots[0].catchUp(ctx, retired.instance) // it may have a save to write
		retired.retire()
	}()
	if err != nil {
		return nil, err
	}
	report := reportOf(adopted.Report)
	report.Tick, report.MS, report.BuildMS = adopted.Tick, milliseconds(time.Since(built)), milliseconds(built.Sub(began))
	if !r.manifest.Run.Headless {
		r.frames.await(ctx, adopted.Jumps)
	}
	report.LatencyMS = milliseconds(time.Since(*written))
	return json.Marshal(report)
}

// watch reloads code and assets as they are saved.
func (r *Run) watch(ctx context.Context) {
	w, err := watch.New(r.manifest.Game.Assets)
	if err != nil {
		r.log.Warnf("cannot watch for changes: %v", err)
		return
	}
	defer w.Close()
	for {
		isCode := r.watchCode(w)
		change, ok := w.Next(ctx)
		if !ok {
			return
		}
		var assets []string
		for _, path := range change.Paths {
			if name, inside := w.Inside(path); inside && !isCode(path) {
				assets = append(assets, name)
			}
		}
		if slices.ContainsFunc(change.Paths, isCode) {
			if line, err := r.reload(ctx, &change.Since); err == nil {
				r.print(string(line))
			}
		}
		if assets != nil {
			r.reloadAssets(ctx, assets, change.Since)
		}
	}
}

// watchCode watches the game's sources, or else its program, and returns a test for them.
func (r *Run) watchCode(w *watch.Watcher) (isCode func(path string) bool) {
	program := r.slots[0].Program()
	if program == nil {
		program = &build.Program{Files: []string{r.slots[0].Info().Command}}
	}
	for _, file := range program.Files {
		w.Add(filepath.Dir(file))
	}
	return func(path string) bool {
		return slices.Contains(program.Files, path) || build.IsSource(filepath.Base(path)) && slices.Contains(program.Folders, filepath.Dir(path))
	}
}

// reloadAssets tells presenters and the game of changed files, and shows what the game finds broken.
func (r *Run) reloadAssets(ctx context.Context, paths []string, written time.Time) {
	began := time.Now()
	data, _ := json.Marshal(paths)
	r.loop.Announce(plugins.EffectAssets, data)
	answer, err := r.loop.Edit(ctx, plugins.EditAssets, data)
	status, over := r.loop.Status(ctx, false)
	if over != nil || fault.Code(err) == plugins.CodeGameFailed {
		return
	}
	report := reportOf(answer.GetData())
	var broken []string
	if _ = json.Unmarshal(report.Warnings, &broken); err != nil {
		r.log.Errorf("%v", err)
		broken = []string{err.Error()}
	}
	if len(broken) > 0 || r.games.assetNotice {
		r.games.assetNotice = len(broken) > 0
		r.loop.Announce(plugins.EffectNotice, []byte(strings.Join(broken, "\n")))
	}
	if err == nil {
		report.Tick, report.Assets = status.Tick, paths
		report.MS, report.LatencyMS = milliseconds(time.Since(began)), milliseconds(time.Since(written))
		line, _ := json.Marshal(report)
		r.print(string(line))
	}
}
