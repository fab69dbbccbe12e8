//go:build linux

package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ogkernel/ogkernel/plugins"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/input"
	"github.com/ogkernel/ogkernel/plugins/plugintest"
)

// TestMain lets this binary stand in for every program of a run, chosen by FIXTURE.
func TestMain(m *testing.M) {
	switch role, mode, _ := strings.Cut(os.Getenv("FIXTURE"), ":"); role {
	case "game":
		if mode == "chatty" {
			fmt.Print("printed before the handshake, with no line end")
		}
		game.Main(func(g *game.Game) { fixtureGame(g, mode) })
	case "driver":
		plugins.Serve(&driver{scenario: scenarios[mode]})
	case "bystander":
		plugins.Serve(&bystander{mode: mode})
	default:
		os.Exit(m.Run())
	}
}

// Mote drifts, and is pushed by the arrow keys.
type Mote struct{ Speed game.Vec2 }

// Pulse is sent on every tenth tick.
type Pulse struct{ Tick uint64 }

const breakTick = 100 // where the modes that break the game do so

func fixtureGame(g *game.Game, mode string) {
	if mode == "empty" {
		return
	}
	push, motes, pulses := g.Axis("push", game.Arrows()), game.Query2[game.Transform, Mote](g), game.Event[Pulse](g)
	g.Start(func(t *game.Tick) {
		for range 200 {
			t.Spawn(game.At(0, 0), Mote{t.Rand().Direction()})
		}
	})
	g.System("drift", func(t *game.Tick) {
		for at, mote := range motes.All() {
			mote.Speed.X += push.Value(t) + t.Rand().Range(-1, 1)
			at.Move(mote.Speed.Scale(t.Dt))
		}
		if t.Tick()%10 == 0 {
			pulses.Send(t, Pulse{t.Tick()})
		}
	})
	if mode == "calls" {
		declareCalls(g)
	}
	g.System("mishap", func(t *game.Tick) {
		if t.Tick() != breakTick {
			return
		}
		switch mode {
		case "slow":
			time.Sleep(3500 * time.Millisecond)
		case "panic":
			panic("the fixture broke")
		case "spin":
			for {
				time.Sleep(time.Hour)
			}
		case "exit":
			os.Exit(7)
		case "chatty":
			fmt.Println("printed in a system")
		case "changed":
			t.Rand().Float()
		case "glutton":
			for {
				t.Spawn(game.At(0, 0), Mote{})
			}
		}
	})
}

// double is served by the bystander, which takes its time over it.
var double = plugins.NewCall[uint64, uint64]("double", "Twice a number.")

// Answers sums what came back, weighted by when it did.
type Answers struct{ Count, Weighted uint64 }

func declareCalls(g *game.Game) {
	answers := game.Resource[Answers](g)
	calls := game.Caller(g, double, func(t *game.Tick, _, twice uint64, err error) {
		t.Warn(err)
		answers.Get().Count++
		answers.Get().Weighted += twice * t.Tick()
	})
	g.System("call", func(t *game.Tick) {
		if t.Tick()%10 == 0 {
			calls.Send(t, t.Tick())
		}
	})
	g.Facts(func(*game.Tick) any { return answers.Read() })
}

// bystander is an optional plugin that follows the run, and counts what it hears.
type bystander struct {
	mode   string
	config struct {
		Volume float64 `json:"volume"`
		Style  string  `json:"style" enum:"plain,fancy"`
	}
	mu     sync.Mutex
	pulses int
}

func (b *bystander) Info() plugins.Info {
	return plugins.Info{
		Name: cmp.Or(b.mode, "bystander"), Version: "1", Config: &b.config, Components: []string{"Mote"},
		Effects: []string{"event:Pulse"},
	}
}

