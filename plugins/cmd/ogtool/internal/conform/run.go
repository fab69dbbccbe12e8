package conform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ogkernel/ogkernel/internal/contract"
)

// inRun checks the rules that need a kernel.
func (t *trial) inRun(ctx context.Context) {
	slot := t.Report.Slot
	if slot != "game" && !t.linked {
		var plain struct{ Hash string }
		without := t.slots(nil)
		without[slot] = table{"enabled": false, "command": "none"}
		t.play(ctx, without, &plain, "--ticks", fmt.Sprint(firstTicks))
		t.plainHash = plain.Hash
	}
	slots := t.slots(nil)
	slots["driver"] = t.part("driver", DriverArgument)
	slots["driver"]["config"] = table{"slot": slot, "hash": t.plainHash}
	if slot == "game" {
		slots[slot]["required"] = false // so that the kernel replaces it
	}
	var summary struct{ Conform []Verdict }
	exit := t.play(ctx, slots, &summary)
	if summary.Conform == nil {
		t.judge("start", fmt.Errorf("the run did not begin:\n%s", exit.Log))
		return
	}
	before := t.Failed
	for _, v := range summary.Conform {
		if v.Failure == "" {
			t.judge(v.Rule, nil)
		} else {
			t.judge(v.Rule, fmt.Errorf("%s\n%s", v.Failure, exit.Log))
		}
	}
	if t.Failed == before {
		t.judge("shutdown", wantStatus(0, exit))
	}
	if !t.linked { // each of these would be another program to link
		t.outputs(ctx)
	}
}

// outputs checks what a standard slot must produce.
func (t *trial) outputs(ctx context.Context) {
	switch t.Report.Slot {
	case "audio":
		t.judge("audio-file", t.writesWAV(ctx))
	case "probe":
		t.judge("probe-script", t.runsScripts(ctx))
	case "trace":
		t.judge("trace-file", t.writesTrace(ctx))
	case "net":
		if t.described.Plays(contract.Pace) {
			t.judge("net-role", nil)
		} else {
			t.judge("net-role", errors.New("it has not the pace role"))
		}
	}
}

// output plays a second with a config key that names a file, and returns the file.
func (t *trial) output(ctx context.Context, key, name string) ([]byte, error) {
	path := filepath.Join(t.dir, name)
	if err := wantStatus(0, t.play(ctx, t.slots(table{key: path}), &struct{}{}, "--ticks", "60")); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (t *trial) writesWAV(ctx context.Context) error {
	file, err := t.output(ctx, "sink", "sink.wav")
	if err != nil {
		return err
	}
	return isTone(file, 1)
}

func (t *trial) writesTrace(ctx context.Context) error {
	file, err := t.output(ctx, "file", "trace.json")
	type event struct{ Name, Ph string }
	var trace struct{ TraceEvents []event }
	err = errors.Join(err, json.Unmarshal(file, &trace))
	if err == nil && !slices.Contains(trace.TraceEvents, event{slideSystem, "X"}) {
		return fmt.Errorf("it has no span called %q", slideSystem)
	}
	return err
}

func (t *trial) runsScripts(ctx context.Context) error {
	for want, script := range []string{"1:expect:state:ticks==60", "1:expect:state:ticks==61"} {
		exit := t.play(ctx, t.slots(table{"commands": script}), &struct{}{}, "--ticks", "90")
		if err := wantStatus(want, exit); err != nil {
			return fmt.Errorf("%s: %w", script, err)
		}
	}
	return nil
}
