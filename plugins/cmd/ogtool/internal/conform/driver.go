package conform

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"time"

	audiocalls "github.com/ogkernel/ogkernel/internal/audio/calls"
	"github.com/ogkernel/ogkernel/plugins"
)

const firstTicks = 60

// driver is the control plugin that puts the subject through a run. It stops at
// the first rule that fails, since the later ones would fail with it.
type driver struct {
	config struct {
		Slot string `json:"slot"`
		Hash string `json:"hash"` // at firstTicks, without the subject
	}
	kernel   *plugins.Kernel
	done     chan struct{}
	restarts int // that the driver has caused
	verdicts []Verdict
}

func (d *driver) Info() plugins.Info {
	return plugins.Info{
		Name: "conform", Version: plugins.Version, Config: &d.config, Roles: []plugins.Role{plugins.Control},
	}
}

func (d *driver) Start(ctx context.Context, k *plugins.Kernel) error {
	d.kernel, d.done = k, make(chan struct{})
	_, err := k.Hold(ctx, 0, nil)
	go func() {
		defer close(d.done)
		d.drive(ctx)
		_ = k.Quit(ctx)
	}()
	return err
}

func (d *driver) Stop(context.Context) (plugins.Report, error) {
	<-d.done
	return plugins.Report{Summary: map[string][]Verdict{"conform": d.verdicts}}, nil
}

type rule struct {
	name  string
	check func(context.Context) error
}

func (d *driver) drive(ctx context.Context) {
	rules := []rule{
		{"start", d.running},
		{"ticks", d.ticks},
		{"restore", d.restore},
		{"deadlines", d.deadlines},
		{"restart", d.restart},
	}
	switch d.config.Slot {
	case "game":
		rules = append(rules, rule{"game-repeats", d.repeats})
	case "render":
		rules = append(rules, rule{"render-frame", d.draws})
	case "audio":
		rules = append(rules, rule{"audio-listen", d.sounds})
	}
	for _, r := range rules {
		ctx, cancel := context.WithTimeout(ctx, 2*answerLimit)
		err := r.check(ctx)
		if err == nil {
			err = d.running(ctx)
		}
		cancel()
		if err != nil {
			d.verdicts = append(d.verdicts, Verdict{Rule: r.name, Failure: err.Error()})
			return
		}
		d.verdicts = append(d.verdicts, Verdict{Rule: r.name})
	}
}

func (d *driver) subject(ctx context.Context) (plugins.Slot, error) {
	slots, err := d.kernel.Plugins(ctx)
	if err != nil {
		return plugins.Slot{}, fmt.Errorf("it did not run in time: %w", err)
	}
	return slots[slices.IndexFunc(slots, func(s plugins.Slot) bool { return s.Slot == d.config.Slot })], nil
}

// running waits until the subject runs, and has taken in all that it was sent. It
// must have been restarted only when it was killed.
func (d *driver) running(ctx context.Context) error {
	for settled := 0; settled < 3; time.Sleep(20 * time.Millisecond) {
		switch s, err := d.subject(ctx); {
		case err != nil:
			return err
		case s.Restarts > d.restarts || s.State == "stopped":
			return errors.New("it died, hung or answered with an error")
		case s.Restarts == d.restarts && s.State == "running":
			settled++
		}
	}
	return nil
}

// advance runs ticks and returns the hash after them.
func (d *driver) advance(ctx context.Context, ticks uint64) (string, error) {
	if _, err := d.kernel.Advance(ctx, ticks, false); err != nil {
		return "", fmt.Errorf("the ticks did not run: %w", err)
	}
	hash, _, err := d.kernel.Hashes(ctx)
	return fmt.Sprintf("%016x", hash), err
}

func (d *driver) ticks(ctx context.Context) error {
	hash, err := d.advance(ctx, firstTicks)
	if err == nil && d.config.Hash != "" && hash != d.config.Hash {
		return fmt.Errorf("the hash is %s with it, and %s without", hash, d.config.Hash)
	}
	return err
}

