package run

import (
	"context"
	"encoding/json"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/ogkernel/ogkernel/internal/contract"
	"github.com/ogkernel/ogkernel/kernel/internal/loop"
	"github.com/ogkernel/ogkernel/kernel/internal/pump"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// reloader takes up new code and assets while the world goes on.
type reloader struct {
	run         *Run
	screen      screen
	reloading   sync.Mutex
	assetNotice bool // a broken asset is shown on the screen
}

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

// ReloadCode implements [host.Reloader].
func (d *reloader) ReloadCode(ctx context.Context, written time.Time) {
	if line, err := d.reload(ctx, written); err == nil {
		d.run.print(string(line))
	}
}

// reload swaps in the game as its sources are now. What goes wrong is shown on the screen, and the old code runs on.
func (d *reloader) reload(ctx context.Context, written time.Time) (json.RawMessage, error) {
	d.reloading.Lock()
	defer d.reloading.Unlock()
	report, err := d.swapGame(ctx, written)
	if err != nil {
		d.run.log.Errorf("the game was not reloaded:\n%v", err)
		d.run.announce(contract.EffectNotice, []byte(err.Error()))
		return nil, err
	}
	d.run.announce(contract.EffectNotice, nil)
	return json.Marshal(report)
}

// swapGame rebuilds the game, starts it beside the old one, and swaps the two between ticks.
func (d *reloader) swapGame(ctx context.Context, written time.Time) (reloadReport, error) {
	r, began := d.run, time.Now()
	if err := r.games.slot.Launcher.Rebuild(ctx); err != nil {
		return reloadReport{}, err
	}
	built := time.Now()
	next, err := r.games.launch(ctx)
	if err != nil {
		return reloadReport{}, err
	}
	retired := next
	defer func() { r.games.retire(ctx, retired) }()
	var moment contract.Moment
	answer, err := pump.Ask(context.WithoutCancel(ctx), r.pump, func() ([]byte, error) {
		if !r.loop.Settle() {
			return nil, pump.ErrNotYet
		}
		answer, err := r.loop.Adopt(next.Game())
		if err == nil {
			retired, moment = r.games.install(next), r.loop.Moment()
		}
		return answer, err
	})
	if err != nil {
		return reloadReport{}, err
	}
	report := reportOf(answer)
	report.Tick = moment.Tick
	report.MS, report.BuildMS = milliseconds(time.Since(built)), milliseconds(built.Sub(began))
	if !r.manifest.Run.Headless {
		d.screen.await(ctx, moment.Jumps)
	}
	report.LatencyMS = milliseconds(time.Since(written))
	return report, nil
}

// ReloadAssets tells presenters and the game of changed files, and shows what the game finds broken.
func (d *reloader) ReloadAssets(ctx context.Context, paths []string, written time.Time) {
	r, began := d.run, time.Now()
	data, _ := json.Marshal(paths)
	var tick uint64
	edited, over := pump.Ask(ctx, r.pump, func() (loop.Edited, error) {
		r.loop.Announce(contract.EffectAssets, data)
		tick = r.loop.Moment().Tick
		return r.loop.Edit(contract.EditAssets, data), nil
	})
	if over != nil || edited.Failed || fault.Code(edited.Err) == contract.CodeUnchanged {
		return
	}
	if edited.Err != nil {
		r.log.Errorf("%v", edited.Err)
		d.showBroken([]string{edited.Err.Error()})
		return
	}
	report := reportOf(edited.Result)
	var broken []string
	_ = json.Unmarshal(report.Warnings, &broken) // a game need not report
	d.showBroken(broken)
	report.Tick, report.Assets = tick, paths
	report.MS, report.LatencyMS = milliseconds(time.Since(began)), milliseconds(time.Since(written))
	line, _ := json.Marshal(report)
	r.print(string(line))
}

// showBroken puts assets' errors on the screen, or takes the last ones off it.
func (d *reloader) showBroken(errors []string) {
	if len(errors) > 0 || d.assetNotice {
		d.assetNotice = len(errors) > 0
		d.run.announce(contract.EffectNotice, []byte(strings.Join(errors, "\n")))
	}
}