func (b *bystander) Start(ctx context.Context, k *plugins.Kernel) error {
	switch b.mode {
	case "refuses":
		return errors.New("this bystander will not start")
	case "crashes":
		time.AfterFunc(10*time.Millisecond, func() { panic("this bystander always crashes") })
	case "pries":
		if _, err := k.Hold(ctx, 0, nil); err == nil {
			return errors.New("it held the run without the control role")
		}
	}
	k.Exact()
	go func() {
		for v, err := k.View(ctx); err == nil; v, err = k.NextView(ctx, v.Version) {
			time.Sleep(2 * time.Millisecond)
		}
	}()
	return k.Print(ctx, "bystander "+strconv.Itoa(os.Getpid()))
}

func (b *bystander) Methods() []plugins.Method {
	return []plugins.Method{double.Method(func(_ context.Context, n uint64) (uint64, error) {
		time.Sleep(rand.N(5 * time.Millisecond))
		return 2 * n, nil
	})}
}

func (b *bystander) Present(_ context.Context, batch plugins.Batch) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pulses += len(batch.Effects)
	return nil
}

func (b *bystander) Stop(context.Context) (plugins.Report, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return plugins.Report{Summary: map[string]any{"pulses": b.pulses, "style": b.config.Style}}, nil
}

// driver is a control plugin that plays one scenario on a paused run, then quits.
type driver struct {
	scenario func(*drive)
	mu       sync.Mutex
	summary  map[string]any
	failed   bool
}

// drive is a scenario's handle. A call that fails ends the scenario and the run.
type drive struct {
	*plugins.Kernel
	ctx     context.Context
	summary map[string]any
}

func (*driver) Info() plugins.Info {
	return plugins.Info{
		Name: "driver", Version: "1", Roles: []plugins.Role{plugins.Control}, Components: []string{"Mote"},
	}
}

func (d *driver) Start(ctx context.Context, k *plugins.Kernel) error {
	d.summary = map[string]any{}
	_, err := k.Pause(ctx, true)
	d.mu.Lock()
	go func() {
		defer func() {
			if r := recover(); r != nil {
				d.failed = true
				k.Log.Error(fmt.Sprint("scenario failed: ", r))
			}
			d.mu.Unlock()
			_ = k.Quit(ctx)
		}()
		d.scenario(&drive{k, ctx, d.summary})
	}()
	return err
}

func (d *driver) Stop(context.Context) (plugins.Report, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return plugins.Report{Summary: d.summary, Failed: d.failed}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

func (d *drive) advance(ticks uint64) { must(d.Advance(d.ctx, ticks, false)) }

func (d *drive) hash() uint64 {
	hash, _, err := d.Hashes(d.ctx)
	return must(hash, err)
}

func (d *drive) key(key input.Key, action string) {
	must(d.Edit(d.ctx, plugins.EditInput, fmt.Appendf(nil, `{"kind":"key","key":%q,"action":%q}`, key, action)))
}

func (d *drive) slot(name string) plugins.Slot {
	for _, s := range must(d.Plugins(d.ctx)) {
		if s.Slot == name {
			return s
		}
	}
	panic("no slot " + name)
}

func (d *drive) until(what string, holds func() bool) {
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		expect(time.Since(start) < plugintest.Deadline/4, "never %s", what)
	}
}

// fixture writes a manifest whose slots are this binary, given as "slot=role:mode".
// More TOML may follow a line end, and goes into the slot's table.
func fixture(t testing.TB, slots ...string) string {
	t.Helper()
	text := "[game]\nname = \"fixture\"\n[plugins.render]\nenabled = false\n[plugins.audio]\nenabled = false\n"
	for _, slot := range slots {
		slot, more, _ := strings.Cut(slot, "\n")
		name, role, _ := strings.Cut(slot, "=")
		text += fmt.Sprintf("[plugins.%s]\ncommand = %q\nenv = { FIXTURE = %q }\n%s\n",
			name, must(os.Executable()), role, more)
	}
	return write(t, "game.toml", text)
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantFailure checks a run's status, and that its log has each of some phrases.
func wantFailure(t *testing.T, r *plugintest.Result, status int, phrases ...string) {
	t.Helper()
	if r.Status != status {
		t.Errorf("want status %d: %v", status, r)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.Stderr, phrase) {
			t.Errorf("the log lacks %q: %v", phrase, r)
		}
	}
}