// detour runs some ticks, and comes back by a restore.
func (d *driver) detour(ctx context.Context) (hash string, _ error) {
	_, snapshotErr := d.kernel.Snapshot(ctx, "conform")
	hash, err := d.advance(ctx, 20)
	_, restoreErr := d.kernel.Restore(ctx, "conform")
	return hash, errors.Join(snapshotErr, err, restoreErr)
}

func (d *driver) restore(ctx context.Context) error {
	_, err := d.detour(ctx)
	_, again := d.advance(ctx, 10)
	return errors.Join(err, again)
}

func (d *driver) deadlines(ctx context.Context) error {
	s, err := d.subject(ctx)
	for _, m := range s.Methods {
		ctx, cancel := context.WithTimeout(ctx, answerLimit)
		_ = d.kernel.Call(ctx, m.Name, "nonsense", nil) // it may well refuse
		if late := ctx.Err(); late != nil {
			err = fmt.Errorf("%s did not answer in %v", m.Name, answerLimit)
		}
		cancel()
		if err != nil {
			break
		}
	}
	return err
}

func (d *driver) restart(ctx context.Context) error {
	s, err := d.subject(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(d.replace(ctx, s), d.running(ctx)); err != nil {
		return err
	}
	_, err = d.advance(ctx, 10)
	return err
}

// replace kills the subject's process or, if that is this one, has the kernel make the subject anew.
func (d *driver) replace(ctx context.Context, s plugins.Slot) error {
	switch linked := s.PID == os.Getpid(); {
	case linked && s.Slot == "game":
		return second(d.kernel.Reload(ctx))
	case linked:
		return d.kernel.Swap(ctx, s.Slot, "")
	}
	process, err := os.FindProcess(s.PID)
	if err != nil {
		return err
	}
	d.restarts++
	return process.Kill()
}

func (d *driver) repeats(ctx context.Context) error {
	want, err := d.detour(ctx)
	if err != nil {
		return err
	}
	for _, how := range []rule{
		{"a restore", func(ctx context.Context) error { return second(d.advance(ctx, 20)) }},
		{"a seek", func(ctx context.Context) error {
			at, err := d.kernel.Status(ctx)
			_, backErr := d.kernel.Seek(ctx, at.First, false)
			_, forwardErr := d.kernel.Seek(ctx, at.Last, true)
			return errors.Join(err, backErr, forwardErr)
		}},
		{"a reload", func(ctx context.Context) error { return second(d.kernel.Reload(ctx)) }},
	} {
		err := how.check(ctx)
		if got, hashErr := d.advance(ctx, 0); errors.Join(err, hashErr) != nil || got != want {
			return errors.Join(err, hashErr, fmt.Errorf("after %s the hash is %s, not %s", how.name, got, want))
		}
	}
	return nil
}

func second[T any](_ T, err error) error { return err }

func (d *driver) draws(ctx context.Context) error {
	capture := func(ask, size image.Point) error {
		var shot struct {
			Tick uint64
			PNG  []byte
		}
		status, err := d.kernel.Status(ctx)
		request := map[string]int{"width": ask.X, "height": ask.Y}
		if err := errors.Join(err, d.kernel.Call(ctx, "capture", request, &shot)); err != nil {
			return err
		}
		if shot.Tick != status.Tick {
			return fmt.Errorf("it drew tick %d at tick %d", shot.Tick, status.Tick)
		}
		return isFrame(shot.PNG, size, shot.Tick)
	}
	surface := image.Pt(surfaceWide, 180)
	if err := errors.Join(second(d.kernel.Snapshot(ctx, "conform")), second(d.advance(ctx, 40)),
		capture(image.Point{}, surface)); err != nil {
		return err
	}
	return errors.Join(second(d.kernel.Restore(ctx, "conform")), capture(surface.Mul(2), surface.Mul(2)))
}

// sounds comes after the restart, so the tone is one that the plugin took up from the world.
func (d *driver) sounds(ctx context.Context) error {
	if _, err := d.advance(ctx, 60); err != nil {
		return err
	}
	heard, err := audiocalls.Listen.Call(ctx, d.kernel, audiocalls.ListenRequest{Seconds: new(0.5)})
	if err != nil {
		return err
	}
	return isTone(heard.WAV, 0.5)
}
